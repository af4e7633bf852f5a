import { isOneOf } from "../cursor.ts";
import { CONTROLS } from "../escapes.ts";
import { readGroup } from "./operands.ts";
import {
  BLANK,
  DOUBLE_QUOTES,
  NAME_CHARACTER,
  pattern,
  QUOTES,
  SINGLE_QUOTES,
  type Source,
  WORD_ENDS,
} from "./source.ts";
import type { Expression } from "./syntax.ts";

const ESCAPES: typeof CONTROLS = { ...CONTROLS, 0: "\0", a: "\x07", e: "\x1b" };

const CODE_POINT = pattern(String.raw`\{(?:[\da-f]{1,5}|(?:10|0[\da-f])[\da-f]{4})\}`);
const VARIABLE_NAME = pattern(`[$?^]|[${NAME_CHARACTER}:](?:[${NAME_CHARACTER}?]|:(?!:))*`);
const WORD_TEXT = pattern(`[^${WORD_ENDS}${QUOTES}$\`]+`);
const QUOTED_TEXT = pattern(`[^${DOUBLE_QUOTES}$\`]+`);
const VERBATIM_TEXT = pattern(`[^${SINGLE_QUOTES}]*`);
const HERE_HEADER = pattern(`[${BLANK}]*(?:\\r\\n?|\\n)`);
const HERE_ENDS = { single: pattern(`[${SINGLE_QUOTES}]@`), double: pattern(`[${DOUBLE_QUOTES}]@`) };

/** The pieces of a string, with neighbouring text joined. */
class Parts {
  private readonly parts: Expression[] = [];
  private text = "";

  add(part: Expression | string): void {
    if (typeof part === "string") this.text += part;
    else {
      if (this.text !== "") this.parts.push({ kind: "text", text: this.text });
      this.parts.push(part);
      this.text = "";
    }
  }

  finish(bare = false): Expression {
    const { parts, text } = this;
    if (parts.length === 0) return { kind: "text", text, bare };
    return { kind: "template", parts: text === "" ? parts : [...parts, { kind: "text", text }], bare };
  }
}

/** What follows a backtick. */
function readEscape(source: Source): string {
  const letter = source.peek();
  if (letter === "") return "`";
  source.position++;
  if (letter !== "u") return ESCAPES[letter] ?? letter;
  const digits = source.match(CODE_POINT) || source.fail("a Unicode escape is malformed");
  return String.fromCodePoint(Number.parseInt(digits.slice(1), 16));
}

/** The name after a `$` or `@`, if there is one. */
export function readVariableName(source: Source): string | undefined {
  if (!source.eat("{")) return source.match(VARIABLE_NAME) || undefined;
  let name = "";
  while (!source.eat("}")) {
    if (source.done || source.peek() === "{") source.fail("a variable's name is not closed");
    name += source.eat("`") ? readEscape(source) : source.take();
  }
  return name;
}

const HALVED_QUOTE = new RegExp(`[\`${DOUBLE_QUOTES}][${DOUBLE_QUOTES}]`);

/**
 * PowerShell finds the end of a `$( )` in a string by counting parentheses, quoted ones too, and halves doubled
 * quotes before it parses what is inside. Code for which either makes a difference is not read.
 */
function readEmbedded(source: Source, inHereString: boolean): Expression {
  const start = source.position;
  const group = readGroup(source, false);
  const code = source.text.slice(start, source.position - 1);
  let open = 0;
  for (const [parenthesis] of code.matchAll(/[()]/g)) if (open >= 0) open += parenthesis === "(" ? 1 : -1;
  if (open !== 0 || (!inHereString && HALVED_QUOTE.test(code)))
    source.fail("a subexpression in a string has a lone parenthesis or a doubled quote");
  return group;
}

/** Reads an escape or an expansion, if one starts here. */
function readSpecial(source: Source, parts: Parts, inHereString = false): boolean {
  if (source.eat("`")) parts.add(readEscape(source));
  else if (source.eat("$(")) parts.add(readEmbedded(source, inHereString));
  else if (source.eat("$")) {
    const name = readVariableName(source);
    parts.add(name === undefined ? "$" : { kind: "variable", name });
  } else return false;
  return true;
}

function readQuoted(source: Source, parts: Parts): void {
  const quotes = isOneOf(SINGLE_QUOTES, source.peek()) ? SINGLE_QUOTES : DOUBLE_QUOTES;
  source.position++;
  for (;;) {
    parts.add(source.match(quotes === SINGLE_QUOTES ? VERBATIM_TEXT : QUOTED_TEXT));
    if (source.done) source.fail("a string is not closed");
    if (readSpecial(source, parts)) continue;
    source.position++;
    if (!isOneOf(quotes, source.peek())) return;
    parts.add(source.take());
  }
}

function readHereString(source: Source, parts: Parts): void {
  const expands = isOneOf(DOUBLE_QUOTES, source.peek());
  source.position++;
  if (!source.match(HERE_HEADER)) source.fail("text follows the start of a here-string");
  if (source.match(expands ? HERE_ENDS.double : HERE_ENDS.single)) return;
  const stops = new RegExp(
    `(?:\\r\\n?|\\n)[${expands ? DOUBLE_QUOTES : SINGLE_QUOTES}]@${expands ? "|[$`]" : ""}`,
    "g",
  );
  do {
    stops.lastIndex = source.position;
    const stop = stops.exec(source.text) ?? source.fail("a here-string is not closed");
    parts.add(source.text.slice(source.position, stop.index));
    source.hereStringLength += stop.index - source.position;
    source.position = stop[0].length > 1 ? stops.lastIndex : stop.index;
    if (stop[0].length > 1) return;
  } while (readSpecial(source, parts, true));
}

export const isQuote = (character: string): boolean => isOneOf(QUOTES, character);

/** Reads a string or a here-string. */
export function readString(source: Source): Expression {
  const parts = new Parts();
  if (source.eat("@")) readHereString(source, parts);
  else readQuoted(source, parts);
  return parts.finish();
}

/** Reads a bare word, which may have quotes and expansions inside it. */
export function readWord(source: Source, start = ""): Expression {
  const at = source.position;
  const parts = new Parts();
  parts.add(start);
  let bare = true;
  for (;;) {
    parts.add(source.match(WORD_TEXT));
    if (isQuote(source.peek())) {
      bare = false;
      readQuoted(source, parts);
    } else if (!readSpecial(source, parts)) return source.position > at ? parts.finish(bare) : source.unexpected();
  }
}
