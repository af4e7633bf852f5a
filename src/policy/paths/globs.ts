import /* defer */ * as picomatch from "picomatch";
import { hasWildcard, unescapeGlob } from "../effects/index.ts";
import type { Disk } from "./disk.ts";
import { childOf } from "./text.ts";

const MAX_CACHED = 500;
const matchers = new Map<string, (name: string) => boolean>();

/** A backtracking matcher can take very long on many stars or a repeated group. */
const isCostly = (pattern: string): boolean =>
  pattern.length > 255 || pattern.split("*").length > 4 || /[*+]\((?!\[0-9\]\))/.test(pattern);

function compile(pattern: string, nocase: boolean): (name: string) => boolean {
  // Matching too much only adds places to judge.
  if (isCostly(pattern) || pattern === "*" || pattern === "**") return () => true;
  const matches = picomatch.default(pattern, {
    dot: true,
    nocase,
    nobrace: true,
    nonegate: true,
    posix: true,
    windows: false,
  });
  return (name) => matches(name);
}

/** Tests one name against one segment of a pattern. A leading wildcard does not match a dot unless `dots`. */
export function nameMatcher(pattern: string, dots: boolean, ignoresCase = true): (name: string) => boolean {
  const key = ignoresCase ? pattern : `/${pattern}`;
  let matches = matchers.get(key);
  if (!matches) {
    if (matchers.size >= MAX_CACHED) matchers.clear();
    matches = compile(pattern, ignoresCase);
    matchers.set(key, matches);
  }
  const test = matches;
  return dots || pattern.startsWith(".") ? test : (name) => name[0] !== "." && test(name);
}

/** For patterns that spare a file, where it is matching too little that is safe. */
export const sureNameMatcher = (pattern: string, ignoresCase: boolean): ((name: string) => boolean) =>
  pattern === "" || isCostly(pattern) ? () => false : nameMatcher(pattern, true, ignoresCase);

/** Whether a segment picks nothing out: `*`, `?*`, `[a-z]*`, `!(keep)`. */
export const matchesEverything = (segment: string): boolean =>
  segment.length <= 255 && /^(?:\?|\[[^\]]*\])*(?:\*|[!*]\(.*\))[*?]*$/.test(segment);

/** The paths on disk that `segments` match below `base`. `spend` is told how many names each folder has. */
export function matchOnDisk(
  disk: Disk,
  base: string,
  segments: readonly string[],
  dots: boolean,
  spend: (names: number) => void,
): string[] {
  let paths = [base];
  for (const segment of segments) {
    if (!hasWildcard(segment)) {
      paths = paths.map((path) => childOf(path, unescapeGlob(segment)));
      continue;
    }
    const matches = nameMatcher(segment, dots);
    const found = paths.flatMap((path) => {
      const directory = disk.resolve(path)[0];
      if (directory === undefined) return [];
      const names = disk.names(directory);
      spend(names.length);
      return names.filter(matches).map((name) => childOf(path, name));
    });
    paths = segment === "**" ? [...paths, ...found] : found;
  }
  return paths;
}
