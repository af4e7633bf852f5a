import { Scanner } from "../scanner.ts";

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
  /** False if scanning stopped at something that is not sed. */
  complete: boolean;
}

const BLANKS = /[ \t]*/y;

function skipAddress(scanner: Scanner): boolean {
  scanner.match(BLANKS);
  if (scanner.match(/\$|[+~]?\d+(?:~\d+)?/y)) return true;
  const opening = scanner.match(/\/|\\[^\n]/y);
  if (!opening) return true;
  const closed = scanner.delimited(opening.slice(-1), "regex") !== undefined;
  scanner.match(/[IM \t]*/y);
  return closed;
}

function skipAddresses(scanner: Scanner): boolean {
  if (!skipAddress(scanner)) return false;
  scanner.match(BLANKS);
  if (scanner.match(/,/y) && !skipAddress(scanner)) return false;
  scanner.match(/[! \t]*/y);
  return true;
}

/** The text of `a`, `i` and `c` runs to the first newline that is not escaped. */
function takeText(scanner: Scanner): string {
  scanner.match(BLANKS);
  const start = scanner.position;
  return scanner.delimited("\n", "text") ?? scanner.text.slice(start);
}

function takeFileName(scanner: Scanner): string {
  scanner.match(BLANKS);
  return scanner.restOfLine();
}

function skipPair(scanner: Scanner): boolean {
  const delimiter = scanner.take();
  return scanner.delimited(delimiter, "text") !== undefined && scanner.delimited(delimiter, "text") !== undefined;
}

const ANY_TEXT = /^\^?(?:\.(?:\*|\\?\+)?)?\$?$/;

/** No address, or one that picks lines by nothing that they hold: `1,$`, `/./`, and all but some (`!`). */
function takesAnyLine(addresses: string): boolean {
  const pattern = /^\/(.*)\/$/.exec(addresses)?.[1];
  if (pattern !== undefined) return pattern !== "^$" && ANY_TEXT.test(pattern);
  return /^$|!$|^\d+ ?, ?\$$|^[01]~1$/.test(addresses);
}

function scanSubstitution(scanner: Scanner, script: SedScript, onAnyLine: boolean): boolean {
  const delimiter = scanner.take();
  const pattern = scanner.delimited(delimiter, "regex");
  const replacement = pattern === undefined ? undefined : scanner.delimited(delimiter, "text");
  if (pattern === undefined || replacement === undefined) return false;
  const takesValue = pattern.includes(".") && ANY_TEXT.test(pattern.replace(/^=/, ""));
  script.wipes ||= onAnyLine && takesValue && !replacement.includes("&");
  if (scanner.match(/[gpiImMe\d \t]*/y).includes("e")) script.commands.push(undefined);
  if (scanner.match(/w/y)) script.writes.push(takeFileName(scanner));
  return true;
}

function scanCommand(scanner: Scanner, script: SedScript, blocks: boolean[]): boolean {
  const start = scanner.position;
  if (!skipAddresses(scanner) || scanner.done) return false;
  const onAnyLine = blocks.at(-1) !== false && takesAnyLine(scanner.text.slice(start, scanner.position).trim());
  const letter = scanner.take();
  if (letter === "{") blocks.push(onAnyLine);
  else if (letter === "}") blocks.pop();
  // Quitting drops the rest of the file.
  script.wipes ||= "qQ".includes(letter) || (onAnyLine && "cdDgz".includes(letter));
  script.letters.add(letter);
  if (letter === "s") return scanSubstitution(scanner, script, onAnyLine);
  if (letter === "y") return skipPair(scanner);
  if (letter === "#") scanner.restOfLine();
  else if ("aic".includes(letter)) takeText(scanner);
  else if ("rR".includes(letter)) script.reads.push(takeFileName(scanner));
  else if ("wW".includes(letter)) script.writes.push(takeFileName(scanner));
  else if (letter === "e") script.commands.push(takeText(scanner).replace(/^\\\n?/, "") || undefined);
  else if (":btTv".includes(letter)) scanner.match(/[ \t]*[^ \t\n;}#]*/y);
  else if ("lLqQ".includes(letter)) scanner.match(/[ \t]*\d*/y);
  else return "{}=dDFgGhHnNpPxz".includes(letter);
  return true;
}

export function scanSed(text: string): SedScript {
  const script: SedScript = { reads: [], writes: [], commands: [], letters: new Set(), wipes: false, complete: true };
  const scanner = new Scanner(text);
  // For each open `{`, whether any line enters it.
  const blocks: boolean[] = [];
  for (scanner.match(/[\s;]*/y); script.complete && !scanner.done; scanner.match(/[\s;]*/y)) {
    script.complete = scanCommand(scanner, script, blocks);
  }
  return script;
}
