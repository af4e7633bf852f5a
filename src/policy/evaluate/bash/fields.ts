import {
  concatTwo,
  escapeGlob,
  type Glob,
  known,
  UNKNOWN,
  unescapeGlob,
  type Value,
  withOrigin,
} from "../../effects/index.ts";

export const DEFAULT_SEPARATORS = " \t\n";

const MAY_BE_PATTERN = /[*?[\]()]/;

/** Whether the wildcards that unquoted text brought in add up to a pattern: a lone `[` does not. */
function isPattern(pattern: string): boolean {
  const live = pattern.replace(/\\./gs, "_");
  const bracket = live.indexOf("[");
  return /[*?]|[+@!]\(/.test(live) || (bracket >= 0 && live.includes("]", bracket + 2));
}

const asPattern = (text: string): Glob => ({
  kind: "glob",
  pattern: text.replace(/[{}]|\\(?![*?[\]\\])/g, "\\$&"),
  source: "shell",
});

function settle(value: Value): Value {
  if (value.kind !== "glob") return value;
  // Several lines of output in one word are no longer one path.
  if (value.pattern.includes("\n") && value.optional) return withOrigin(UNKNOWN, value.origin);
  return value.source === "shell" && !isPattern(value.pattern)
    ? withOrigin(known(unescapeGlob(value.pattern)), value.origin)
    : value;
}

/** Collects the words that one written word becomes, through splitting and globbing. */
export class Fields {
  private readonly done: Value[] = [];
  private current: Value | undefined;

  constructor(
    /** Undefined if `IFS` is not known. */
    private readonly separators: string | undefined,
    private readonly globs: boolean,
  ) {}

  addQuoted(value: Value): void {
    this.current = this.current ? concatTwo(this.current, value) : value;
  }

  /** Unquoted text, in which wildcards are live. */
  addBare(value: Value): void {
    const isLive = value.kind === "known" && this.globs && MAY_BE_PATTERN.test(value.text);
    this.addQuoted(isLive ? withOrigin(asPattern(value.text), value.origin) : value);
  }

  /** The result of an unquoted expansion. */
  addSplit(value: Value): void {
    if (value.kind === "unknown") this.addQuoted({ ...value, splits: true });
    else if (this.separators === undefined) this.addQuoted(withOrigin({ ...UNKNOWN, splits: true }, value.origin));
    else if (value.kind === "known") this.split(value.text, this.separators, (text) => ({ ...value, text }));
    else if ([...this.separators].some((separator) => !DEFAULT_SEPARATORS.includes(separator)))
      this.addSplit(withOrigin(UNKNOWN, value.origin));
    else this.split(value.pattern, this.separators, (pattern) => ({ ...value, pattern }));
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
    if (this.current) this.done.push(settle(this.current));
    this.current = undefined;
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
