import { resolve } from "node:path";
import { isPlan, nameIn, textOf } from "./files.ts";
import type { DisciplineGate } from "./gate.ts";

/** A person who points at a plan has seen it. */
export const namesPlan = (prompt: string, workspace: string): boolean =>
  prompt.split(/[\s"'`@(),;]+/).some((word) => {
    const path = /\.md[.:!?]?$/.test(word) && resolve(workspace, word.replace(/[.:!?]$/, ""));
    return path && isPlan(nameIn(workspace, path) ?? ".") && textOf(path) !== undefined;
  });

const HOW =
  "either end your turn and ask the user to review it, or have a sub-agent review it, naming the file in its task.";

export const planReview: DisciplineGate = {
  rule: "plan-review",
  setting: "planReview",
  mainOnly: true,
  *beforeChange(_, { memory: { plan, review } }) {
    if (review === "done") return;
    if (review === "begun")
      yield { reason: `The review of ${plan} has not finished.`, advice: "Wait for the reviewer, then try again." };
    else if (plan) yield { reason: `The plan ${plan} has not been reviewed.`, advice: `Before other changes, ${HOW}` };
    else yield { reason: "Work starts from a reviewed plan.", advice: `Write one to .omx/plans/NAME.md. Then ${HOW}` };
  },
};
