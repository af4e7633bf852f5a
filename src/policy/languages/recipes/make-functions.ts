import { posix } from "node:path";
import { wordsOf } from "../../catalogue/core/index.ts";

/** What `%` stands for if the word matches the pattern. */
export function stemOf(pattern: string, word: string): string | undefined {
  const percent = pattern.indexOf("%");
  if (percent < 0) return pattern === word ? "" : undefined;
  const [start, end] = [pattern.slice(0, percent), pattern.slice(percent + 1)];
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end);
  return fits ? word.slice(start.length, word.length - end.length) : undefined;
}

export const withStem = (pattern: string, stem: string): string => pattern.replace("%", () => stem);

const eachWord = (text: string, change: (word: string) => string) => wordsOf(text).map(change).join(" ");

const keeping = (matches: boolean) => (list: string, text: string) => {
  const patterns = wordsOf(list);
  return wordsOf(text)
    .filter((word) => patterns.some((pattern) => stemOf(pattern, word) !== undefined) === matches)
    .join(" ");
};

export function substitutePattern(pattern: string, replacement: string, text: string): string {
  return eachWord(text, (word) => {
    const stem = stemOf(pattern.trim(), word);
    return stem === undefined ? word : withStem(replacement, stem);
  });
}

type TextFunction = (first: string, second: string, third: string) => string;

/** The functions of GNU make that only rearrange text. */
export const TEXT_FUNCTIONS: Readonly<Record<string, TextFunction>> = {
  subst: (from, to, text) => (from === "" ? text + to : text.split(from).join(to)),
  patsubst: substitutePattern,
  strip: (text) => wordsOf(text).join(" "),
  findstring: (part, text) => (text.includes(part) ? part : ""),
  filter: keeping(true),
  "filter-out": keeping(false),
  sort: (text) => [...new Set(wordsOf(text))].sort().join(" "),
  word: (index, text) => wordsOf(text)[Number(index) - 1] ?? "",
  words: (text) => String(wordsOf(text).length),
  firstword: (text) => wordsOf(text)[0] ?? "",
  lastword: (text) => wordsOf(text).at(-1) ?? "",
  dir: (text) => eachWord(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./"),
  notdir: (text) => eachWord(text, (word) => word.slice(word.lastIndexOf("/") + 1)),
  basename: (text) => eachWord(text, (word) => word.slice(0, word.length - posix.extname(word).length)),
  suffix: (text) => eachWord(text, posix.extname),
  addprefix: (prefix, text) => eachWord(text, (word) => prefix + word),
  addsuffix: (suffix, text) => eachWord(text, (word) => word + suffix),
};

/** The index of the first of `characters` that stands outside brackets, or -1. */
export function findOutside(text: string, characters: string, from = 0): number {
  let depth = 0;
  for (let index = from; index < text.length; index++) {
    const character = text.charAt(index);
    if (depth === 0 && characters.includes(character)) return index;
    if (character === "(" || character === "{") depth++;
    else if ((character === ")" || character === "}") && depth > 0) depth--;
  }
  return -1;
}

export function splitOutside(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let end = findOutside(text, separator); end >= 0; end = findOutside(text, separator, start)) {
    parts.push(text.slice(start, end));
    start = end + 1;
  }
  return [...parts, text.slice(start)];
}
