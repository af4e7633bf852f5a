import { neverOptimise } from "../grammar/index.ts";
import { useCodeCache } from "./code-cache.ts";

/** Most patterns are tried on a few short words, which takes less time than compiling them well. */
const REGEXP_FLAGS = "--regexp-tier-up-ticks=200 --no-regexp-peephole-optimization";

/** For a process that decides once and exits. Call it before the engine loads. */
export function runBriefly(): void {
  // Compiled code is valid only under the flags that it was saved with, so they are set before any bundle loads.
  process.getBuiltinModule("node:v8").setFlagsFromString(REGEXP_FLAGS);
  neverOptimise();
  useCodeCache();
}
