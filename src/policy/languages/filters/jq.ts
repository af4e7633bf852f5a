import { Scanner } from "../../../parser/scanner.ts";
import { type Call, display, known, UNKNOWN, type Value } from "../../catalogue/core/index.ts";

const NAMES_ONE_VARIABLE = /\s*(?:\.\s*[A-Za-z_"]|\[\s*"|\(|:)/y;

/** Skips to the end of a string or to its next `\(`, and says whether that is where it stopped. */
function skipToInterpolation(scanner: Scanner): boolean {
  while (!scanner.done) {
    const character = scanner.take();
    if (character === '"') return false;
    if (character === "\\" && scanner.take() === "(") return true;
  }
  return false;
}

function reportLoad(scanner: Scanner, call: Call): void {
  if (!scanner.match(/\s*\(\s*/y)) return;
  const literal = scanner.match(/"[^"\\]*"(?=\s*\))/y);
  call.read(literal ? known(literal.slice(1, -1)) : UNKNOWN);
}

/**
 * Reports what a jq or yq filter reads besides its input. Neither language can write or run anything, so a
 * run-time part counts like a run-time file name given to `cat`.
 */
export function reportFilter(filter: Value, call: Call): void {
  const scanner = new Scanner(display(filter));
  /** For each open bracket, whether a string goes on after it. */
  const brackets: boolean[] = [];
  while (!scanner.done) {
    const token = scanner.match(/[.$]?\w+|#[^\n]*|./sy);
    if (token === "(") brackets.push(false);
    else if (token === '"' || (token === ")" && brackets.pop())) {
      if (skipToInterpolation(scanner)) brackets.push(true);
    } else if (/^(?:load(?:_\w+)?|strload)$/.test(token)) reportLoad(scanner, call);
    else if ((token === "env" || token === "$ENV") && isWholeEnvironment(scanner, token)) {
      call.act("show-secrets", `${call.name}'s ${token}`);
    }
  }
}

function isWholeEnvironment(scanner: Scanner, token: string): boolean {
  const start = scanner.position;
  const before = scanner.text.slice(Math.max(0, start - 40), start - token.length).trimEnd();
  // `{name, env}` picks the field called env.
  const picksField = token === "env" && /\{[\w\s,]*$/.test(before) && scanner.match(/\s*[,}]/y) !== "";
  const isNarrow = picksField || scanner.match(NAMES_ONE_VARIABLE) !== "";
  scanner.position = start;
  return !isNarrow;
}
