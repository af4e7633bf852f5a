import /* defer */ * as picomatch from "picomatch";

export const PROTECTED_BRANCHES: readonly string[] = ["main", "master", "develop", "trunk", "release/*", "prod*"];

/** With `bash`, a `*` also takes a `/`. Case is ignored, as some servers do. */
export const isProtectedBranch = (branch: string, globs = PROTECTED_BRANCHES): boolean =>
  globs.length > 0 && picomatch.default([...globs], { bash: true, dot: true, nocase: true, windows: false })(branch);
