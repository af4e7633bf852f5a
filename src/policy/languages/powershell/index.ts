import { textOf, type Value } from "../../effects/index.ts";
import type { Result, Scope } from "../../evaluate/shared.ts";
import type { Argument } from "./binding.ts";
import { callBlock, runUncalled } from "./blocks.ts";
import { FALSE, fromStream, joined, TRUE, textData, toStream } from "./data.ts";
import { runScriptFile, runText } from "./scripts.ts";
import { reveal } from "./secrets.ts";
import { type Outcome, Shell } from "./shell.ts";

/** Runs `body` as the whole program of a PowerShell process. */
function runProcess(scope: Scope, body: (shell: Shell) => Outcome): Result {
  const shell = new Shell(scope);
  const outcome = body(shell);
  const trapped = [...shell.traps].map((trap) => shell.perhaps(() => callBlock(trap, {}, shell).output));
  const output = joined([outcome.output, ...trapped, runUncalled(shell)]);
  const shown = output.items.map(({ value }) => value.origin);
  const secrets = new Map(shown.map((origin) => [origin?.secret ?? origin?.loaded, origin]));
  for (const origin of secrets.values()) reveal(origin, shell);
  return { output: toStream(output), proven: shell.mayQuit ? 0 : (outcome.proven ?? 0) };
}

/** `pwsh -File` reads `-Name` and `-Name:value` among the words after the script as its parameters. */
function scriptArgument(word: Value): Argument {
  const [, name, value] = /^-([a-z]\w*)(?::(.*))?$/is.exec(textOf(word) ?? "") ?? [];
  if (name === undefined) return { data: textData(word), uncertain: word.kind === "unknown" && word.splits };
  if (value === undefined) return { name };
  return { name, data: /^\$false$/i.test(value) ? FALSE : /^\$true$/i.test(value) ? TRUE : textData(value) };
}

export const powerShell = {
  /** Runs text in a new PowerShell. */
  runCode(text: string, scope: Scope, words?: readonly Value[]): Result {
    const input = scope.stdin.kind === "terminal" ? undefined : fromStream(scope.stdin);
    const args = words?.map(scriptArgument) ?? (input && []);
    return runProcess(scope, (shell) => runText(text, { dotted: true, args, input }, shell));
  },

  /** Runs a file in a new PowerShell. */
  runScript(path: Value, scope: Scope, words: readonly Value[]): Result {
    return runProcess(scope, (shell) => runScriptFile(path, { args: words.map(scriptArgument) }, shell));
  },
};
