import type { Code, ScriptFile } from "../../catalogue/index.ts";
import { textOf, UNKNOWN_STREAM, type Value } from "../../effects/index.ts";
import { nestedTrail, type ProgramCall, type Result, type Scope } from "../../evaluate/index.ts";
import type { Argument } from "./binding.ts";
import { callBlock, runUncalled } from "./blocks.ts";
import { findCmdlet } from "./cmdlets/index.ts";
import { FALSE, fromStream, joined, TRUE, textData, toStream } from "./data.ts";
import { cast, evaluateMember, property, setProperty } from "./dotnet/index.ts";
import { runScriptFile, runText } from "./scripts.ts";
import { reveal } from "./secrets.ts";
import { type Outcome, Shell } from "./shell.ts";

/** Runs `body` as the whole program of a PowerShell process. */
function runProcess(scope: Scope, body: (shell: Shell) => Outcome): Result {
  const shell = new Shell(scope, { findCmdlet, cast, evaluateMember, property, setProperty });
  const outcome = body(shell);
  const { places, environment } = shell.state;
  const ends = { ok: places.map((cwd) => ({ cwd, variables: environment })), failed: [], exited: [] };
  const trapped = [...shell.traps].map((trap) => shell.perhaps(() => callBlock(trap, {}, shell).output));
  const output = joined([outcome.output, ...trapped, runUncalled(shell)]);
  const shown = output.items.map(({ value }) => value.origin);
  const secrets = new Map(shown.map((origin) => [origin?.secret ?? origin?.loaded, origin]));
  for (const origin of secrets.values()) reveal(origin, shell);
  return { output: toStream(output), proven: shell.mayQuit ? 0 : (outcome.proven ?? 0), ends };
}

/** `pwsh -File` reads `-Name` and `-Name:value` among the words after the script as its parameters. */
function scriptArgument(word: Value): Argument {
  const [, name, value] = /^-([a-z]\w*)(?::(.*))?$/is.exec(textOf(word) ?? "") ?? [];
  if (name === undefined) return { data: textData(word), uncertain: word.kind === "unknown" && word.splits };
  if (value === undefined) return { name };
  return { name, data: /^\$false$/i.test(value) ? FALSE : /^\$true$/i.test(value) ? TRUE : textData(value) };
}

/** Runs text as the whole program of a PowerShell. */
export function runShell(text: string, scope: Scope, words?: readonly Value[]): Result {
  const input = scope.stdin.kind === "terminal" ? undefined : fromStream(scope.stdin);
  const args = words?.map(scriptArgument) ?? (input && []);
  return runProcess(scope, (shell) => runText(text, { dotted: true, args, input }, shell));
}

/** Follows the PowerShell that a program starts. */
export function runPowerShell(call: ProgramCall, source: Code | ScriptFile, words?: readonly Value[]): void {
  if (source.kind === "script") {
    const args = words?.map(scriptArgument) ?? [];
    call.delegate({}, (scope) => runProcess(scope, (shell) => runScriptFile(source.path, { args }, shell)));
    return;
  }
  const text = call.code(source);
  if (text === undefined) return;
  call.delegate(source === call.stdin ? { stdin: UNKNOWN_STREAM } : {}, (scope) =>
    runShell(text, { ...scope, trail: nestedTrail(scope.trail, source.origin) }, words),
  );
}
