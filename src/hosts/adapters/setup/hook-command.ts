import { join } from "node:path";
import { FLAG_FOLDER_VARIABLE, followFlagIn } from "../../gate/index.ts";
import type { HookRole } from "../hooks/index.ts";
import { residentCommand } from "../resident/index.ts";
import type { Probe, Site } from "./host-setup.ts";
import { spareRootOf } from "./site.ts";

export type HookShell = "sh" | "powershell" | "cmd";

/** Grok and Gemini expand `$NAME` before any shell sees the quotes, so a dollar sign ends its piece. */
const quotedForSh = (word: string): string => `'${word.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
const quotedForPowerShell = (word: string): string => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;

const DAMAGED = "omx-policy: its files are missing or damaged. The user must run: omx-policy install";
const NO_NODE = "omx-policy: the Node that it was installed with is gone. The user must run: omx-policy install";

const entryIn = (root: string): string => join(root, "dist/lib/cli.cjs");

/** The input is read all the same, or the host would find its pipe broken. Nothing waits for that. */
const DRAIN = "{ exec 3<&0 >/dev/null 2>&1; cat <&3 & exit 0; }";

function forPowerShell(host: string, { node, packageRoot }: Site, failure: number): string {
  const [program, entry] = [node, entryIn(packageRoot)].map(quotedForPowerShell);
  const check = `if (-not (Test-Path -LiteralPath ${program})) { [Console]::Error.WriteLine('${NO_NODE} ${host}'); exit ${failure} }`;
  return `${check}; & ${program} ${entry} hook ${host}; if (-not $?) { exit ${failure} }`;
}

/** No path on Windows holds a double quote. A program that cannot be started counts as one that failed. */
const forCmd = (host: string, { node, packageRoot }: Site, failure: number): string =>
  `"${node}" "${entryIn(packageRoot)}" hook ${host} || exit ${failure}`;

/** A whole script returns only if it finds no Node. */
function withOtherNode(host: string, site: Site): string {
  const spareRoot = spareRootOf(site);
  const words = ['. "$0"; exit 2', join(spareRoot, "dist/other-node.sh"), entryIn(spareRoot)];
  return `/bin/sh -c ${words.map(quotedForSh).join(" ")} hook ${host}`;
}

function withOwnNode(host: string, site: Site, isResident: boolean, role: HookRole): string {
  const plain = `${[site.node, entryIn(site.packageRoot)].map(quotedForSh).join(" ")} hook ${host}`;
  if (!isResident || role === "stop") return plain;
  const { assignments, client, socket } = residentCommand(site);
  // A prompt's save may take seconds, while a resident that is slow to answer is passed over.
  if (role === "turn") return `${plain} --wake ${quotedForSh(socket)}`;
  return [assignments, ...client.map(quotedForSh), plain, "--resident", quotedForSh(socket)].join(" ");
}

/**
 * Hosts run a call whose hook fails, unless it exits with 2. So a crash or a missing file is turned into that. From the
 * other hooks a 2 would block every prompt or every stop.
 */
export function hookCommand(
  host: string,
  site: Site,
  shell: HookShell,
  isResident = false,
  role: HookRole = "guard",
): string {
  const failure = role === "guard" ? 2 : 1;
  if (shell === "powershell") return forPowerShell(host, site, failure);
  if (shell === "cmd") return forCmd(host, site, failure);
  const run = (command: string) => `${FLAG_FOLDER_VARIABLE}=${quotedForSh(site.state)} ${command} || exit ${failure}`;
  return [
    role === "after" && `test -e ${quotedForSh(followFlagIn(site.state))} || ${DRAIN}`,
    `test -x ${quotedForSh(site.node)} || { ${run(withOtherNode(host, site))}; exit; }`,
    // Node runs an empty file without complaint, and hosts take that silence for an allow.
    role === "guard" &&
      `test -s ${quotedForSh(entryIn(site.packageRoot))} || { echo '${DAMAGED} ${host}' >&2; exit 2; }`,
    run(withOwnNode(host, site, isResident, role)),
  ]
    .filter(Boolean)
    .join("; ");
}

/** One word in single quotes, as `hookCommand` writes it. */
const QUOTED = String.raw`(?:'[^']*'|\\')+`;

/** The checks that lead a command of ours, up to the words that start the hook. */
const CHECKS = new RegExp(
  String.raw`^(?:test -[esx] ${QUOTED} \|\| (?:exec cat >/dev/null|\{ (?:'[^']*'|\\'|[^'\\])*?; \}); |if \(-not \(Test-Path .*?; exit [12] \}; )*(?:${FLAG_FOLDER_VARIABLE}=${QUOTED} )?(?:PERL_\w+=\d )?`,
);

/**
 * Ours, whichever version or person wrote it, and wherever the package was. A command that does anything else, such as
 * piping the event through `tee`, is the user's own.
 */
export function isHookCommand(host: string, command: unknown): command is string {
  const named = (name: string) =>
    String.raw`(?:(?:[^\s'"|&;<>()]*[\\/])?${name}|"(?:[^"]*[\\/])?${name}"|(?:${QUOTED})?'(?:[^']*[\\/])?${name}')`;
  const runner = String.raw`(?:(?:npx|bunx|(?:pnpm|yarn) (?:dlx|exec))(?: -[\w-]+)* |${named(String.raw`node(?:\.exe)?`)} |(?:${QUOTED} )+)?`;
  const program = named(String.raw`(?:omx-policy(?:@[\w.^~-]+|\.cmd)?|dist[\\/]lib[\\/]cli\.cjs)`);
  const ending = String.raw`(?: --(?:resident|wake) ${QUOTED})?(?: \|\| exit [12]|; if \(-not \$\?\) \{ exit [12] \})?`;
  const whole = new RegExp(`^(?:& )?${runner}${program} hook ${host}${ending}$`);
  return (
    typeof command === "string" && command.includes(` hook ${host}`) && whole.test(command.trim().replace(CHECKS, ""))
  );
}

/** The files that a command of ours needs. A socket comes and goes, so it is not one of them. */
export function pathsOf(command: string): string[] {
  const start = command.replace(CHECKS, "").replace(/ '-e' '[^']*'| --(?:resident|wake) .*/g, "");
  if (/^"[a-z]:/i.test(start)) return start.split('"').filter((_, index) => index % 2 === 1);
  const isPowerShell = start.startsWith("&");
  return (start.match(new RegExp(QUOTED, "g")) ?? []).map((word) =>
    isPowerShell ? word.slice(1, -1).replaceAll("''", "'") : word.replace(/'([^']*)'|\\(')/g, "$1$2"),
  );
}

const PROBE_MS = 30_000;

export function runHook(command: string, shell: HookShell, event: object, probe: Probe) {
  const { cwd } = probe;
  // Hosts set these. Left over from an agent that runs `doctor`, they would name its project.
  const env = { ...probe.env, CLAUDE_PROJECT_DIR: cwd, GEMINI_PROJECT_DIR: cwd };
  const input = JSON.stringify(event);
  // An import would be loaded by every hook, which shares its entry files with this code.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const options = { cwd, env, input, encoding: "utf8", timeout: PROBE_MS } as const;
  const result =
    shell === "powershell"
      ? spawnSync("powershell", ["-NoProfile", "-Command", command], options)
      : spawnSync(command, { ...options, shell: shell === "cmd" || "sh" });
  // A hook that fails at once leaves its input unread.
  if (result.error && result.status === null) throw new Error(`The hook could not be run: ${result.error.message}`);
  return result;
}
