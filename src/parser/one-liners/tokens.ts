import { Cursor } from "../cursor.ts";

/** Literal text, or the code of something interpolated into it. */
export type Piece = string | { readonly code: string };

export type Token =
  | { readonly kind: "word" | "variable" | "number" | "mark"; readonly text: string }
  /** A `command` is text in backticks. A `pattern` is a regular expression, substitution or transliteration. */
  | { readonly kind: "string" | "command" | "pattern"; readonly text: ""; readonly pieces: readonly Piece[] }
  /** Text that the scan cannot be sure of. */
  | { readonly kind: "unread"; readonly text: "" };

export interface Lexicon {
  readonly comment: RegExp;
  readonly variable: RegExp;
  readonly word: RegExp;
  /** Finds an interpolation in quoted text. It has no groups. */
  readonly interpolation: RegExp;
  /** Reads a quote or pattern of the language's own. `expectsValue`: an operator cannot stand here. */
  special(cursor: Cursor, expectsValue: boolean): Token[] | undefined;
  /** Whether a value follows this word, rather than an operator. */
  takesValue(word: string): boolean;
}

export const UNREAD: Token = { kind: "unread", text: "" };

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export const isBracket = (opener: string): boolean => opener in CLOSERS;

/** Takes quoted text whose opening delimiter has been taken. Brackets nest. */
export function quoted(cursor: Cursor, opener: string): string | undefined {
  const closer = CLOSERS[opener];
  if (!closer) return cursor.delimited(opener, "text");
  const start = cursor.position;
  for (let depth = 1; !cursor.done; ) {
    const character = cursor.take();
    if (character === "\\") cursor.take();
    else if (character === opener) depth++;
    else if (character === closer && --depth === 0) return cursor.text.slice(start, cursor.position - 1);
  }
  return undefined;
}

const unescaped = (text: string): string =>
  text.replace(/\\(.)/gs, (_, character: string) => (character === "n" ? "\n" : character === "t" ? "\t" : character));

/** Splits text that interpolates. An escaped character starts no interpolation. */
export function piecesOf(text: string, interpolation: RegExp): Piece[] {
  const pattern = new RegExp(String.raw`(\\.|${interpolation.source})`, "s");
  return text
    .split(pattern)
    .map((piece, index) => (index % 2 === 0 || piece.startsWith("\\") ? unescaped(piece) : { code: piece }));
}

export function quoteToken(
  kind: "string" | "command" | "pattern",
  text: string | undefined,
  interpolation?: RegExp,
): Token {
  if (text === undefined) return UNREAD;
  return { kind, text: "", pieces: interpolation ? piecesOf(text, interpolation) : [text.replace(/\\([\\'])/g, "$1")] };
}

function expectsValue(previous: Token | undefined, lexicon: Lexicon): boolean {
  if (previous?.kind === "word") return lexicon.takesValue(previous.text);
  return !previous || (previous.kind === "mark" && !/^(?:[)\]}]|\+\+|--)$/.test(previous.text));
}

function next(cursor: Cursor, previous: Token | undefined, lexicon: Lexicon): Token[] {
  if (cursor.match(lexicon.comment)) return [];
  const special = lexicon.special(cursor, expectsValue(previous, lexicon));
  if (special) return special;
  const quote = cursor.match(/["'`]/y);
  if (quote) {
    return [
      quoteToken(
        quote === "`" ? "command" : "string",
        quoted(cursor, quote),
        quote === "'" ? undefined : lexicon.interpolation,
      ),
    ];
  }
  for (const [kind, pattern] of [
    ["variable", lexicon.variable],
    ["word", lexicon.word],
    ["number", /\d\w*(?:\.\d+)?/y],
  ] as const) {
    const text = cursor.match(pattern);
    if (text) return [{ kind, text }];
  }
  return [{ kind: "mark", text: cursor.match(/=>|->|[=!]~|[=!<>]=+|\+\+|--|&&|\|\||\.\.|<<|::|./sy) }];
}

export function tokenize(code: string, lexicon: Lexicon): Token[] {
  const cursor = new Cursor(code);
  const tokens: Token[] = [];
  for (cursor.match(/[ \t\r]*/y); !cursor.done; cursor.match(/[ \t\r]*/y))
    tokens.push(...next(cursor, tokens.at(-1), lexicon));
  return tokens;
}
