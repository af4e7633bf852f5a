import { prefixOf, type Value } from "../../effects/index.ts";
import type { CommandLine } from "./command-line.ts";
import { CERTAIN, LIKELY, NO, PERHAPS, wildcardTest } from "./rule.ts";

/** The words of a rule's command. Quotes keep a word with blanks together. */
export const wordsOfPattern = (pattern: string): string[] =>
  (pattern.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

export const MAX_PATTERN_WORDS = 64;

/** A program's name as rules compare it: without its folder, Windows extension or case. */
export const programKey = (word: string): string =>
  /^[a-z-]*$/.test(word)
    ? word
    : word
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

/** Where the catalogue does not pair two spellings, `-n` may still be short for `--namespace`. */
const mayBeShortFor = (short: string, long: string): boolean => short.length === 2 && long.startsWith(`-${short}`);
const mayBeSame = (a: string, b: string): boolean => mayBeShortFor(a, b) || mayBeShortFor(b, a);

function valueMatch(line: CommandLine, name: string, value: WordTest): number {
  const matches = wildcardTest(name);
  const levelOf = (given: string) => (matches(given) ? CERTAIN : mayBeSame(name, given) ? LIKELY : NO);
  return best(line.options.map((option) => Math.min(levelOf(option.name), value(option.next))));
}

function optionMatch({ name, matches, value }: OptionPattern, line: CommandLine): number {
  const otherwise = line.mayHaveAnyOption ? PERHAPS : NO;
  if (value) return Math.max(otherwise, valueMatch(line, name, value));
  const names = [...line.options.map((option) => option.name), ...line.spellings];
  if (names.some(matches)) return CERTAIN;
  const isUnpaired = (given: string) => !line.spellings.has(given) && mayBeSame(name, given);
  const doubt = line.options.some((option) => isUnpaired(option.name)) ? PERHAPS : otherwise;
  if (!/^-[A-Za-z]+$/.test(name)) return doubt;
  const letters = [...name.slice(1)];
  if (letters.every((letter) => names.includes(`-${letter}`))) return CERTAIN;
  const clustered = names.filter((given) => /^-[A-Za-z]{1,6}$/.test(given)).join("");
  return letters.every((letter) => clustered.includes(letter)) ? LIKELY : doubt;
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
    const levelOf = (option: OptionPattern) => {
      const next = this.positionals.find(({ after }) => after === option.name);
      return Math.max(optionMatch(option, line), next ? valueMatch(line, option.name, next.test) : NO);
    };
    return positionals && Math.min(positionals, ...this.options.map(levelOf));
  }

  /** `guessed`: a word that may be an option's value has been taken for a plain word. */
  private matchFrom(line: CommandLine, next: number, from: number, guessed: boolean): number {
    const wanted = this.positionals[next];
    if (!wanted) return guessed && from < line.positionals.length ? LIKELY : CERTAIN;
    const { test, after } = wanted;
    const asValue = after ? valueMatch(line, after, test) : NO;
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
