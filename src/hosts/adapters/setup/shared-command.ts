/** The hook's command line for files that many machines share. It names no path of the machine that wrote it. */

import { FLAG_FOLDER_VARIABLE, followFlagIn } from "../../gate/index.ts";
import type { HookRole } from "../hooks/index.ts";
import type { HookShell } from "./hook-command.ts";
import type { Scope } from "./host-setup.ts";

export interface SharedHook {
  readonly host: string;
  readonly scope: Scope;
  readonly role: HookRole;
  readonly windowsShell: HookShell;
  /** The host's variable for a plugin's folder, which holds the package. Without one, `omx-policy` is on PATH. */
  readonly root?: string;
}

/** Grok and Gemini expand variables before the shell does. Both leave a default's text for the shell. */
const STATE = "${XDG_STATE_HOME:-$HOME/.local/state}/omx-policy";

/** To sh this is an empty substitution. To PowerShell it opens a comment, which hides the part for sh. */
const FOR_SH_ONLY = "echo `# <#` >/dev/null; ";

/** It goes between single quotes. */
export function missingMessage(scope: Scope): string {
  const cause = {
    managed: "Your administrator requires omx-policy, but that command is not on PATH",
    project: "This project requires omx-policy, but that command is not on PATH",
    plugin: "The plugin needs its own files and node on PATH, and one of them is missing",
  }[scope];
  return `omx-policy: ${cause}, so every tool call is refused. Stop and ask the user to install it, and then to start the agent again.`;
}

const entryIn = (root: string): string => `"${root}/dist/lib/cli.cjs"`;

/** An earlier release ignores the flag that names the scope. */
const argumentsOf = ({ host, scope }: SharedHook): string => `hook ${host} --${scope}`;

/** As in `hookCommand`, only the guard blocks by failing. Where the program is missing, the other hooks keep quiet. */
function forSh(hook: SharedHook): string {
  const { role, root } = hook;
  const isThere = root
    ? `command -v node >/dev/null && test -s ${entryIn(root)}`
    : 'test -s "$(command -v omx-policy)"';
  const command = `${FLAG_FOLDER_VARIABLE}="${STATE}" ${root ? `node ${entryIn(root)}` : "omx-policy"} ${argumentsOf(hook)}`;
  if (role === "guard")
    return `${isThere} || { echo '${missingMessage(hook.scope)}' >&2; exit 2; }; ${command} || exit 2`;
  const isWanted = role === "after" ? `test -e "${followFlagIn(STATE).replaceAll("\\", "/")}" && ` : "";
  return `${isWanted}${isThere} || exec cat >/dev/null; ${command} || exit 1`;
}

/** npm also installs a script `omx-policy.ps1`, which an execution policy may forbid. */
function forPowerShell(hook: SharedHook): string {
  const { role, root } = hook;
  const program = `@(Get-Command ${root ? "node" : "omx-policy"} -CommandType Application -ErrorAction Stop)[0]`;
  const command = `& ${program}${root ? ` ${entryIn(root)}` : ""} ${argumentsOf(hook)}`;
  const missing = role === "guard" ? `[Console]::Error.WriteLine('${missingMessage(hook.scope)}')` : "exit 0";
  return `try { ${command}; if ($?) { exit 0 } } catch { ${missing} }; exit ${role === "guard" ? 2 : 1}`;
}

/** One line has to serve every system, since a syntax error on a colleague's would let the call run. */
export const sharedCommand = (hook: SharedHook): string =>
  hook.windowsShell === "sh" ? forSh(hook) : `${FOR_SH_ONLY}${forSh(hook)}; exit #> | Out-Null; ${forPowerShell(hook)}`;

export const isSharedCommand = (host: string, command: unknown): command is string =>
  typeof command === "string" &&
  new RegExp(
    String.raw`^(?:echo \x60# <#|test -[es] "|command -v node ).*; ${FLAG_FOLDER_VARIABLE}="[^"]*" (?:omx-policy|node "[^"]*") hook ${host} --\w+ \|\| exit [12](?:; exit #> .*)?$`,
  ).test(command);
