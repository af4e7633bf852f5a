import { collectResults } from "./collect-results.ts";
import { delegateFirst } from "./delegate-first.ts";
import { diagnostics } from "./diagnostics.ts";
import { exploreFirst } from "./explore-first.ts";
import { finishTodos } from "./finish-todos.ts";
import type { DisciplineGate } from "./gate.ts";
import { narratingComments } from "./narrating-comments.ts";
import { planReview } from "./plan-review.ts";
import { readBeforeWrite } from "./read-before-write.ts";
import { requiredSkills } from "./required-skills.ts";

/** The first objection wins. Who should work comes before how, so that no step is taken for an edit that is then dropped. */
export const GATES: readonly DisciplineGate[] = [
  delegateFirst,
  collectResults,
  requiredSkills,
  exploreFirst,
  planReview,
  readBeforeWrite,
  narratingComments,
  finishTodos,
  diagnostics,
];
