import { decodeEscapes } from "./escapes.ts";
import { readBackticks, readDollar } from "./expansions.ts";
import { addText } from "./parts.ts";
import type { Source } from "./source.ts";
import type { Part } from "./syntax.ts";

const DOUBLE_QUOTED_TEXT = /[^"\\$`]+/y;
const HEREDOC_TEXT = /[^\\$`]+/y;
const ENCLOSED_TEXT = /[^'"\\$`<>()[\]}/]+/y;

/** Where an expansion stands. In a heredoc a double quote is plain text. */
export type Quoting = "none" | "double" | "heredoc";

/** The raw text up to `closer`, which a backslash can escape. The opener has been read. */
export function readEscapedUpTo(source: Source, closer: string): string {
  const { text, position: start } = source;
  let end = start;
  while (end < text.length && text[end] !== closer) end += text[end] === "\\" ? 2 : 1;
  if (end >= text.length) throw source.error(`a ${closer} is never closed`, source.offset - 1);
  source.position = end + 1;
  source.checkSize();
  return text.slice(start, end);
}

function readSingleQuoted(source: Source): string {
  const end = source.text.indexOf("'", source.position + 1);
  if (end < 0) throw source.error("a ' is never closed");
  const text = source.text.slice(source.position + 1, end);
  source.position = end + 1;
  return text;
}

/** `$'…'`, after its opener. A NUL ends the string, as it does in bash. */
export function readAnsiString(source: Source): string {
  const text = readEscapedUpTo(source, "'");
  source.zsh?.checkEscapes(source, text);
  return decodeEscapes(text, "string").split("\0", 1)[0] ?? "";
}

/** A backslash that escapes only the characters in `special`, or any if that is left out. */
function readBackslash(source: Source, parts: Part[], special?: string): void {
  const escaped = source.text[source.position + 1];
  const escapes = escaped !== undefined && (special === undefined || special.includes(escaped));
  addText(parts, escapes ? escaped : "\\", true);
  source.position += escapes ? 2 : 1;
}

/** Text in which only `$`, backticks and backslashes are special, up to a closing `"` or the end of a heredoc. */
export function readExpandable(source: Source, parts: Part[], quoting: "double" | "heredoc"): void {
  const start = source.offset - 1;
  const partsBefore = parts.length;
  const plain = quoting === "double" ? DOUBLE_QUOTED_TEXT : HEREDOC_TEXT;
  for (;;) {
    const next = source.peek();
    source.checkSize();
    if (next === "" && quoting === "double") throw source.error('a " is never closed', start);
    if (next === "" || (next === '"' && quoting === "double")) break;
    if (next === "$") readDollar(source, parts, quoting);
    else if (next === "`") readBackticks(source, parts, quoting);
    else if (next === "\\") readBackslash(source, parts, quoting === "double" ? '$`\\"' : "$`\\");
    else addText(parts, source.match(plain), true);
  }
  source.position++;
  if (parts.length === partsBefore) addText(parts, "", true);
}

/** Reads a quote, escape or expansion of unquoted text, if one comes next. */
export function readSpecial(source: Source, parts: Part[], next: string): boolean {
  if (next === "'") addText(parts, readSingleQuoted(source), true);
  else if (next === "\\") readBackslash(source, parts);
  else if (next === "$") readDollar(source, parts, "none");
  else if (next === "`") readBackticks(source, parts, "none");
  else if (source.eat('"')) readExpandable(source, parts, "double");
  else return false;
  return true;
}

export function readProcessSubstitution(source: Source, parts: Part[]): boolean {
  const opener = source.eatOneOf(["<(", ">("]);
  if (!opener) return false;
  const body = source.nested(() => source.reading.readCommands(source, true));
  parts.push({ kind: "process", body, direction: opener === "<(" ? "<" : ">" });
  return true;
}

export interface Enclosure {
  /** Any of these characters ends it, and is left unread. */
  readonly closers: string;
  /** Each of these needs a closer of its own. */
  readonly opener?: string;
  /** In arithmetic, `<(` is a comparison. */
  readonly arithmetic?: boolean;
  readonly quoting?: Quoting;
}

/** In `"${x:-'$(a)'}"` the single quotes hide a `}` from the parser, yet stay in the text and stop no expansion. */
function readSpecialInQuotes(source: Source, parts: Part[], next: string, quoting: Quoting): boolean {
  // In zsh they hide nothing.
  if (source.zsh && (next === "'" || source.sees("$'"))) return false;
  if (next === "'") {
    const from = source.position;
    readExpandable(source.fragment(`'${readSingleQuoted(source)}'`, from), parts, "heredoc");
  } else if (next === "\\") readBackslash(source, parts, '$`\\"}');
  else if (source.eat("$'")) {
    const text = readAnsiString(source);
    if (/[$`\\"'}]/.test(text) || quoting === "heredoc") throw source.error("bash would read this $'…' a second time");
    addText(parts, text, true);
  } else if (next === "$") readDollar(source, parts, quoting);
  else if (next === "`") readBackticks(source, parts, "heredoc");
  else return readSpecial(source, parts, next);
  return true;
}

/** Text between brackets, where blanks and operators are plain: a `${…}` operand, arithmetic, a subscript. */
export function readEnclosed(source: Source, enclosure: Enclosure): Part[] {
  const { closers, opener, arithmetic, quoting = "none" } = enclosure;
  const start = source.offset;
  const parts: Part[] = [];
  const quoted = quoting !== "none";
  let depth = 0;
  for (;;) {
    const next = source.peek();
    source.checkSize();
    if (next === "") throw source.error(`a closing ${closers.at(-1)} is missing`, start);
    if (closers.includes(next) && depth-- === 0) break;
    if (next === opener) depth++;
    if (quoted ? readSpecialInQuotes(source, parts, next, quoting) : readSpecial(source, parts, next)) continue;
    if (!quoted && !arithmetic && readProcessSubstitution(source, parts)) continue;
    addText(parts, source.match(ENCLOSED_TEXT) || source.text.charAt(source.position++), quoted);
  }
  source.zsh?.checkEnclosed(source, parts, enclosure);
  return parts;
}
