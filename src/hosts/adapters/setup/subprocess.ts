import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type { Adapter, HookRole } from "../hooks/index.ts";
import { type HookShell, hookCommand, isHookCommand, pathsOf, runHook } from "./hook-command.ts";
import { type Finding, type HostSetup, type Probe, problem, reinstall, type Site } from "./host-setup.ts";
import { JsonFile, jsonChange } from "./json-file.ts";
import { type CommandFolder, commandChanges } from "./slash-commands.ts";

type Fields = Readonly<Record<string, unknown>>;

/** One of our handlers in a host's settings. */
export interface InstalledHook {
  readonly file: JsonFile;
  readonly event: string;
  readonly group: number;
  /** Undefined where the handlers are not in groups. */
  readonly position: number | undefined;
  readonly matcher: unknown;
  readonly handler: Fields & { readonly command: string };
}

/** A host that starts a process for each event, and lists them as `hooks.EVENT[].hooks[]`. */
interface SubprocessHost extends Pick<HostSetup, "name" | "title" | "nextStep" | "limits" | "programs" | "sandbox"> {
  settingsPath(site: Site): string;
  /** The file of the same form that it reads in a project, from the project's root. */
  readonly projectPath?: string;
  /** The file is named after us, so it goes when it is empty. */
  readonly ownsFile?: boolean;
  /** It lists them as `hooks.EVENT[]`, without groups, beside `"version": 1`. */
  readonly isFlat?: boolean;
  readonly events: Adapter["events"];
  /** The events that only runs need, beside those of the role `stop`. */
  readonly runEvents?: readonly string[];
  /** The handler's fields beside its command. */
  handler(seconds: number, role: HookRole): Fields;
  /** Where its slash commands are, from the folder of its settings. */
  readonly commands?: CommandFolder;
  /** What the host accepts in that file beyond plain JSON. */
  readonly tolerates?: "comments" | "bom";
  readonly windowsShell: HookShell;
  /** What else in the host's settings keeps the hook from running. */
  obstacles(hook: InstalledHook, site: Site): string[];
  probeEvent(probe: Probe): object;
  /** The reason, if the host takes this output as a refusal. */
  refusalIn(output: JsonFile): unknown;
}

type Layout = Pick<SubprocessHost, "name" | "isFlat">;

const placeOf = ({ event, group, position }: Pick<InstalledHook, "event" | "group" | "position">) =>
  position === undefined ? ["hooks", event, group] : ["hooks", event, group, "hooks", position];

function hooksIn(file: JsonFile, { name, isFlat }: Layout, event: string): InstalledHook[] {
  return file.list(["hooks", event]).flatMap((_, group) =>
    (isFlat ? [undefined] : [...file.list(["hooks", event, group, "hooks"]).keys()]).flatMap((position) => {
      const handler = file.get(placeOf({ event, group, position })) as InstalledHook["handler"] | null;
      if (!handler || !isHookCommand(name, handler.command)) return [];
      return { file, event, group, position, handler, matcher: file.get(["hooks", event, group, "matcher"]) };
    }),
  );
}

const seesEveryTool = ({ matcher = "" }: InstalledHook): boolean => ["", "*", ".*"].includes(matcher as string);

function removeHooks(hooks: readonly InstalledHook[]): void {
  for (const hook of hooks.toReversed()) {
    const group = ["hooks", hook.event, hook.group];
    hook.file.remove(hook.file.list([...group, "hooks"]).length > 1 ? placeOf(hook) : group);
  }
}

/** Nothing changes its place, since Codex keeps its trust in each hook by position. */
function putHook(file: JsonFile, host: Layout, event: string, handler: Fields): void {
  const hooks = hooksIn(file, host, event);
  const kept = hooks.find(seesEveryTool);
  if (host.isFlat && file.get(["version"]) === undefined) file.set(["version"], 1);
  if (kept) file.set(placeOf(kept), handler);
  else file.set(["hooks", event, -1], host.isFlat ? handler : { hooks: [handler] });
  removeHooks(hooks.filter((hook) => hook !== kept));
}

/** Most hosts pass over a file that they cannot parse, and say nothing. */
function syntaxObstacles({ path }: JsonFile, { title, tolerates }: SubprocessHost): string[] {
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

export function subprocessSetup(host: SubprocessHost): HostSetup {
  const { name, title, nextStep, limits, programs, sandbox, commands } = host;
  const events = (Object.keys(SECONDS) as HookRole[]).flatMap((role) =>
    Object.keys(host.events[role]).map((event) => ({
      event,
      role,
      isForRuns: role === "stop" || !!host.runEvents?.includes(event),
    })),
  );
  const slashCommands = (site: Site, isWanted: boolean) =>
    commands
      ? commandChanges({ ...commands, path: join(dirname(host.settingsPath(site)), commands.path) }, isWanted)
      : [];
  const shellOn = ({ platform }: Site) => (platform === "win32" ? host.windowsShell : "sh");
  const [guard = ""] = Object.keys(host.events.guard);
  const installed = (site: Site) => hooksIn(new JsonFile(host.settingsPath(site)), host, guard);
  const again = reinstall(name);
  return {
    ...{ name, title, nextStep, limits, programs, sandbox },
    hasResidentMode: true,
    install(site, { resident, guardOnly } = {}) {
      const hooks = events.map(({ event, role, isForRuns }) => {
        if (guardOnly && isForRuns)
          return jsonChange(host.settingsPath(site), (file) => removeHooks(hooksIn(file, host, event)));
        const command = hookCommand(name, site, shellOn(site), resident, role);
        const handler = { type: "command", command, ...host.handler(SECONDS[role], role) };
        return jsonChange(host.settingsPath(site), (file) => putHook(file, host, event, handler));
      });
      return [...hooks, ...slashCommands(site, !guardOnly)];
    },
    uninstall(site) {
      const path = host.settingsPath(site);
      return [
        ...slashCommands(site, false),
        ...events.map(({ event }) => jsonChange(path, (file) => removeHooks(hooksIn(file, host, event)))),
        { path, edit: (text) => (host.ownsFile && EMPTY.test(text ?? "") ? undefined : text) },
      ];
    },
    inspect(site): Finding[] | undefined {
      const [hook, ...others] = installed(site);
      if (!hook) return undefined;
      const missing = pathsOf(hook.handler.command).filter((path) => !existsSync(path));
      const problems = [
        ...missing.map((path) => `The hook names ${path}, which is gone. ${again}`),
        ...(seesEveryTool(hook) ? [] : [`The hook sees only the tools that match ${hook.matcher}. ${again}`]),
        ...(hook.handler.async ? [`The hook is async, so it cannot block. ${again}`] : []),
        ...(others.length > 0 ? [`The hook is listed more than once. ${again}`] : []),
        ...syntaxObstacles(hook.file, host),
        ...host.obstacles(hook, site),
      ];
      const mode = hook.handler.command.includes(" --resident ")
        ? "asks a resident process"
        : "starts a process for each call";
      const deaf = events.flatMap(({ event }) => {
        const [other] = hooksIn(hook.file, host, event);
        return other && host.obstacles(other, site).length === 0 ? [] : event;
      });
      const note = `Undo, runs and opt-in gates miss these events, whose hooks are absent or inactive: ${deaf.join(", ")}.`;
      return [
        { level: "ok", text: `The hook is in ${hook.file.path}, and ${mode}.` },
        ...problems.map(problem),
        ...(deaf.length > 0 && problems.length === 0 ? [{ level: "note" as const, text: note }] : []),
      ];
    },
    async probe(site, probe) {
      const command = installed(site)[0]?.handler.command ?? "";
      const { status, stdout, stderr } = runHook(command, shellOn(site), host.probeEvent(probe), probe);
      if (status === 2) return /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim();
      const reason = status === 0 ? host.refusalIn(new JsonFile("the hook's answer", stdout)) : undefined;
      return typeof reason === "string" ? reason : undefined;
    },
  };
}
