// What `doctor` reads from the settings of a host with hooks.
import { existsSync, readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { pathsOf } from "./hook-command.ts";
import { hooksIn, type InstalledHook, seesEveryTool } from "./hook-list.ts";
import type { Finding, Scope, Site } from "./host-setup.ts";
import { inactive, problem, reinstall } from "./host-setup.ts";
import type { JsonFile } from "./json-file.ts";
import { isSharedCommand } from "./shared-command.ts";
import { eventsOf, type SubprocessHost } from "./subprocess-host.ts";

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

export const guardsIn = (host: SubprocessHost, file: JsonFile | undefined): InstalledHook[] =>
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

export function inspect(
  host: SubprocessHost,
  file: JsonFile | undefined,
  site: Site,
  scope?: Scope,
): Finding[] | undefined {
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
