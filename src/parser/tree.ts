import type { Tree } from "web-tree-sitter";
import { type Grammar, parserFor } from "../grammar/index.ts";
import { Unreadable } from "./unreadable.ts";

/** Short text cannot be slow to parse, and the callback has a cost of its own. */
const WATCHED_FROM_LENGTH = 2000;
const DEADLINE_MS = 150;

function deadlineOptions(): { progressCallback: () => boolean } {
  const deadline = performance.now() + DEADLINE_MS;
  return { progressCallback: () => performance.now() > deadline };
}

/**
 * Parses `text` and lets `lower` read the tree, which is freed afterwards. Text that the caller has not
 * bounded by other means gets a deadline. Throws `Unreadable`.
 */
export function withTree<Result>(
  grammar: Grammar,
  text: string,
  lower: (tree: Tree) => Result,
  { bounded = false } = {},
): Result {
  const parser = parserFor(grammar);
  const tree = parser.parse(text, null, bounded || text.length < WATCHED_FROM_LENGTH ? undefined : deadlineOptions());
  if (!tree) {
    // Otherwise the next parse would resume this one.
    parser.reset();
    throw new Unreadable("limit", `${DEADLINE_MS} ms for a parse`, { start: 0, end: text.length });
  }
  try {
    return lower(tree);
  } finally {
    tree.delete();
  }
}
