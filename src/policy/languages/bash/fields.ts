import {
  concatTwo,
  DIGITS,
  escapeGlob,
  type Glob,
  known,
  prefixOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Unknown,
  unescapeGlob,
  type Value,
  withOrigin,
} from "../../effects/index.ts";

export const DEFAULT_SEPARATORS = " \t\n";

/** Without quotes around it, it is live again. */
const ESCAPED_WILDCARD = /\\[*?[\\]/;
const MAY_BE_PATTERN = /[*?[\]()]/;

/** Whether the wildcards that unquoted text brought in add up to a pattern: a lone `[` does not. */
function isPattern(pattern: string): boolean {
  const live = pattern.replace(/\\./gs, "_");
  const bracket = live.indexOf("[");
  return /[*?]|[+@!]\(/.test(live) || (bracket >= 0 && live.includes("]", bracket + 2));
}

const asPattern = (text: string): Glob => ({
  kind: "glob",
  pattern: text.replace(/[{}\\]/g, "\\$&"),
  source: "shell",
  several: true,
});

function settle(value: Value): Value {
  if (value.kind !== "glob") return value;
  // Several lines of output in one word are no longer one path.
  if (value.pattern.includes("\n") && value.optional) return withOrigin(UNKNOWN, value.origin);
  return value.source === "shell" && !value.optional && !isPattern(value.pattern)
    ? withOrigin(known(unescapeGlob(value.pattern)), value.origin)
    : value;
}

/** Collects the words that one written word becomes, through splitting and globbing. */
export class Fields {
  private readonly done: Value[] = [];
  private current: Value | undefined;
  /** The current word holds something that may be several words, or none. */
  private isLoose = false;
  /** The current word holds a backslash from an expansion, which is an escape only if the word matches a file. */
  private hasBackslash = false;
  private holdsEmptyList = false;

  constructor(
    /** Undefined if `IFS` is not known. */
    private readonly separators: string | undefined,
    private readonly globs: boolean,
  ) {}

  addQuoted(value: Value): void {
    this.current = this.current ? concatTwo(this.current, value) : value;
  }

  /** An element of `"$@"` or `"${array[@]}"`. */
  addElement(value: Value): void {
    this.isLoose ||= value.kind === "glob" && (value.optional === true || value.source === "shell");
    this.addQuoted(value);
  }

  /** An empty `"$@"` takes with it whatever else is empty between the same quotes. */
  addEmptyList(): void {
    this.holdsEmptyList = true;
  }

  /** Unquoted text, in which wildcards are live. */
  addBare(value: Value): void {
    this.hasBackslash ||= value.kind === "known" && value.text.includes("\\");
    const isLive = value.kind === "known" && this.globs && MAY_BE_PATTERN.test(value.text);
    this.addElement(isLive ? withOrigin(asPattern(value.text), value.origin) : value);
  }

  /** The result of an unquoted expansion. */
  addSplit(value: Value): void {
    if (this.separators === undefined) this.addQuoted(withOrigin(UNKNOWN_WORDS, value.origin));
    else if (value.kind === "unknown") this.splitUnknown(value);
    else if (value.kind === "known") this.split(value.text, this.separators, (text) => ({ ...value, text }));
    else if (
      value.source === "generated" &&
      !value.optional &&
      !/[\d-]/.test(this.separators) &&
      value.pattern === DIGITS
    )
      this.addQuoted(value);
    else if (
      ESCAPED_WILDCARD.test(value.pattern) ||
      [...this.separators].some((separator) => !DEFAULT_SEPARATORS.includes(separator))
    )
      this.addSplit(withOrigin(UNKNOWN, value.origin));
    else {
      // The text around a list of matches joins only its ends.
      const optional = value.optional || value.several;
      this.split(value.pattern, this.separators, (pattern) => ({ ...value, pattern, optional }));
    }
  }

  /** The text around the unknown part splits like any other. */
  private splitUnknown({ prefix, suffix, ifUnset, dashless, origin }: Unknown): void {
    const middle = ifUnset?.slice(prefix.length, ifUnset.length - suffix.length);
    if (prefix) this.addSplit({ kind: "known", text: prefix, origin });
    this.addQuoted({ ...UNKNOWN_WORDS, ifUnset: middle, dashless, origin });
    if (suffix) this.addSplit({ kind: "known", text: suffix, origin });
  }

  /** Blanks between words collapse; any other separator ends a word even if that is empty. */
  private split(text: string, separators: string, piece: (text: string) => Value): void {
    let start = 0;
    let afterBlank = false;
    for (let index = 0; index <= text.length; index++) {
      const character = text[index];
      if (character !== undefined && !separators.includes(character)) continue;
      if (index > start) this.addBare(piece(text.slice(start, index)));
      start = index + 1;
      if (character === undefined) return;
      const isBlank = DEFAULT_SEPARATORS.includes(character);
      if (!isBlank && !this.current && !afterBlank) this.current = known("");
      afterBlank = isBlank && (afterBlank || this.current !== undefined);
      this.endWord();
    }
  }

  endWord(): void {
    if (this.current) this.done.push(this.loosened(settle(this.current)));
    this.current = undefined;
    this.isLoose = this.hasBackslash = this.holdsEmptyList = false;
  }

  private loosened(word: Value): Value {
    if (word.kind === "unknown") return this.isLoose || this.holdsEmptyList ? { ...word, splits: true } : word;
    const isUncertain = word.kind === "known" ? this.holdsEmptyList && word.text === "" : this.hasBackslash;
    return isUncertain ? { ...UNKNOWN_WORDS, prefix: prefixOf(word).replace(/\\.*/s, ""), origin: word.origin } : word;
  }

  finish(): Value[] {
    this.endWord();
    return this.done;
  }
}

/** One line of output that may or may not be printed. */
export const optionalLine = (line: Value): Value =>
  line.kind === "known"
    ? { kind: "glob", pattern: escapeGlob(line.text), source: "search", optional: true, origin: line.origin }
    : line.kind === "glob"
      ? { ...line, optional: true }
      : line;

/** Any one of the words that a value becomes. Only the first has its prefix, and only the last its suffix. */
export function oneWordOf(value: Value): Value {
  if (value.kind === "glob") return { ...value, optional: false, several: false };
  return value.kind === "unknown" && value.splits ? { ...value, prefix: "", suffix: "", splits: false } : value;
}
