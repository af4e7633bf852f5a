import { resolve } from "node:path";
import { isPlanName, nameIn } from "../session/index.ts";
import { textOf } from "./files.ts";
import type { DisciplineGate } from "./gate.ts";

/** A person who points at a plan has seen it. */
export const namesPlan = (prompt: string, workspace: string): boolean =>
  prompt.split(/[\s"'`@(),;]+/).some((word) => {
    const path = /\.md[.:!?]?$/.test(word) && resolve(workspace, word.replace(/[.:!?]$/, ""));
    return path && isPlanName(nameIn(workspace, path) ?? ".") && textOf(path) !== undefined;
  });

const HOW =
  "either end your turn and ask the user for a clear yes to it, or have a sub-agent review it. Name the file in its task, and have it end with the line VERDICT: PASS or VERDICT: FAIL.";

export const planReview: DisciplineGate = {
  rule: "plan-review",
  setting: "planReview",
  mainOnly: true,
  *beforeChange(_, { memory: { plan, review } }) {
    if (review === "done") return;
    if (review === "begun")
      yield {
        reason: `The review of ${plan} has not finished, or has given no verdict.`,
        advice: `Wait for the reviewer and fetch its result. If that has no verdict, ${HOW}`,
      };
    else if (review === "failed")
      yield { reason: `The plan ${plan} did not pass its review.`, advice: `Revise it. Then ${HOW}` };
    else if (plan) yield { reason: `The plan ${plan} has not been reviewed.`, advice: `Before other changes, ${HOW}` };
    else yield { reason: "Work starts from a reviewed plan.", advice: `Write one to .omx/plans/NAME.md. Then ${HOW}` };
  },
};
