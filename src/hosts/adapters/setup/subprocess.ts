import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import type { HookRole } from "../hooks/index.ts";
import { type HookShell, hookCommand, runHook } from "./hook-command.ts";
import { type Fields, hooksIn, putHook, removeHooks } from "./hook-list.ts";
import type { FileChange, HostSetup, InstallOptions, Probe, Scope, Site } from "./host-setup.ts";
import { projectFile } from "./host-setup.ts";
import { JsonFile, jsonChange } from "./json-file.ts";
import { roleChanges } from "./role-files.ts";
import { sharedCommand } from "./shared-command.ts";
import { commandChanges } from "./slash-commands.ts";
import { guardsIn, inspect } from "./subprocess-findings.ts";
import { eventsOf, type PluginForm, SECONDS, type SubprocessHost } from "./subprocess-host.ts";

const EMPTY = /^\s*\{\s*(?:"version": 1\s*)?\}\s*$/;

const shellOn = (host: SubprocessHost, { platform }: Site): HookShell =>
  platform === "win32" ? host.windowsShell : "sh";

function handlerFor(host: SubprocessHost, site: Site, role: HookRole, scope?: Scope, resident?: boolean): Fields {
  const { name, windowsShell, plugin } = host;
  const command = scope
    ? sharedCommand({ host: name, scope, role, windowsShell, root: scope === "plugin" ? plugin?.variable : undefined })
    : hookCommand(name, site, shellOn(host, site), resident, role);
  return { type: "command", command, ...host.handler(SECONDS[role], role, scope) };
}

function refusalBy(host: SubprocessHost, command: string, site: Site, probe: Probe): string | undefined {
  const { status, stdout, stderr } = runHook(command, shellOn(host, site), host.probeEvent(probe), probe);
  if (status === 2) return /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim();
  const reason = status === 0 ? host.refusalIn(new JsonFile("the hook's answer", stdout)) : undefined;
  return typeof reason === "string" ? reason : undefined;
}

function commonTo({ name, title, nextStep, limits }: SubprocessHost, scope?: Scope) {
  return { name, title, nextStep, limits, scope };
}

const settingsAt = ({ format }: SubprocessHost, path: string): JsonFile =>
  new JsonFile(path, format?.toJson(readUserFile(path) ?? "", path));

function settingsChange({ format }: SubprocessHost, path: string, change: (file: JsonFile) => void): FileChange {
  const { edit } = jsonChange(path, change);
  if (!format) return { path, edit };
  return {
    path,
    edit: (text) => format.fromJson(edit(format.toJson(text ?? "", path)) ?? "", text ?? "", path) || undefined,
  };
}

/** The set-up for one settings file. */
function fileSetup(host: SubprocessHost, pathAt: (site: Site) => string, scope?: Scope): HostSetup {
  const { commands, roles } = scope === "managed" ? {} : host;
  const workflowFiles = (site: Site, isWanted: boolean) => {
    const root = dirname(pathAt(site));
    return [
      ...(commands ? commandChanges({ ...commands, path: join(root, commands.path) }, isWanted) : []),
      ...(roles ? roleChanges(roles, root, isWanted) : []),
    ];
  };
  const hooks = (site: Site, options?: InstallOptions): FileChange =>
    settingsChange(host, pathAt(site), (file) => {
      for (const { event, role, isForRuns } of eventsOf(host)) {
        if (!options || (options.guardOnly && isForRuns)) removeHooks(hooksIn(file, host, event));
        else putHook(file, host, event, handlerFor(host, site, role, scope, options.resident));
      }
    });
  return {
    ...commonTo(host, scope),
    install: (site, options = {}) => [hooks(site, options), ...workflowFiles(site, !options.guardOnly)],
    uninstall(site) {
      const removal = hooks(site);
      const edit = (text: string | undefined) => {
        const rest = removal.edit(text);
        const isEmpty = rest === undefined || ((host.ownsFile || scope) && EMPTY.test(rest));
        if (rest === text || !isEmpty) return rest;
        // Deleting a link would leave the hooks in the file behind it.
        const entry = lstatSync(removal.path);
        return entry.isSymbolicLink() || entry.nlink > 1 ? (rest ?? "") : undefined;
      };
      return [...workflowFiles(site, false), { ...removal, edit }];
    },
    inspect: (site) => inspect(host, settingsAt(host, pathAt(site)), site, scope),
    hears: (site, event) =>
      hooksIn(settingsAt(host, pathAt(site)), host, event).some(
        (hook) => host.obstacles(hook, site, scope).length === 0,
      ),
    probe: async (site, probe) =>
      refusalBy(host, guardsIn(host, settingsAt(host, pathAt(site)))[0]?.handler.command ?? "", site, probe),
  };
}

/** The host installs and removes a plugin. Our build calls `install`, which writes the manifests into the package. */
function pluginSetup(host: SubprocessHost, plugin: PluginForm): HostSetup {
  return {
    ...commonTo(host, "plugin"),
    removedBy: plugin.removedBy,
    install(site) {
      const hooks = eventsOf(host).map(({ event, role }) => [
        event,
        [{ hooks: [handlerFor(host, site, role, "plugin")] }],
      ]);
      const manifests = Object.entries(plugin.manifests(Object.fromEntries(hooks))).map(([path, value]) => ({
        path: join(site.packageRoot, path),
        edit: () => `${JSON.stringify(value, null, 2)}\n`,
      }));
      const commands = host.commands && { ...host.commands, path: join(site.packageRoot, "commands") };
      return [
        ...manifests,
        ...(commands ? commandChanges(commands, true) : []),
        ...roleChanges(plugin.roles, site.packageRoot, true),
      ];
    },
    uninstall: () => [],
    inspect: (site) => inspect(host, plugin.find(site)?.file, site, "plugin"),
    async probe(site, probe) {
      const found = plugin.find(site);
      const command = guardsIn(host, found?.file)[0]?.handler.command ?? "";
      return refusalBy(host, command.split(plugin.variable).join(found?.root), site, probe);
    },
  };
}

export function subprocessSetup(host: SubprocessHost): HostSetup {
  const { programs, sandbox, managedPath, plugin, projectPath } = host;
  return {
    ...fileSetup(host, host.settingsPath),
    ...{ programs, sandbox, hasResidentMode: true },
    scopes: {
      ...(managedPath && { managed: fileSetup(host, managedPath, "managed") }),
      ...(plugin && { plugin: pluginSetup(host, plugin) }),
      ...(projectPath && { project: fileSetup(host, (site) => projectFile(site, projectPath), "project") }),
    },
  };
}
