import { Cursor } from "../cursor.ts";

/** How a server, and the client in front of it, reads SQL text. */
export interface Syntax {
  /** A backslash escapes the next character in a string. */
  readonly backslashEscapes?: boolean;
  /** `$tag$…$tag$` and `E'…'`. */
  readonly dollarQuotes?: boolean;
  /** A string may stand between three quotes. */
  readonly tripleQuotes?: boolean;
  readonly nestedComments?: boolean;
  /** `--` needs a space after it, and the text of a comment that starts with `!` is run. */
  readonly mysqlComments?: boolean;
  /** Starts a line comment, as `--` does. */
  readonly lineComment?: string;
  /** Opening characters of quoted names, besides the double quote. */
  readonly nameQuotes?: string;
  /** A sticky pattern for a client command that may stand anywhere. */
  readonly command?: RegExp;
  /** The same, for one that may stand only between statements. */
  readonly leadingCommand?: RegExp;
}

/** The text of a word is in lower case. That of a string or quoted name is without its quotes. */
export interface Token {
  readonly kind: "word" | "string" | "name" | "mark";
  readonly text: string;
}

export type Piece =
  | { readonly kind: "statement"; readonly tokens: readonly Token[] }
  | { readonly kind: "command"; readonly line: string };

const WORD = /[\w\u0080-\uffff][\w$\u0080-\uffff]*/y;
const DOLLAR_TAG = /\$(?:[a-z_\u0080-\uffff][\w\u0080-\uffff]{0,62})?\$/iy;
const TRIPLE_QUOTED = /('''|""")(?:\\[\s\S]?|[^\\])*?(?:\1|$)/y;
const SPACE = /\s+/y;
const REST_OF_LINE = /[^\n\r]*/y;
const RUN_COMMENT = /\/\*M?!\d*/y;

class Scanner extends Cursor {
  readonly pieces: Piece[] = [];
  private tokens: Token[] = [];

  constructor(
    text: string,
    private readonly syntax: Syntax,
  ) {
    super(text);
    while (!this.done) {
      if (!this.match(SPACE) && !this.comment() && !this.command()) this.token();
    }
    this.endStatement();
  }

  private endStatement(): void {
    if (this.tokens.length > 0) this.pieces.push({ kind: "statement", tokens: this.tokens });
    this.tokens = [];
  }

  private comment(): boolean {
    const { mysqlComments, lineComment, nestedComments } = this.syntax;
    const dashes = this.sees("--") && !(mysqlComments && /\S/.test(this.peek(2)));
    if (dashes || (lineComment && this.sees(lineComment))) return this.match(REST_OF_LINE) !== "";
    if (!this.sees("/*")) return false;
    if (mysqlComments && this.match(RUN_COMMENT)) return true;
    this.position += 2;
    for (let depth = 1; depth > 0 && !this.done; ) {
      const step = this.sees("*/") ? -1 : nestedComments && this.sees("/*") ? 1 : 0;
      depth += step;
      this.position += step === 0 ? 1 : 2;
    }
    return true;
  }

  private command(): boolean {
    const { command, leadingCommand } = this.syntax;
    const line =
      (command && this.match(command)) || (leadingCommand && this.tokens.length === 0 && this.match(leadingCommand));
    if (!line) return false;
    // Some commands send or clear the statement so far. Splitting at the others can only make it look worse.
    this.endStatement();
    this.pieces.push({ kind: "command", line: line.trim() });
    return true;
  }

  private quoted(close: string, escapes: boolean | undefined): string {
    let content = "";
    for (this.position++; !this.done; this.position++) {
      const character = this.peek();
      if (character === close && this.peek(1) !== close) break;
      if (character === close || (escapes && character === "\\")) this.position++;
      content += this.peek();
    }
    this.position++;
    return content;
  }

  private dollarQuoted(tag: string): string {
    const end = this.text.indexOf(tag, this.position);
    const content = this.text.slice(this.position, end < 0 ? undefined : end);
    this.position += content.length + tag.length;
    return content;
  }

  private token(): void {
    const { backslashEscapes, dollarQuotes, tripleQuotes, nameQuotes = "" } = this.syntax;
    const character = this.peek();
    const add = (kind: Token["kind"], text: string) => this.tokens.push({ kind, text });
    const tag = dollarQuotes ? this.match(DOLLAR_TAG) : undefined;
    const word = tag ? undefined : this.match(WORD).toLowerCase();
    const long = tripleQuotes && !word ? this.match(TRIPLE_QUOTED) : undefined;
    if (tag) add("string", this.dollarQuoted(tag));
    else if (word === "e" && dollarQuotes && this.sees("'")) add("string", this.quoted("'", true));
    else if (word) add("word", word);
    else if (long) add("string", long.slice(3, -3));
    else if (character === "'") add("string", this.quoted("'", backslashEscapes));
    else if (character === '"') add("name", this.quoted('"', backslashEscapes));
    else if (nameQuotes.includes(character)) add("name", this.quoted(character === "[" ? "]" : character, false));
    else {
      this.position++;
      if (character === ";") this.endStatement();
      else add("mark", character);
    }
  }
}

/** Splits text into statements and client commands, in one pass. */
export const scanSql = (text: string, syntax: Syntax): readonly Piece[] => new Scanner(text, syntax).pieces;

/** The text of a word or mark, so that strings and quoted names never pass for keywords. */
export const keyword = (token: Token | undefined): string =>
  token?.kind === "word" || token?.kind === "mark" ? token.text : "";
