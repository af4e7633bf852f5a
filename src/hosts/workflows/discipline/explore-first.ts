import type { DisciplineGate } from "./gate.ts";

const LOOKS = 2;

export const exploreFirst: DisciplineGate = {
  rule: "explore-first",
  setting: "exploreFirst",
  *beforeChange(_, { memory: { looks } }) {
    const missing = LOOKS - looks.length;
    if (missing <= 0) return;
    yield {
      reason: "You have not looked around the workspace yet.",
      advice: `Make ${missing} more ${missing > 1 ? "calls that read, search or list" : "call that reads, searches or lists"} the files concerned, then try again.`,
    };
  },
};
