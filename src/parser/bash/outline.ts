import type { Span } from "../span.ts";
import type { LoopHeader, Node, Redirect, Word } from "./syntax.ts";

/**
 * tree-sitter-bash nests well but lexes badly: it loses commands and splits words without reporting an error.
 * So it is shown only an outline, in which each token is replaced by a mask that it is known to read correctly.
 * Every repair of a grammar gap is a line of this table.
 */
const MASKS = {
  /** Gaps in words, quotes, comments, redirects, heredocs, `==`, `[ ]` and `[[ ]]`: the grammar sees none of them. */
  command: "c",
  /** The line after a pipeline becomes its arguments, so a line break is shown as a semicolon. */
  ";": ";",
  /** Pipelines bind wrongly and take quadratic memory. They are shown as lists and rebuilt by position. */
  "|": "&&",
  /** Only the arithmetic loop may have braces for a body, so every loop header is shown as one. */
  for: "for ((;;))",
  /** Subjects and patterns are words, with all their gaps. */
  case: "case w in",
  pattern: "p )",
  /** The grammar refuses `;&` on the last item. */
  ";&": ";;",
} as const;

type Unmasked = "&" | "&&" | "||" | "(" | ")" | "{" | "}" | ";;" | "esac" | "do" | "done" | "while" | "until";
export type TokenKind = keyof typeof MASKS | Unmasked | "if" | "then" | "elif" | "else" | "fi";

/** `time`, `!`, `coproc` and function headers become command names in the grammar, so they ride on the next token. */
export interface Prefixes {
  negated?: boolean;
  coprocess?: boolean;
  functionName?: string;
}

export interface Token {
  readonly kind: TokenKind;
  readonly span: Span;
  prefixes?: Prefixes;
  /** It is a separator outside every compound command, and its line ends after it. */
  endsLine?: boolean;
  /** In zsh, `{ a; }` is not the same as `a` beside a pipe or an `&`. */
  keepsBraces?: boolean;
  command?: Node;
  header?: LoopHeader;
  /** The subject of a `case`, or an item's patterns. */
  words?: readonly Word[];
  /** The grammar binds a redirect to a whole list, so it rides on the token that closes its command. */
  redirects?: Redirect[];
}

export const maskOf = ({ kind }: Token): string => (MASKS as Partial<Record<TokenKind, string>>)[kind] ?? kind;
