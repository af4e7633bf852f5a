import { reportFault } from "../../debug.ts";
import { type Effect, type Invocation, known, TERMINAL } from "../effects/index.ts";
import { Analysis, type Result, type Scope, type Setup, type Trail } from "./analysis.ts";
import { OverBudget } from "./budget.ts";
import { Files } from "./files.ts";
import { reportSwitches } from "./hook-switches.ts";
import { Variables } from "./variables.ts";

export interface Evaluation {
  readonly effects: readonly Effect[];
  readonly invocations: readonly Invocation[];
  /** The other work trees of the workspace's repository that the effects lie in. */
  readonly workTrees?: readonly string[];
  /** It runs the project's tests, type check, linter or format check. */
  readonly verifies: boolean;
  /** An exit status of zero shows that all of those passed. */
  readonly proves: boolean;
  readonly secretValues: ReadonlyMap<string, string>;
  /** Absent if the command was not followed to its end. */
  readonly ends?: Result["ends"];
}

/** Collects what `follow` finds in `text`. */
export function evaluateWith(text: string, setup: Setup, follow: (scope: Scope) => Omit<Result, "output">): Evaluation {
  const analysis = new Analysis(text, setup);
  const { machine } = setup;
  const span = { start: 0, end: text.length };
  const trail: Trail = { span, nested: false, via: [], verifies: false, invocation: undefined };
  let proven = 0;
  let ends: Result["ends"];
  try {
    const variables = Variables.over(machine.env);
    ({ proven, ends } = follow({ analysis, trail, cwd: known(machine.cwd), variables, stdin: TERMINAL }));
    if (analysis.journal.steps.some((step) => step.matters)) setup.weighLosses(analysis);
    reportSwitches(new Files(analysis, trail, known(machine.cwd)));
  } catch (error) {
    // No text makes a decision throw, and what was not followed to its end is never allowed.
    const fault = error instanceof Error ? error.name : "unknown error";
    if (error instanceof OverBudget) analysis.act("limit", error.limit, trail);
    else {
      reportFault(error);
      analysis.act("unreadable", `the analysis failed (${fault})`, trail);
    }
  }
  const { effects, invocations, checks, secretValues } = analysis;
  const workTrees = analysis.boundary.roots.workTreesFound;
  return {
    effects,
    invocations,
    secretValues,
    workTrees,
    verifies: checks > 0,
    proves: checks > 0 && proven === checks,
    ends,
  };
}
