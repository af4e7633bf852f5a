import { concat, mergeOrigins, type Origin, UNKNOWN, type Value, withOrigin } from "../../catalogue/core/index.ts";

const FIRST_MARK = 0xe000;
const MAX_MARKS = 0x1800;
const MARK = /([\ue000-\uf800])/;

/**
 * cmd substitutes text before it parses, so a value that is not known has to travel inside text. It does so as one
 * private-use character, and becomes a value again when the text is split into words.
 */
export class Marks {
  private readonly values: Value[] = [];
  /** Pasted text can be split and edited, so from then on any word may hold some of it. */
  private origin: Origin | undefined;

  mark(value: Value): string {
    if (this.values.length < MAX_MARKS) this.values.push(value);
    else return String.fromCharCode(FIRST_MARK + MAX_MARKS);
    return String.fromCharCode(FIRST_MARK + this.values.length - 1);
  }

  /** The text that cmd would go on to parse. */
  paste(value: Value): string {
    if (value.kind === "unknown") {
      const { prefix, suffix, ifUnset } = value;
      const rest = ifUnset?.slice(prefix.length, ifUnset.length - suffix.length);
      return prefix + this.mark({ ...value, prefix: "", suffix: "", ifUnset: rest }) + suffix;
    }
    if (value.kind === "glob") return this.mark(value);
    const { text, origin } = value;
    this.origin = mergeOrigins(this.origin, origin);
    return text
      .split(MARK)
      .map((part, index) => (index % 2 ? this.mark({ kind: "known", text: part }) : part))
      .join("");
  }

  valueOf(text: string): Value {
    const parts = text.split(MARK);
    const value = concat(
      ...parts.map((part, index) => (index % 2 ? (this.values[part.charCodeAt(0) - FIRST_MARK] ?? UNKNOWN) : part)),
    );
    return withOrigin(value, this.origin);
  }
}

export const hasMark = (text: string): boolean => MARK.test(text);

export const unquoted = (text: string): string => text.replaceAll('"', "");

/** cmd's own commands also split at commas, semicolons and equals signs. The words keep their quotes. */
export const ownWords = (text: string): string[] => text.match(/(?:"[^"]*"?|[^\s,;="])+/g) ?? [];

/** How the C runtime splits a program's command line: only there does a backslash escape a quote. */
export function programWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [part, slashes, quotes] of text.matchAll(/(\\*)(""?)|\\+|[ \t]+|[^\\" \t]+/g)) {
    if (slashes !== undefined && quotes !== undefined) {
      const isEscaped = slashes.length % 2 === 1;
      const isLiteral = isEscaped || (isQuoted && quotes.length === 2);
      word = (word ?? "") + slashes.slice(0, slashes.length >> 1) + (isLiteral ? '"' : "");
      if ((quotes.length === 1) !== isEscaped) isQuoted = !isQuoted;
    } else if (isQuoted || !/^[ \t]/.test(part)) word = (word ?? "") + part;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return word === undefined ? words : [...words, word];
}

/** Shells quote a word for a command line only if it has to be. */
export const quoted = (text: string): string => (text === "" || /[ \t]/.test(text) ? `"${text}"` : text);
