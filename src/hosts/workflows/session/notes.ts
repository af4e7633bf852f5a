import /* defer */ * as picomatch from "picomatch";
import { noteGlobs, planGlobs } from "../../gate/index.ts";

function matcherOf(globs: () => string[]): (name: string) => boolean {
  let matches: ((name: string) => boolean) | undefined;
  return (name) => {
    if (!name.endsWith(".md")) return false;
    matches ??= picomatch.default(globs(), { dot: true });
    return matches(name);
  };
}

/** Takes a path from the workspace, or from `~/`. */
export const isPlanName = matcherOf(planGlobs);

/** A plan or a handoff. Writing one is no change to the project. */
export const isNoteName = matcherOf(noteGlobs);
