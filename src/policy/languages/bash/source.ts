import { type Bash, parseBash } from "../../../parser/index.ts";
import { secretVariable } from "../../catalogue/core/index.ts";
import { generated, type Value, withOrigin } from "../../effects/index.ts";
import { trailAt, type Variable, type Variables } from "../../evaluate/index.ts";
import { type Flow, type Frame, mayFail, type State, statesAfter, union } from "./state.ts";
import { resumed, run } from "./statements.ts";

/** The variable from which a script learns its own path. */
export const scriptNameKey = (isZsh: unknown): string => (isZsh ? "0" : "BASH_SOURCE");

export const withScriptName = (variables: Variables, path: Value, isZsh: unknown): Variables =>
  variables.with(scriptNameKey(isZsh), { values: [path], array: isZsh ? undefined : "indexed" });

/** An error in these lines does not end the line that runs them. */
function runLines(program: Bash.Node, states: readonly State[], frame: Frame): Flow {
  const { aborted } = frame.process;
  frame.process.aborted = [];
  const flow = resumed(run(program, states, frame), frame);
  frame.process.aborted = aborted;
  return flow;
}

/**
 * Hosts keep secrets out of a hook's environment, so the shell may have one that we were not given. Code that holds
 * `${TOKEN:+…}` is therefore followed both without such variables and with them.
 */
function withWithheldSecrets(text: string, states: readonly State[], { analysis }: Frame): readonly State[] {
  const tested = text.includes("+") ? (text.match(/(?<=\$\{)\w+(?=:?\+)/g) ?? []) : [];
  const names = [...new Set(tested)].filter((name) => secretVariable(name, undefined));
  if (names.length === 0) return states;
  analysis.spend(20 * names.length * states.length);
  const secret = (name: string): Variable => ({
    values: [withOrigin(generated("+([0-9A-Za-z_])"), secretVariable(name, undefined))],
    exported: true,
  });
  const given = (state: State): State => ({
    ...state,
    variables: names.reduce((all, name) => (all.get(name) ? all : all.with(name, secret(name))), state.variables),
  });
  return union(states, states.map(given), analysis);
}

/** Runs text in the current shell. */
export function runCode(text: string, entered: readonly State[], frame: Frame): Flow {
  const { analysis, trail } = frame;
  const states = withWithheldSecrets(text, entered, frame);
  if (trail.nested) analysis.spend(2 + text.length / 50);
  const { program, unreadable } = parseBash(text, frame.zsh?.syntax);
  if (!unreadable) return analysis.deeper(() => runLines(program, states, frame));
  const cause = trail.invocation?.concealed ? "code built from the environment cannot be read" : unreadable.cause;
  analysis.act(unreadable.kind, cause, trailAt(trail, unreadable.span));
  const flow = analysis.perhaps(() => analysis.deeper(() => run(program, states, frame)));
  return mayFail(...union(states, statesAfter(flow, analysis), analysis));
}
