import { prefixOf, type Value } from "../../effects/index.ts";
import type { CommandLine } from "./command-line.ts";
import { CERTAIN, LIKELY, NO, PERHAPS, wildcardTest } from "./rule.ts";

/** The words of a rule's command. Quotes keep a word with blanks together. */
export const wordsOfPattern = (pattern: string): string[] =>
  (pattern.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

/** A program's name as rules compare it: without its folder, Windows extension or case. */
export const programKey = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, "");

type WordTest = (word: Value | undefined) => number;

function wordTest(pattern: string): WordTest {
  const matches = wildcardTest(pattern);
  const [start = ""] = pattern.split("*");
  return (word) => {
    if (!word) return NO;
    if (word.kind === "known") return matches(word.text) ? CERTAIN : NO;
    const prefix = prefixOf(word);
    if (pattern === `${start}*` && prefix.startsWith(start)) return CERTAIN;
    return start.startsWith(prefix) || (start !== pattern && prefix.startsWith(start)) ? PERHAPS : NO;
  };
}

interface OptionPattern {
  readonly name: string;
  readonly matches: (name: string) => boolean;
  readonly value?: WordTest;
}

const best = (levels: readonly number[]): number => levels.reduce((most, level) => Math.max(most, level), NO);

const valueMatch = (line: CommandLine, matches: (name: string) => boolean, value: WordTest): number =>
  best(line.options.map((option) => (matches(option.name) ? value(option.next) : NO)));

function optionMatch({ name, matches, value }: OptionPattern, line: CommandLine): number {
  const otherwise = line.mayHaveAnyOption ? PERHAPS : NO;
  if (value) return Math.max(otherwise, valueMatch(line, matches, value));
  const names = [...line.options.map((option) => option.name), ...line.spellings];
  if (names.some(matches)) return CERTAIN;
  if (!/^-[A-Za-z]+$/.test(name)) return otherwise;
  const letters = [...name.slice(1)];
  if (letters.every((letter) => names.includes(`-${letter}`))) return CERTAIN;
  const clustered = names.filter((given) => /^-[A-Za-z]{1,6}$/.test(given)).join("");
  return letters.every((letter) => clustered.includes(letter)) ? LIKELY : otherwise;
}

/** A rule's `command`: its plain words must start the command's own, and its options may stand anywhere. */
export class CommandPattern {
  readonly program: string;
  readonly words: readonly string[];
  private readonly options: OptionPattern[] = [];
  private readonly positionals: { readonly test: WordTest; readonly after?: string }[] = [];

  constructor(pattern: string) {
    [this.program = "", ...this.words] = wordsOfPattern(pattern);
    let after: string | undefined;
    for (const word of this.words) {
      const [, name, value] = /^(-[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
      if (!name) this.positionals.push({ test: wordTest(word), after });
      else this.options.push({ name, matches: wildcardTest(name), value: value ? wordTest(value) : undefined });
      after = value === undefined ? name : undefined;
    }
    // `npm run *` also means `npm run`.
    if (this.words.at(-1) === "*") this.positionals.pop();
  }

  match(line: CommandLine): number {
    const positionals = this.matchFrom(line, 0, 0, false);
    return positionals && Math.min(positionals, ...this.options.map((option) => optionMatch(option, line)));
  }

  /** `guessed`: a word that may be an option's value has been taken for a plain word. */
  private matchFrom(line: CommandLine, next: number, from: number, guessed: boolean): number {
    const wanted = this.positionals[next];
    if (!wanted) return guessed && from < line.positionals.length ? LIKELY : CERTAIN;
    const { test, after } = wanted;
    const asValue = after ? valueMatch(line, (name) => name === after, test) : NO;
    const isPlain = after && line.positionals[from]?.after === after;
    let level = asValue && !isPlain ? Math.min(asValue, this.matchFrom(line, next + 1, from, guessed)) : NO;
    if (line.options.some(({ name, takesValue }) => takesValue && name === after)) return level;
    for (let index = from; index < line.positionals.length && level < (index > from ? LIKELY : CERTAIN); index++) {
      const { word, after: option } = line.positionals[index] as CommandLine["positionals"][number];
      const here = Math.min(test(word), index > from ? LIKELY : CERTAIN);
      const isGuess = guessed || (option !== undefined && option !== after);
      if (here > level) level = Math.max(level, Math.min(here, this.matchFrom(line, next + 1, index + 1, isGuess)));
      if (word.kind === "unknown" && word.splits) return Math.max(level, PERHAPS);
      if (option === undefined) break;
    }
    return level;
  }
}
