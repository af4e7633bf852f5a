import type { ScriptBlock } from "../../../parser/powershell/index.ts";
import { parsePowerShell } from "../../../parser/powershell/index.ts";
import { concat, display, type Stream, type Value } from "../../effects/index.ts";
import { beginInvocation, nestedTrail, readCode, scriptTexts, trailAt, withinScript } from "../../evaluate/index.ts";
import { type BlockCall, newBlock, runScriptBlock } from "./blocks.ts";
import { type Data, derivedList, originOf, single, textsOf, toStream } from "./data.ts";
import { wordsOf } from "./native.ts";
import { filePath } from "./paths.ts";
import { type Outcome, type Shell, SILENT } from "./shell.ts";
import { scriptVariables } from "./variables.ts";

/** Sets `PATH` and the prompt, so that the environment's own Python is found. */
const ACTIVATES = /\/(?:Scripts|bin)\/activate(?:\.ps1|\.bat)?$/i;

/** Reports text that cannot be read. What was visible of it still counts. */
function parse(text: string, shell: Shell): ScriptBlock {
  const { analysis, trail } = shell;
  if (trail.nested) analysis.spend(2 + text.length / 50);
  const { script, unreadable } = parsePowerShell(text);
  if (!unreadable) return script;
  const cause = trail.invocation?.concealed ? "code built from the environment cannot be read" : unreadable.cause;
  analysis.act(unreadable.kind, cause, trailAt(trail, unreadable.span));
  return script;
}

export const runText = (text: string, call: BlockCall, shell: Shell): Outcome =>
  runScriptBlock(parse(text, shell), call, shell);

/** Follows `use` for each text that code may have. Where there is none to read, this reports why. */
function withCode(code: Data, runner: string, shell: Shell, use: (text: string) => Outcome): Outcome {
  const isLines = code.source !== undefined || (code.count === "exact" && code.items.length > 1);
  const sources: (Stream | Value)[] = isLines
    ? [toStream(code)]
    : code.count === "any"
      ? code.items.map(({ value }) => value)
      : textsOf(code);
  const trail = nestedTrail(shell.trail, originOf(code));
  return shell.oneWay(
    sources.map((source) => () => {
      const text = readCode(source, runner, shell.files);
      return text === undefined ? { output: derivedList(code) } : shell.along(trail, () => use(text));
    }),
  );
}

/** Runs text in the current scope, as `Invoke-Expression` does. */
export const runCode = (code: Data, runner: string, shell: Shell): Outcome =>
  withCode(code, runner, shell, (text) => runText(text, { dotted: true }, shell));

/** Makes a script block of text. */
export const compile = (code: Data, shell: Shell): Data =>
  withCode(code, "a script block", shell, (text) => ({ output: single(newBlock(parse(text, shell), shell)) })).output;

function scriptPath(word: Value, shell: Shell): Value {
  const path = filePath(word, shell);
  const whole = concat(path, ".ps1");
  return !/\.\w+$/.test(display(path)) && shell.files.exists(whole) ? whole : path;
}

export function isScriptPath(word: Value, { dotted }: BlockCall, shell: Shell): boolean {
  const written = display(word);
  // A bare name such as `npm.ps1` is looked up on the search path, as a program's is.
  if (!/[\\/]/.test(written) && !(dotted && /\.ps1$/i.test(written))) return false;
  const path = display(scriptPath(word, shell));
  return ACTIVATES.test(path) || (/\.ps1$/i.test(path) && !/\/node_modules\/\.bin\/|\/nodejs\//.test(path));
}

/** Runs a script in this process. One in the workspace is judged by its contents. */
export function runScriptFile(word: Value, call: BlockCall, shell: Shell): Outcome {
  const path = scriptPath(word, shell);
  const trail = beginInvocation([word, ...(call.args ?? []).flatMap(wordsOf)], shell.scope);
  return shell.along(trail, () => {
    const { analysis, files, scriptScope, mayQuit } = shell;
    const real = files.resolved(path, false);
    const isUntouched = real !== undefined && !analysis.boundary.disk.wasChanged(real);
    if (ACTIVATES.test(display(path)) && isUntouched && files.locate(path).every(({ zone }) => zone === "workspace"))
      return SILENT;
    const { checks } = analysis;
    const texts = scriptTexts(path, files);
    if (texts.length === 0) return { output: derivedList(), proven: analysis.checks - checks };
    const names = scriptVariables(files.absolute(path));
    const follow = (text: string) => () => {
      let outcome: Outcome = { output: derivedList() };
      if (!call.dotted) shell.scriptScope = shell.state.scopes.length;
      shell.mayQuit = false;
      withinScript(shell.scope, { label: display(path) }, (inner) => {
        outcome = shell.along(inner, () => runText(text, { args: [], ...call, names }, shell));
      });
      // A script's status is zero unless it exits with another.
      const proven = shell.mayQuit ? 0 : outcome.guarded;
      Object.assign(shell, { scriptScope, mayQuit });
      return { output: outcome.output, proven };
    };
    return shell.oneWay(texts.map(follow));
  });
}
