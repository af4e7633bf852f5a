import type { Code, ScriptFile, ShellOptions } from "../../catalogue/index.ts";
import {
  display,
  known,
  mayBeMany,
  type Origin,
  SCRIPT_INPUT,
  type Text,
  toValue,
  UNKNOWN_STREAM,
  UNKNOWN_WORDS,
  type Value,
} from "../../effects/index.ts";
import {
  Files,
  isValue,
  nestedTrail,
  oneOfOutputs,
  type ProgramCall,
  type Result,
  readShellCode,
  type Scope,
  scriptTexts,
  type Trail,
  type Variables,
  withinScript,
} from "../../evaluate/index.ts";
import { findBuiltin } from "./builtins/index.ts";
import { callFunction } from "./functions.ts";
import { newProcess, runProcess } from "./process.ts";
import { runCode, withScriptName } from "./source.ts";
import { ARGUMENTS, type Frame, type State, settingKey } from "./state.ts";
import /* defer */ * as zshDialect from "./zsh/index.ts";

/** Runs text as the whole program of a shell. */
export function runShell(text: string, scope: Scope, dialect?: ShellOptions["dialect"]): Result {
  const { analysis, trail, cwd, variables, stdin } = scope;
  const zsh = dialect && zshDialect.ZSH;
  const uncalled: Frame["uncalled"] = new Map();
  const outer: Frame = {
    analysis,
    trail,
    process: newProcess(),
    zsh,
    findBuiltin: zsh?.findBuiltin ?? findBuiltin,
    input: { stream: stdin },
    output: [],
    descriptors: { mayBeClosed: false, heredocsOpened: 0 },
    tested: false,
    loops: [],
    returns: undefined,
    call: undefined,
    forks: 0,
    uncalled,
  };
  const entry: State[] = [{ cwd, variables }];
  const result = runProcess(outer, entry, (frame) => runCode(text, entry, frame));
  // The shell may outlive the command, and a later one may call what this one defined.
  for (const [definition, { state, frame }] of uncalled) {
    analysis.perhaps(() =>
      runProcess(frame, [state], (inner) => callFunction(definition, [UNKNOWN_WORDS], state, inner)),
    );
  }
  return result;
}

function startingVariables(inherited: Variables, args: readonly Text[], options: ShellOptions): Variables {
  const { settings = [], dialect } = options;
  const [name = dialect ?? "bash", ...others] = args;
  // Of a word that stands for many, only the first is `$0`.
  const rest = mayBeMany(toValue(name)) ? args : others;
  let variables = inherited
    .exported()
    .with("0", { values: [toValue(name)] })
    .with(ARGUMENTS, { values: rest.map(toValue), array: "indexed" });
  // zsh takes no functions from its environment.
  for (const [key, variable] of dialect ? variables.entries() : [])
    if (variable?.definition) variables = variables.with(key, undefined);
  for (const setting of settings) variables = variables.with(settingKey(setting), { values: [known("on")] });
  return variables.own("IFS") || variables.own("PWD")
    ? variables.with("IFS", undefined).with("PWD", undefined)
    : variables;
}

/** Runs text in a new shell, as `bash -c` does. */
function runShellCode(text: string, scope: Scope, options: ShellOptions, origin?: Origin): Result {
  scope.analysis.spend(scope.variables.size / 16);
  const variables = startingVariables(scope.variables, options.args ?? [], options);
  return runShell(text, { ...scope, trail: nestedTrail(scope.trail, origin), variables }, options.dialect);
}

const ZSH_SHEBANG = /^#![^\n]*[\s/]zsh\b/;

/** Runs a file in a new shell. */
function runShellScript(path: Value, scope: Scope, options: ShellOptions): Result {
  const { analysis } = scope;
  const { checks } = analysis;
  const texts = scriptTexts(path, new Files(analysis, scope.trail, scope.cwd));
  let proven = analysis.checks - checks;
  const outputs = texts.map((text) => {
    const dialect = options.followsShebang && ZSH_SHEBANG.test(text) ? "zsh" : options.dialect;
    const started = startingVariables(scope.variables, [path, ...(options.args ?? [])], { ...options, dialect });
    const variables = withScriptName(started, path, dialect);
    let output = UNKNOWN_STREAM;
    const follow = (trail: Trail) => {
      const result = runShell(text, { ...scope, trail, variables }, dialect);
      proven += result.proven;
      output = result.output;
    };
    // Code from a pipe is no project file, so what cannot be read in it stays unreadable.
    if (path.origin?.pipe) follow(nestedTrail(scope.trail, path.origin));
    else withinScript(scope, { label: display(path) }, follow);
    return output;
  });
  return { output: outputs.length > 0 ? oneOfOutputs(outputs) : UNKNOWN_STREAM, proven };
}

/** Follows the shell that a program starts. Code in a stream is its standard input. */
export function runBash(call: ProgramCall, source: Code | ScriptFile, options: ShellOptions = {}): void {
  if (options.holdsUnknown) {
    call.analysis.marks.handOutUnknown();
    call.act("unknown-program", "code that is known only at run time");
  }
  if (source.kind === "script") call.delegate(options, (scope) => runShellScript(source.path, scope, options));
  else if (source.kind === "file" && !source.origin)
    call.shellScript(source.path, { ...options, stdin: SCRIPT_INPUT, args: options.args?.slice(1) });
  else {
    const text = readShellCode(source, call.name, call);
    if (text === undefined) return;
    const { origin } = isValue(source) ? source : call.contents(source);
    const inner = isValue(source) ? options : { ...options, stdin: SCRIPT_INPUT };
    call.delegate(inner, (scope) => runShellCode(text, scope, options, origin));
  }
}
