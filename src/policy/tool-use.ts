import {
  type Evaluation,
  evaluateOperations,
  harmIn,
  type Operation,
  type ShellSnapshot,
  secretIn,
  wordsIn,
} from "./evaluate/index.ts";
import { type Compiled, evaluate, judge, setupOf } from "./judge.ts";
import { sqlChanges } from "./languages/index.ts";
import type { Settings } from "./options.ts";
import { type Decision, decisionOf, judgeTool, unlessApproved } from "./rules/index.ts";

/** What one call of a host's tool would do. */
export interface ToolUse {
  readonly name: string;
  /** The shell command if it has one, else the call as people are shown it. Spans point into this. */
  readonly text: string;
  readonly isCommand: boolean;
  readonly operations: readonly Operation[];
  /** It may change things in ways that its operations do not show. */
  readonly isUnknown: boolean;
  /** For a tool that we do not know: its own name, without its server's, and the action that it is given. */
  readonly titles?: readonly string[];
  /** The arguments of such a tool that are SQL. */
  readonly sql?: readonly string[];
  /** Whether a person has approved the effects with this `remember` key. */
  readonly isApproved?: (key: string) => boolean;
  /** All that its arguments say. It is asked for only if the call writes a host's settings. */
  readonly input?: () => string;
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

function signOf({ titles = [], sql = [] }: ToolUse): string | undefined {
  const word = titles
    .map(wordsIn)
    .map((words) => harmIn(words) ?? secretIn(words))
    .find(Boolean);
  if (word) return `whose name or action has the word "${word}"`;
  return sql.some(sqlChanges) ? "whose SQL may change a database" : undefined;
}

export function decideToolUse(use: ToolUse, policy: Compiled): Decision {
  const { name, text, isCommand, operations, isUnknown, isApproved, state } = use;
  const effectsOf = (settings: Settings) => {
    if (isCommand && operations.length === 0) return evaluate(text, settings, state);
    const rest = evaluateOperations(operations, text, { ...setupOf(settings), toolInput: use.input });
    return isCommand ? both(evaluate(text, settings, state), rest) : rest;
  };
  const tool = { name, isUnknown, sign: signOf(use), runsCode: Boolean(use.sql?.length) };
  const { judgements, evaluation } = judge(policy, effectsOf, (profile, rules) =>
    judgeTool(tool, { start: 0, end: text.length }, profile, rules),
  );
  const judged = isApproved ? judgements.map((one) => unlessApproved(one, isApproved)) : judgements;
  return decisionOf(judged, evaluation, text.length);
}
