import { type Bash, parseBash } from "../../../parser/index.ts";
import type { Value } from "../../effects/index.ts";
import type { Variables } from "../../evaluate/index.ts";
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

/** Runs text in the current shell. */
export function runCode(text: string, states: readonly State[], frame: Frame): Flow {
  const { analysis, trail } = frame;
  if (trail.nested) analysis.spend(2 + text.length / 50);
  const { program, unreadable } = parseBash(text, frame.zsh?.syntax);
  if (!unreadable) return analysis.deeper(() => runLines(program, states, frame));
  const cause = trail.invocation?.concealed ? "code built from the environment cannot be read" : unreadable.cause;
  analysis.act(unreadable.kind, cause, trail.nested ? trail : { ...trail, span: unreadable.span });
  const flow = analysis.perhaps(() => analysis.deeper(() => run(program, states, frame)));
  return mayFail(...union(states, statesAfter(flow, analysis), analysis));
}
