import { startRuntime } from "../parser/index.ts";
import { checkExamples } from "./examples.ts";
import { type Compiled, compile, evaluate, type Judged, judge } from "./judge.ts";
import { mergeOptions, type Options } from "./options.ts";
import { type Decision, decisionOf, type Explanation, explanationOf } from "./rules/index.ts";
import { decideToolUse, type ToolUse } from "./tool-use.ts";

/** Its methods are synchronous, for hosts that cannot await. `options` override the policy's own for one command. */
export interface Policy {
  decide(command: string, options?: Options): Decision;
  /** The same decision, with the tree of commands behind it. */
  explain(command: string, options?: Options): Explanation;
}

export interface ToolPolicy extends Policy {
  decideTool(use: ToolUse, options?: Options): Decision;
}

function withOverrides(base: Compiled, overrides: Options | undefined): Compiled {
  if (overrides === undefined) return base;
  const compiled = compile(mergeOptions(base.options, overrides), base);
  if (compiled.rules !== base.rules) checkExamples(compiled);
  return compiled;
}

function judgeCommand(command: string, compiled: Compiled): Judged {
  if (typeof command !== "string") throw new TypeError(`The command must be a string, not ${typeof command}.`);
  return judge(compiled, (settings) => evaluate(command, settings));
}

/** For callers that have awaited `startRuntime`. */
export function policyNow(options: Options): ToolPolicy {
  const base = compile(mergeOptions({}, options));
  checkExamples(base);
  return {
    decide(command, overrides) {
      const { judgements, evaluation } = judgeCommand(command, withOverrides(base, overrides));
      return decisionOf(judgements, evaluation, command.length);
    },
    decideTool: (use, overrides) => decideToolUse(use, withOverrides(base, overrides)),
    explain(command, overrides) {
      const { judgements, evaluation } = judgeCommand(command, withOverrides(base, overrides));
      return explanationOf(decisionOf(judgements, evaluation, command.length), judgements, evaluation.invocations);
    },
  };
}

export async function createPolicy(options: Options = {}): Promise<Policy> {
  await startRuntime();
  return policyNow(options);
}

/** Decides whether a command may run. It reads no config and writes nothing. */
export async function decide(command: string, options?: Options): Promise<Decision> {
  return (await createPolicy(options)).decide(command);
}
