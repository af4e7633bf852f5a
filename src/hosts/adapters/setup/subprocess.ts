import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { readUserFile } from "../../../config/index.ts";
import type { Adapter, HookRole } from "../hooks/index.ts";
import { type HookShell, hookCommand, pathsOf, runHook } from "./hook-command.ts";
import {
  type Fields,
  hooksIn,
  type InstalledHook,
  type Layout,
  putHook,
  removeHooks,
  seesEveryTool,
} from "./hook-list.ts";
import type { FileChange, Finding, HostSetup, InstallOptions, Probe, Scope, Site } from "./host-setup.ts";
import { inactive, problem, projectFile, reinstall } from "./host-setup.ts";
import { JsonFile, jsonChange } from "./json-file.ts";
import { type RoleFolder, roleChanges } from "./role-files.ts";
import { isSharedCommand, sharedCommand } from "./shared-command.ts";
import { type CommandFolder, commandChanges } from "./slash-commands.ts";

/** How a host installs the whole package as a plugin. */
export interface PluginForm {
  /** What the host replaces with the plugin's folder in a hook's command. */
  readonly variable: string;
  /** The files at the package's root, by their paths. */
  manifests(hooks: object): Readonly<Record<string, object>>;
  /** The plugin that the host has installed: its folder, and its hooks in the usual form. */
  find(site: Site): { readonly root: string; readonly file: JsonFile } | undefined;
  readonly removedBy: string;
  /** Its roles, from the package's root. */
  readonly roles: RoleFolder;
}

/** For settings that are not JSON: shows our hooks as JSON, and puts them back in the text once they are edited. */
export interface SettingsFormat {
  toJson(text: string, path: string): string;
  fromJson(json: string, text: string, path: string): string;
}

/** A host that starts a process for each event, and lists them as `hooks.EVENT[].hooks[]`. */
interface SubprocessHost
  extends Pick<HostSetup, "name" | "title" | "nextStep" | "limits" | "programs" | "sandbox">,
    Pick<Layout, "isFlat"> {
  settingsPath(site: Site): string;
  /** The file of the same form that it reads in a project, from the project's root. */
  readonly projectPath?: string;
  /** A file for us alone, among those that an administrator writes. */
  managedPath?(site: Site): string;
  readonly plugin?: PluginForm;
  /** The file is named after us, so it goes when it is empty. */
  readonly ownsFile?: boolean;
  readonly events: Adapter["events"];
  /** The events that only runs need, beside those of the role `stop`. */
  readonly runEvents?: readonly string[];
  /** The handler's fields beside its command. */
  handler(seconds: number, role: HookRole, scope?: Scope): Fields;
  /** Where its slash commands are, from the folder of its settings. */
  readonly commands?: CommandFolder;
  /** Where the roles go, from the same folder. */
  readonly roles?: RoleFolder;
  readonly format?: SettingsFormat;
  /** What the host accepts in that file beyond plain JSON. */
  readonly tolerates?: "comments" | "bom";
  readonly windowsShell: HookShell;
  /** What else in the host's settings keeps the hook from running. */
  obstacles(hook: InstalledHook, site: Site, scope?: Scope): string[];
  probeEvent(probe: Probe): object;
  /** The reason, if the host takes this output as a refusal. */
  refusalIn(output: JsonFile): unknown;
}

/** Most hosts pass over a file that they cannot parse, and say nothing. */
function syntaxObstacles({ path }: JsonFile, { title, tolerates, format }: SubprocessHost): string[] {
  if (format) return [];
  const text = readFileSync(path, "utf8");
  const hasBom = text.startsWith("\uFEFF");
  if (hasBom && tolerates !== "bom") return [`${title} cannot read ${path}. Save it without a byte order mark.`];
  const errors: ParseError[] = [];
  parse(text.slice(hasBom ? 1 : 0), errors, { disallowComments: tolerates !== "comments" });
  const [error] = errors;
  if (!error) return [];
  const what = printParseErrorCode(error.error) === "InvalidCommentToken" ? "comments" : "trailing commas";
  return [`${title} cannot read ${path}. Take out its ${what}.`];
}

const EMPTY = /^\s*\{\s*(?:"version": 1\s*)?\}\s*$/;

const SECONDS: Readonly<Record<HookRole, number>> = { guard: 30, after: 30, turn: 30, stop: 600 };

const eventsOf = ({ events, runEvents = [] }: SubprocessHost) =>
  (Object.keys(SECONDS) as HookRole[]).flatMap((role) =>
    Object.keys(events[role]).map((event) => ({
      event,
      role,
      isForRuns: role === "stop" || runEvents.includes(event),
    })),
  );

const shellOn = (host: SubprocessHost, { platform }: Site): HookShell =>
  platform === "win32" ? host.windowsShell : "sh";

function handlerFor(host: SubprocessHost, site: Site, role: HookRole, scope?: Scope, resident?: boolean): Fields {
  const { name, windowsShell, plugin } = host;
  const command = scope
    ? sharedCommand({ host: name, scope, role, windowsShell, root: scope === "plugin" ? plugin?.variable : undefined })
    : hookCommand(name, site, shellOn(host, site), resident, role);
  return { type: "command", command, ...host.handler(SECONDS[role], role, scope) };
}

const guardsIn = (host: SubprocessHost, file: JsonFile | undefined): InstalledHook[] =>
  file ? hooksIn(file, host, Object.keys(host.events.guard)[0] ?? "") : [];

/** What the events other than the guard's say about an installation whose guard works. */
function otherEvents(host: SubprocessHost, file: JsonFile, site: Site, scope?: Scope): Finding[] {
  const events = eventsOf(host).map((one) => ({ ...one, hook: hooksIn(file, host, one.event)[0] }));
  const isGuardOnly = events.every(({ isForRuns, hook }) => !(isForRuns && hook));
  const missed = events
    .filter(({ isForRuns, hook }) =>
      hook ? host.obstacles(hook, site, scope).length > 0 : !(isForRuns && isGuardOnly),
    )
    .map(({ event }) => event);
  const unguarded = missed.filter((event) => event in host.events.guard);
  const deaf = missed.filter((event) => !unguarded.includes(event));
  return [
    unguarded.length > 0 && `Calls that come as ${unguarded.join(", ")} are not judged. ${reinstall(host.name)}`,
    isGuardOnly && "It is the guard only, so nothing keeps a run going or checks a stop.",
    deaf.length > 0 &&
      `Undo, runs and opt-in gates miss these events, whose hooks are absent or inactive: ${deaf.join(", ")}.`,
  ].flatMap((text) => (text ? { level: "note", text } : []));
}

function inspect(host: SubprocessHost, file: JsonFile | undefined, site: Site, scope?: Scope): Finding[] | undefined {
  const [hook, ...others] = guardsIn(host, file);
  if (!hook) return undefined;
  const { command } = hook.handler;
  const again = reinstall(scope && scope !== "plugin" ? `${host.name} --${scope}` : host.name);
  const missing = isSharedCommand(host.name, command) ? [] : pathsOf(command).filter((path) => !existsSync(path));
  const problems = [
    ...missing.map((path) => problem(`The hook names ${path}, which is gone. ${again}`)),
    ...(seesEveryTool(hook) ? [] : [problem(`The hook sees only the tools that match ${hook.matcher}. ${again}`)]),
    ...(hook.handler.async ? [problem(`The hook is async, so it cannot block. ${again}`)] : []),
    ...(others.length > 0 ? [problem(`The hook is listed more than once. ${again}`)] : []),
    ...syntaxObstacles(hook.file, host).map(problem),
    ...host.obstacles(hook, site, scope).map(inactive),
  ];
  const mode = hook.handler.command.includes(" --resident ")
    ? "asks a resident process"
    : "starts a process for each call";
  return [
    { level: "ok", text: `The ${scope ? `${scope} ` : ""}hook is in ${hook.file.path}, and ${mode}.` },
    ...(problems.length > 0 ? problems : otherEvents(host, hook.file, site, scope)),
  ];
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
        return (host.ownsFile || scope) && rest !== text && EMPTY.test(rest ?? "") ? undefined : rest;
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
