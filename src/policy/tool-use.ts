import { type Evaluation, evaluateOperations, type Operation, type ShellSnapshot } from "./evaluate/index.ts";
import { type Compiled, evaluate, judge, setupOf } from "./judge.ts";
import { type Decision, decisionOf, judgeTool } from "./rules/index.ts";

/** What one call of a host's tool would do. */
export interface ToolUse {
  readonly name: string;
  /** The shell command if it has one, else the call as people are shown it. Spans point into this. */
  readonly text: string;
  readonly isCommand: boolean;
  readonly operations: readonly Operation[];
  /** It may change things in ways that its operations do not show. */
  readonly isUnknown: boolean;
  /** Where its command starts, if not in a new shell. */
  readonly state?: ShellSnapshot;
}

function both(command: Evaluation, rest: Evaluation): Evaluation {
  return {
    ...command,
    effects: [...command.effects, ...rest.effects],
    invocations: [...command.invocations, ...rest.invocations],
    // A variable may have put something else in the check's place.
    proves: command.proves && rest.effects.length === 0,
  };
}

export function decideToolUse(
  { name, text, isCommand, operations, isUnknown, state }: ToolUse,
  policy: Compiled,
): Decision {
  const { judgements, evaluation, settings } = judge(policy, (settings) => {
    if (isCommand && operations.length === 0) return evaluate(text, settings, state);
    const rest = evaluateOperations(operations, text, setupOf(settings));
    return isCommand ? both(evaluate(text, settings, state), rest) : rest;
  });
  const span = { start: 0, end: text.length };
  const tool = judgeTool(name, isUnknown, span, settings.profile, policy.rules);
  return decisionOf([...tool, ...judgements], evaluation, text.length);
}
