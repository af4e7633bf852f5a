import { Cursor, LIMITS, type Pattern, pastLimit, type Span, Unreadable } from "../index.ts";
import type { Command } from "./syntax.ts";

/** PowerShell takes typographic quotes and dashes for the plain ones. */
export const SINGLE_QUOTES = "'\u2018\u2019\u201a\u201b";
export const DOUBLE_QUOTES = '"\u201c\u201d\u201e';
export const QUOTES = SINGLE_QUOTES + DOUBLE_QUOTES;
export const DASH = "[-\u2013-\u2015]";
export const BLANK = String.raw`\t\f\v\u0085\p{Z}`;
export const NAME_CHARACTER = String.raw`\p{L}\p{Nd}_`;
/** The characters that end a bare word. */
export const WORD_ENDS = String.raw`${BLANK}\r\n&(),;{|}`;
export const AT_WORD_END = `(?![^${WORD_ENDS}])`;

/** A pattern that matches only where the source stands. It is compiled on first use. */
export function pattern(text: string): Pattern {
  let compiled: RegExp | undefined;
  return () => {
    compiled ??= new RegExp(text, "iuy");
    return compiled;
  };
}

const BLANKS = pattern(`[${BLANK}]+|\`(?:\\r\\n?|[\\n${BLANK}])|#[^\\r\\n]*`);
const LINE_BREAKS = pattern("[\\r\\n]+");

/** A place in PowerShell text, and the counts that the limits apply to. */
export class Source extends Cursor {
  /** The commands read so far, for text that turns out to be unreadable. */
  readonly visible: Command[] = [];
  /** How much of the text so far is the plain text of here-strings, which counts as a heredoc's does. */
  hereStringLength = 0;
  private depth = 0;
  private tokens = 0;

  override match(expected: Pattern): string {
    const found = super.match(expected);
    this.checkLength();
    return found;
  }

  checkLength(): void {
    if (this.position - this.hereStringLength > LIMITS.bytesOutsideHeredocs)
      throw pastLimit("bytesOutsideHeredocs", this.since(0));
  }

  override eat(literal: string): boolean {
    const found = super.eat(literal);
    this.checkLength();
    return found;
  }

  /** Takes `literal`, which may stand on a later line. */
  expect(literal: string): void {
    this.skipLines();
    if (!this.eat(literal)) this.fail(`\`${literal}\` is missing`);
  }

  /** Skips blanks, comments and continued lines. */
  skipBlanks(): void {
    do {
      while (this.eat("<#")) {
        const end = this.text.indexOf("#>", this.position);
        if (end < 0) this.fail("a comment is not closed");
        this.position = end + 2;
      }
    } while (this.match(BLANKS));
  }

  skipLines(): void {
    do this.skipBlanks();
    while (this.match(LINE_BREAKS));
  }

  /** Takes what may stand on a later line, or stays where it is. */
  matchAfterLines(expected: Pattern): string {
    const at = this.position;
    this.skipLines();
    const found = this.match(expected);
    if (!found) this.position = at;
    return found;
  }

  since(start: number): Span {
    return { start, end: this.position };
  }

  nested<Result>(read: () => Result): Result {
    if (++this.depth > LIMITS.nesting) throw pastLimit("nesting", this.since(this.position));
    const result = read();
    this.depth--;
    return result;
  }

  /** An operand or an operator costs the grammar as much as a command does. */
  countToken(): void {
    if (++this.tokens > LIMITS.commands) throw pastLimit("commands", this.since(this.position));
  }

  fail(cause: string): never {
    const start = Math.max(0, Math.min(this.position, this.text.length - 1));
    throw new Unreadable("syntax-error", cause, { start, end: start + 1 });
  }

  unexpected(): never {
    const next = this.peek();
    return this.fail(next === "" || /[\r\n]/.test(next) ? "it ends too soon" : `\`${next}\` is not expected there`);
  }
}
