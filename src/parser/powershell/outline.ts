import type { Span } from "../index.ts";
import type { Source } from "./source.ts";
import type { Expression, LoopHeader, Node } from "./syntax.ts";

/**
 * tree-sitter-pwsh nests statements and ranks operators well, but lexes badly: it takes redirects for arguments, runs
 * strings past their end and misses code in here-strings, all without an error. So it is shown only an outline, in
 * which each token is replaced by a mask that it is known to read correctly.
 */
export type Mask =
  /** A command with its arguments and redirects, or a statement that has no other statement in its outline. */
  | "c"
  /** A string, number, variable, table, group or script block, with its members and indexes. */
  | "$v"
  /** A cast. */
  | "[t]"
  /** Any unary operator. */
  | "-not"
  /** Any loop's header. The grammar refuses many of `for`'s. */
  | "while ($v)"
  /** `return`, `exit` or `throw`. */
  | "return"
  /** It also follows each clause of a `switch`, which the grammar cannot read on one line. */
  | ";"
  | ("-eq" | "-and" | "-band" | "-f" | "+" | "*" | ".." | "??" | "?" | ":" | "," | "=")
  | ("|" | "&&" | "||" | "(" | ")" | "{" | "}" | "if" | "elseif" | "else" | "switch" | "try" | "catch" | "finally");

interface Payload {
  /** The operator, keyword or type as the source has it. */
  readonly text?: string;
  readonly value?: Expression;
  readonly node?: Node;
  /** That of a `do` loop is filled in after its body. */
  header?: LoopHeader;
  /** The grammar has no `&` after a pipeline, so that rides on a `;`. */
  readonly background?: boolean;
  readonly end?: number;
}

export interface Token extends Omit<Payload, "end">, Span {
  readonly mask: Mask;
}

export class Outline {
  readonly tokens: Token[] = [];

  constructor(private readonly source: Source) {}

  add(mask: Mask, start = this.source.position, payload?: Payload): Token {
    if (mask !== ";") this.source.countToken();
    const token: Token = { mask, start, end: this.source.position, ...payload };
    this.tokens.push(token);
    return token;
  }
}
