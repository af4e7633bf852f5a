import { readExpandable } from "./quoting.ts";
import type { Source } from "./source.ts";
import type { Part, Redirect } from "./syntax.ts";
import { readWord } from "./words.ts";

/** A heredoc whose body starts after the current line. */
export interface PendingHeredoc {
  readonly redirect: Redirect;
  readonly delimiter: string;
  /** Any quoting in the delimiter turns off expansion in the body. */
  readonly quoted: boolean;
}

export function readDelimiter(source: Source): Omit<PendingHeredoc, "redirect"> {
  const { parts, start } = readWord(source);
  if (parts.length === 0) throw source.unexpected();
  let delimiter = "";
  for (const part of parts) {
    if (part.kind === "text") delimiter += part.text;
    else if (part.kind === "parameter" && part.bare) delimiter += `$${part.name}`;
    else throw source.error("a heredoc's delimiter holds an expansion", start);
  }
  return { delimiter, quoted: parts.some((part) => "quoted" in part && part.quoted) };
}

function isContinued(text: string, start: number, end: number): boolean {
  let index = end;
  while (index > start && text[index - 1] === "\\") index--;
  return (end - index) % 2 === 1 && end < text.length;
}

/** Reads a line and its line break. In a body that expands, a continuation joins two lines into one. */
function readLine(source: Source, joins: boolean): string {
  const { text } = source;
  let line = "";
  for (;;) {
    const start = source.position;
    const lineBreak = text.indexOf("\n", start);
    const end = lineBreak < 0 ? text.length : lineBreak;
    source.position = Math.min(end + 1, text.length);
    if (!joins || !isContinued(text, start, end)) return line + text.slice(start, end);
    line += text.slice(start, end - 1);
  }
}

function readBodyText(source: Source, { redirect, delimiter, quoted }: PendingHeredoc, inParentheses: boolean): string {
  const stripsTabs = redirect.operator === "<<-";
  const start = source.position;
  let end = start;
  while (end < source.text.length) {
    const whole = readLine(source, !quoted);
    const line = stripsTabs ? whole.replace(/^\t+/, "") : whole;
    if (line === delimiter || whole === delimiter) break;
    // Inside `$(…)`, bash also ends the body at `EOF)` and goes on with the rest of that line.
    if (inParentheses && line.startsWith(delimiter) && line.includes(")", delimiter.length)) {
      source.position = end + whole.length - line.length;
      if (!source.eat(delimiter)) throw source.error("a heredoc's last line is continued");
      break;
    }
    end = source.position;
  }
  const raw = source.text.slice(start, end);
  source.reading.heredocBytes += Buffer.byteLength(raw);
  const joined = quoted ? raw : raw.replace(/(\\\\)|\\\n/g, "$1");
  const body = stripsTabs ? joined.replace(/(?<=^|\n)\t+/g, "") : joined;
  return body === "" || body.endsWith("\n") ? body : `${body}\n`;
}

/** Reads the bodies that follow a line break, in the order of their operators. */
export function readHeredocBodies(source: Source, pending: PendingHeredoc[], inParentheses: boolean): void {
  for (const heredoc of pending.splice(0)) {
    const from = source.position;
    const text = readBodyText(source, heredoc, inParentheses);
    const parts: Part[] = [];
    if (heredoc.quoted) parts.push({ kind: "text", text, quoted: true });
    else readExpandable(source.fragment(text, from, true), parts, "heredoc");
    heredoc.redirect.target = parts;
  }
}
