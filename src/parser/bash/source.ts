import { Cursor } from "../cursor.ts";
import { LIMITS } from "../limits.ts";
import type { Span } from "../span.ts";
import { pastLimit, Unreadable } from "../unreadable.ts";
import type { Enclosure, Quoting } from "./quoting.ts";
import type { Node, Part, RedirectOperator, SimpleCommand } from "./syntax.ts";

/** The places where zsh reads text differently. Each method throws `Unreadable` for what it does not follow. */
export interface ZshSyntax {
  readonly readCommands: Reading["readCommands"];
  /** After a `$`: a parameter, with or without braces. */
  readParameter(source: Source, quoting: Quoting): Part | undefined;
  /** Reads what starts with this character of a word, if that is zsh's own. */
  readWordPart(source: Source, parts: Part[], isArgument: boolean): boolean;
  readRedirectOperator(source: Source): RedirectOperator | undefined;
  /** At a backslash before a line break. */
  checkContinuation(source: Source): void;
  checkWord(source: Source, parts: readonly Part[]): void;
  checkEnclosed(source: Source, parts: readonly Part[], enclosure: Enclosure): void;
  /** The text between the quotes of `$'…'`. */
  checkEscapes(source: Source, text: string): void;
}

/** What the fragments of one command share while it is read. */
export interface Reading {
  depth: number;
  commands: number;
  expansions: number;
  heredocBytes: number;
  /** How much of those is inside expansions, which is code like any other. */
  heredocCode: number;
  /** The outermost simple commands so far, which still count if the rest cannot be read. */
  readonly visible: SimpleCommand[];
  /** Reads commands up to the `)` of a substitution, or else to the end. Words and commands nest in each other. */
  readonly readCommands: (source: Source, inParentheses: boolean) => Node;
  readonly zsh: ZshSyntax | undefined;
}

/** A position in some bash text. */
export class Source extends Cursor {
  private checkedUpTo = 0;

  constructor(
    text: string,
    readonly reading: Reading,
    /** Where `text` starts in the whole command. */
    private readonly base = 0,
    /** In a heredoc's body, the depth of its plain text, which is free of the size limit. */
    private readonly bodyDepth?: number,
  ) {
    super(text);
  }

  /** Text that bash reads a second time, such as the inside of backticks. */
  fragment(text: string, from: number, isBody = false): Source {
    return new Source(text, this.reading, this.base + from, isBody ? this.reading.depth : this.bodyDepth);
  }

  get zsh(): ZshSyntax | undefined {
    return this.reading.zsh;
  }

  get offset(): number {
    return this.base + this.position;
  }

  /** The next character, or "" at the end. Line continuations vanish here, as they do in bash. */
  override peek(): string {
    while (this.text[this.position] === "\\" && this.text[this.position + 1] === "\n") {
      this.zsh?.checkContinuation(this);
      this.position += 2;
    }
    return this.text[this.position] ?? "";
  }

  override eat(expected: string): boolean {
    const start = this.position;
    for (let index = 0; index < expected.length; index++) {
      if (this.peek() !== expected[index]) {
        this.position = start;
        return false;
      }
      this.position++;
    }
    return true;
  }

  eatOneOf<Token extends string>(tokens: readonly Token[]): Token | undefined {
    const next = this.peek();
    return tokens.find((token) => token[0] === next && this.eat(token));
  }

  override sees(expected: string): boolean {
    const start = this.position;
    const found = this.eat(expected);
    this.position = start;
    return found;
  }

  /** Skips blanks and a comment, and returns the next character. Call it only where a word could start. */
  skipBlanks(): string {
    let next = this.peek();
    while (next === " " || next === "\t") {
      this.position++;
      next = this.peek();
    }
    if (next !== "#") return next;
    this.restOfLine();
    return this.peek();
  }

  spanFrom(start: number): Span {
    return { start, end: Math.max(this.offset, Math.min(start + 1, this.base + this.text.length)) };
  }

  error(cause: string, start = this.offset): Unreadable {
    return new Unreadable("syntax-error", cause, this.spanFrom(start));
  }

  unexpected(): Unreadable {
    const next = this.peek();
    return this.error(next === "" ? "it ends too early" : `unexpected ${next === "\n" ? "line break" : `\`${next}\``}`);
  }

  descend(): void {
    if (++this.reading.depth > LIMITS.nesting) throw pastLimit("nesting", this.spanFrom(this.offset));
  }

  nested<Result>(read: () => Result): Result {
    this.descend();
    const result = read();
    this.reading.depth--;
    return result;
  }

  count(what: "commands" | "expansions"): void {
    if (++this.reading[what] > LIMITS[what]) throw pastLimit(what, this.spanFrom(this.offset));
    this.checkSize();
  }

  checkSize(): void {
    const { reading, position, bodyDepth } = this;
    if (bodyDepth !== undefined && reading.depth > bodyDepth) reading.heredocCode += position - this.checkedUpTo;
    this.checkedUpTo = position;
    const size = bodyDepth === undefined ? position - reading.heredocBytes : reading.heredocCode;
    if (size > LIMITS.bytesOutsideHeredocs) throw pastLimit("bytesOutsideHeredocs", this.spanFrom(this.offset));
  }
}
