import /* defer */ * as picomatch from "picomatch";
import type { GateSettings, Work } from "../../../config/index.ts";
import type { Action } from "./action.ts";
import type { Memory } from "./memory.ts";

/** In scripts that are written without spaces, a word has no boundary to find. */
function hasWord(text: string, word: string): boolean {
  const literal = word.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const inWord = String.raw`[\p{Lu}\p{Ll}\d]`;
  return new RegExp(`(?<!${inWord})${literal}(?:e?s)?(?!${inWord})`, "iu").test(text);
}

/** Only the configured words are kept, so the prompt itself is stored nowhere. */
export const keywordsIn = (prompt: string, { requiredSkills = [], delegateFirst = [] }: GateSettings): string[] =>
  [...requiredSkills, ...delegateFirst]
    .flatMap(({ keywords = [] }) => keywords)
    .filter((word) => hasWord(prompt, word));

/** The first file that makes a call part of this kind of work. */
export function editFor({ paths = [], keywords = [] }: Work, { edits }: Action, memory: Memory): string | undefined {
  const isAll = paths.length + keywords.length === 0 || keywords.some((word) => memory.keywords.includes(word));
  const globs = paths.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  return edits.find(({ name }) => isAll || picomatch.default.isMatch(name, globs, { dot: true }))?.name;
}
