import { join } from "node:path";
import { FLAG_FOLDER_VARIABLE, followFlagIn } from "../../gate/index.ts";
import type { HookRole } from "../hooks/index.ts";
import { residentCommand } from "../resident/index.ts";
import type { Probe, Site } from "./host-setup.ts";

export type HookShell = "sh" | "powershell";

/** Grok and Gemini expand `$NAME` before any shell sees the quotes, so a dollar sign ends its piece. */
const quotedForSh = (word: string): string => `'${word.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
const quotedForPowerShell = (word: string): string => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;

const DAMAGED = "omx-policy: its files are missing or damaged. The user must run: omx-policy install";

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
  const entry = join(site.packageRoot, "dist/lib/cli.cjs");
  const words = [site.node, entry];
  // A stop may run checks for minutes, while a resident that is slow to answer is passed over.
  const resident = isResident && (role === "guard" || role === "after") && residentCommand(site);
  const failure = role === "guard" ? 2 : 1;
  if (shell === "powershell")
    return `& ${words.map(quotedForPowerShell).join(" ")} hook ${host}; if (-not $?) { exit ${failure} }`;
  const plain = `${words.map(quotedForSh).join(" ")} hook ${host}`;
  const parts = resident
    ? [resident.assignments, ...resident.client.map(quotedForSh), plain, "--resident", quotedForSh(resident.socket)]
    : [plain];
  const command = `${FLAG_FOLDER_VARIABLE}=${quotedForSh(site.state)} ${parts.join(" ")} || exit ${failure}`;
  // Node runs an empty file without complaint, and hosts take that silence for an allow.
  if (role === "guard")
    return `test -s ${quotedForSh(entry)} || { echo '${DAMAGED} ${host}' >&2; exit 2; }; ${command}`;
  // The input is read all the same, or the host would find its pipe broken.
  return role === "after"
    ? `test -e ${quotedForSh(followFlagIn(site.state))} || exec cat >/dev/null; ${command}`
    : command;
}

/** One word in single quotes, as `hookCommand` writes it. */
const QUOTED = String.raw`(?:'[^']*'|\\')+`;

/**
 * Ours, whichever version or person wrote it, and wherever the package was. A command that does anything else, such as
 * piping the event through `tee`, is the user's own.
 */
export function isHookCommand(host: string, command: unknown): command is string {
  const named = (name: string) =>
    String.raw`(?:(?:[^\s'"|&;<>()]*[\\/])?${name}|"(?:[^"]*[\\/])?${name}"|(?:${QUOTED})?'(?:[^']*[\\/])?${name}')`;
  const setting = `(?:test -e ${QUOTED} \\|\\| exec cat >/dev/null; |test -s ${QUOTED} \\|\\| \\{ echo ${QUOTED} >&2; exit 2; \\}; )?(?:${FLAG_FOLDER_VARIABLE}=${QUOTED} )?(?:PERL_BADLANG=0 )?`;
  const runner = String.raw`(?:(?:npx|bunx|(?:pnpm|yarn) (?:dlx|exec))(?: -[\w-]+)* |${named(String.raw`node(?:\.exe)?`)} |(?:${QUOTED} )+)?`;
  const program = named(String.raw`(?:omx-policy(?:@[\w.^~-]+|\.cmd)?|dist[\\/]lib[\\/]cli\.cjs)`);
  const ending = String.raw`(?: --resident ${QUOTED})?(?: \|\| exit [12]|; if \(-not \$\?\) \{ exit [12] \})?`;
  const whole = new RegExp(`^${setting}(?:& )?${runner}${program} hook ${host}${ending}$`);
  return typeof command === "string" && command.includes(` hook ${host}`) && whole.test(command.trim());
}

/** The files that a command of ours needs. A socket comes and goes, so it is not one of them. */
export function pathsOf(command: string): string[] {
  const isPowerShell = command.startsWith("&");
  return (
    command
      .replace(/^test -s .*?; \}; /, "")
      .replace(/ '-e' '[^']*'/, "")
      .replace(/^\w+=(?:'[^']*'|\\')+/, "")
      .replace(/ --resident .*/, "")
      .match(/(?:'[^']*'|\\')+/g) ?? []
  ).map((word) => (isPowerShell ? word.slice(1, -1).replaceAll("''", "'") : word.replace(/'([^']*)'|\\(')/g, "$1$2")));
}

const PROBE_MS = 30_000;

export function runHook(command: string, shell: HookShell, event: object, probe: Probe) {
  const { cwd } = probe;
  // Hosts set these. Left over from an agent that runs `doctor`, they would name its project.
  const env = { ...probe.env, CLAUDE_PROJECT_DIR: cwd, GEMINI_PROJECT_DIR: cwd };
  const [program, ...options] =
    shell === "sh" ? (["sh", "-c"] as const) : (["powershell", "-NoProfile", "-Command"] as const);
  const input = JSON.stringify(event);
  // An import would be loaded by every hook, which shares its entry files with this code.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const result = spawnSync(program, [...options, command], { cwd, env, input, encoding: "utf8", timeout: PROBE_MS });
  // A hook that fails at once leaves its input unread.
  if (result.error && result.status === null) throw new Error(`The hook could not be run: ${result.error.message}`);
  return result;
}
