import { Scanner } from "./scanner.ts";

/** What a sed script does besides changing the text that flows through it. */
export interface SedScript {
  readonly reads: string[];
  readonly writes: string[];
  /** Shell commands of `e`. Undefined stands for the text being edited, which `s///e` and a bare `e` run. */
  readonly commands: (string | undefined)[];
  /** The letter of every command in it. */
  readonly letters: Set<string>;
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

function skipPair(scanner: Scanner, first: "regex" | "text"): boolean {
  const delimiter = scanner.take();
  return scanner.delimited(delimiter, first) !== undefined && scanner.delimited(delimiter, "text") !== undefined;
}

function scanSubstitution(scanner: Scanner, script: SedScript): boolean {
  if (!skipPair(scanner, "regex")) return false;
  if (scanner.match(/[gpiImMe\d \t]*/y).includes("e")) script.commands.push(undefined);
  if (scanner.match(/w/y)) script.writes.push(takeFileName(scanner));
  return true;
}

function scanCommand(scanner: Scanner, script: SedScript): boolean {
  if (!skipAddresses(scanner) || scanner.done) return false;
  const letter = scanner.take();
  script.letters.add(letter);
  if (letter === "s") return scanSubstitution(scanner, script);
  if (letter === "y") return skipPair(scanner, "text");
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
  const script: SedScript = { reads: [], writes: [], commands: [], letters: new Set(), complete: true };
  const scanner = new Scanner(text);
  for (scanner.match(/[\s;]*/y); script.complete && !scanner.done; scanner.match(/[\s;]*/y)) {
    script.complete = scanCommand(scanner, script);
  }
  return script;
}
