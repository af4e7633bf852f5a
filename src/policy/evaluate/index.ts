import { type Effect, type Invocation, known, TERMINAL } from "../effects/index.ts";
import type { FileSystem, Machine } from "../paths/index.ts";
import { Analysis, OverBudget, type Trail } from "./analysis.ts";
import { runShell } from "./bash/shell.ts";
import { Variables } from "./variables.ts";

export { isDoubt } from "./analysis.ts";

export interface Evaluation {
  readonly effects: readonly Effect[];
  readonly invocations: readonly Invocation[];
  /** It runs the project's tests, type check, linter or format check. */
  readonly verifies: boolean;
  /** An exit status of zero shows that all of those passed. */
  readonly proves: boolean;
}

/** Works out what a bash command would do, without running anything. */
export function evaluateBash(text: string, machine: Machine, fileSystem: FileSystem): Evaluation {
  const analysis = new Analysis(text, machine, fileSystem);
  const trail: Trail = {
    span: { start: 0, end: text.length },
    nested: false,
    via: [],
    verifies: false,
    invocation: undefined,
  };
  let proven = 0;
  try {
    ({ proven } = runShell(text, {
      analysis,
      trail,
      cwd: known(machine.cwd),
      variables: Variables.over(machine.env),
      stdin: TERMINAL,
    }));
  } catch (error) {
    // No text makes a decision throw, and what was not followed to its end is never allowed.
    if (error instanceof OverBudget) analysis.act("limit", error.limit, trail);
    else
      analysis.act(
        "unreadable",
        `the analysis failed (${error instanceof Error ? error.name : "unknown error"})`,
        trail,
      );
  }
  const { effects, invocations, checks } = analysis;
  return { effects, invocations, verifies: checks > 0, proves: checks > 0 && proven === checks };
}
