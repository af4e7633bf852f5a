import { concat } from "./combine.ts";
import { mergeOrigins, type Origin, withOrigin } from "./origin.ts";
import { DIGITS, display, known, NUMBER, type Text, toValue, UNKNOWN, UNKNOWN_WORDS, type Value } from "./value.ts";

const FIRST_MARK = 0xe000;
const MAX_MARKS = 0x1800;
/** The last mark stands for any text at all, so a reader may write it without asking for it. See `handOutUnknown`. */
export const UNKNOWN_MARK = String.fromCharCode(FIRST_MARK + MAX_MARKS);
const PRIVATE_USE = /[\ue000-\uf800]/g;
/** Bash parses digits in its own way, as in `{1..$n}` and `$fd>&-`, so there a number's mark is a number. */
const NUMBER_MARK = "730194586";
const MARK = new RegExp(`(${PRIVATE_USE.source}|${NUMBER_MARK})`);

/** There the digits choose a variable or the end of a heredoc. */
const NAMES_SOMETHING = new RegExp(
  `(?:\\$\\{?[#!]?|<<-?\\s{0,8}['"\\\\]?)\\w{0,64}${NUMBER_MARK}|(?<![\\w-])[A-Za-z_]\\w{0,64}${NUMBER_MARK}\\w{0,64}\\+?=`,
);

export const hasMark = (text: string): boolean => text.search(PRIVATE_USE) >= 0;

/**
 * Where text is put together before it is parsed, a value that is not known has to travel inside it. It does so as a
 * mark, and becomes a value again in the words that come out. Only a mark that was handed out here counts as one.
 */
export class Marks {
  private readonly values = new Map<string, Value>();
  /** Pasted text can be split and edited, so from then on any word may hold some of it. */
  private origin: Origin | undefined;

  /** One private-use character. */
  mark(value: Value): string {
    const index = Math.min(this.values.size, MAX_MARKS);
    const mark = String.fromCharCode(FIRST_MARK + index);
    this.values.set(mark, index < MAX_MARKS ? value : UNKNOWN);
    return mark;
  }

  handOutUnknown(): void {
    this.values.set(UNKNOWN_MARK, UNKNOWN_WORDS);
  }

  /** The value as text. What only looks like a mark gets a mark of its own, so that it stays what it was. */
  paste(value: Value): string {
    if (value.kind === "unknown") {
      const { prefix, suffix, ifUnset } = value;
      const rest = ifUnset?.slice(prefix.length, ifUnset.length - suffix.length);
      const mark = this.mark({ ...value, prefix: "", suffix: "", ifUnset: rest });
      return this.paste(known(prefix)) + mark + this.paste(known(suffix));
    }
    if (value.kind === "glob") return this.mark(value);
    this.origin = mergeOrigins(this.origin, value.origin);
    return value.text.replace(PRIVATE_USE, (character) => this.mark(known(character)));
  }

  /** Shell code with a mark for each run-time number. Code that spells those digits too is still right: they are one. */
  pasteNumbers(code: Value): Value {
    if (code.kind !== "glob" || code.source !== "generated" || !code.pattern.includes(DIGITS)) return code;
    this.values.set(NUMBER_MARK, NUMBER);
    const filled = { ...code, pattern: code.pattern.replaceAll(DIGITS, NUMBER_MARK) };
    return NAMES_SOMETHING.test(display(filled)) ? withOrigin(UNKNOWN, code.origin) : filled;
  }

  /** A word of such text, with its marks as values again. */
  valueOf(text: Text): Value {
    const word = withOrigin(toValue(text), this.origin);
    if (this.values.size === 0) return word;
    if (word.kind === "glob" && word.pattern.includes(UNKNOWN_MARK)) return withOrigin(UNKNOWN_WORDS, word.origin);
    if (word.kind === "glob") return { ...word, pattern: word.pattern.replaceAll(NUMBER_MARK, DIGITS) };
    if (word.kind === "known")
      return withOrigin(concat(...word.text.split(MARK).map((part) => this.values.get(part) ?? part)), word.origin);
    const [start, end] = [word.prefix.split(MARK), word.suffix.split(MARK)];
    if (start.length === 1 && end.length === 1) return word;
    return { ...word, prefix: start[0] ?? "", suffix: end.at(-1) ?? "", ifUnset: undefined };
  }
}
