import { Cursor } from "../cursor.ts";

/** What a sed script does besides changing the text that flows through it. */
export interface SedScript {
  readonly reads: string[];
  readonly writes: string[];
  /** Shell commands of `e`. Undefined stands for the text being edited, which `s///e` and a bare `e` run. */
  readonly commands: (string | undefined)[];
  /** The letter of every command in it. */
  readonly letters: Set<string>;
  /** It drops or overwrites lines whatever they hold. */
  wipes: boolean;
  /** Whatever else it does, it drops or blanks every line. */
  blanks: boolean;
  /** It has a command that prints, or that may lead past the others. */
  prints: boolean;
  /** False if scanning stopped at something that is not sed. */
  complete: boolean;
}

const BLANKS = /[ \t]*/y;

function skipAddress(cursor: Cursor): boolean {
  cursor.match(BLANKS);
  if (cursor.match(/\$|[+~]?\d+(?:~\d+)?/y)) return true;
  const opening = cursor.match(/\/|\\[^\n]/y);
  if (!opening) return true;
  const closed = cursor.delimited(opening.slice(-1), "regex") !== undefined;
  cursor.match(/[IM \t]*/y);
  return closed;
}

function skipAddresses(cursor: Cursor): boolean {
  if (!skipAddress(cursor)) return false;
  cursor.match(BLANKS);
  if (cursor.match(/,/y) && !skipAddress(cursor)) return false;
  cursor.match(/[! \t]*/y);
  return true;
}

/** The text of `a`, `i` and `c` runs to the first newline that is not escaped. */
function takeText(cursor: Cursor): string {
  cursor.match(BLANKS);
  const start = cursor.position;
  return cursor.delimited("\n", "text") ?? cursor.text.slice(start);
}

function takeFileName(cursor: Cursor): string {
  cursor.match(BLANKS);
  return cursor.restOfLine();
}

function skipPair(cursor: Cursor): boolean {
  const delimiter = cursor.take();
  return cursor.delimited(delimiter, "text") !== undefined && cursor.delimited(delimiter, "text") !== undefined;
}

const ANY_TEXT = /^\^?(?:\.(?:\*|\\?\+)?)?\$?$/;

/** No address, or one that picks lines by nothing that they hold: `1,$`, `/./`, and all but some (`!`). */
function takesAnyLine(addresses: string): boolean {
  const pattern = /^\/(.*)\/$/.exec(addresses)?.[1];
  if (pattern !== undefined) return pattern !== "^$" && ANY_TEXT.test(pattern);
  return /^$|!$|^\d+ ?, ?\$$|^[01]~1$/.test(addresses);
}

const EVERY_LINE = /^(?:|1 ?, ?\$|[01]~1|\/(?:\^|\$|\^?\.\*?)\/)$/;

function scanSubstitution(cursor: Cursor, script: SedScript, onAnyLine: boolean, onEveryLine: boolean): boolean {
  const delimiter = cursor.take();
  const pattern = cursor.delimited(delimiter, "regex");
  const replacement = pattern === undefined ? undefined : cursor.delimited(delimiter, "text");
  if (pattern === undefined || replacement === undefined) return false;
  const takesValue = pattern.includes(".") && ANY_TEXT.test(pattern.replace(/^=/, ""));
  script.wipes ||= onAnyLine && takesValue && !replacement.includes("&");
  script.blanks ||= onEveryLine && /^\^?\.\*\$?$/.test(pattern) && replacement === "";
  const flags = cursor.match(/[gpiImMe\d \t]*/y);
  script.prints ||= flags.includes("p");
  if (flags.includes("e")) script.commands.push(undefined);
  if (cursor.match(/w/y)) script.writes.push(takeFileName(cursor));
  return true;
}

function scanCommand(cursor: Cursor, script: SedScript, blocks: boolean[]): boolean {
  const start = cursor.position;
  if (!skipAddresses(cursor) || cursor.done) return false;
  const addresses = cursor.text.slice(start, cursor.position).trim();
  const onAnyLine = blocks.at(-1) !== false && takesAnyLine(addresses);
  const onEveryLine = blocks.length === 0 && EVERY_LINE.test(addresses);
  const letter = cursor.take();
  if (letter === "{") blocks.push(onAnyLine);
  else if (letter === "}") blocks.pop();
  // Quitting drops the rest of the file.
  script.wipes ||= "qQ".includes(letter) || (onAnyLine && "cdDgz".includes(letter));
  script.blanks ||= onEveryLine && "dQz".includes(letter);
  script.prints ||= "pPl=aicrRnbtTFegGx".includes(letter);
  script.letters.add(letter);
  if (letter === "s") return scanSubstitution(cursor, script, onAnyLine, onEveryLine);
  if (letter === "y") return skipPair(cursor);
  if (letter === "#") cursor.restOfLine();
  else if ("aic".includes(letter)) takeText(cursor);
  else if ("rR".includes(letter)) script.reads.push(takeFileName(cursor));
  else if ("wW".includes(letter)) script.writes.push(takeFileName(cursor));
  else if (letter === "e") script.commands.push(takeText(cursor).replace(/^\\\n?/, "") || undefined);
  else if (":btTv".includes(letter)) cursor.match(/[ \t]*[^ \t\n;}#]*/y);
  else if ("lLqQ".includes(letter)) cursor.match(/[ \t]*\d*/y);
  else return "{}=dDFgGhHnNpPxz".includes(letter);
  return true;
}

export function scanSed(text: string): SedScript {
  const script: SedScript = {
    reads: [],
    writes: [],
    commands: [],
    letters: new Set(),
    wipes: false,
    blanks: false,
    prints: false,
    complete: true,
  };
  const cursor = new Cursor(text);
  // For each open `{`, whether any line enters it.
  const blocks: boolean[] = [];
  for (cursor.match(/[\s;]*/y); script.complete && !cursor.done; cursor.match(/[\s;]*/y)) {
    script.complete = scanCommand(cursor, script, blocks);
  }
  return script;
}
