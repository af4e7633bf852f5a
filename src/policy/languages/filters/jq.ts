import { Cursor } from "../../../parser/cursor.ts";
import {
  type Call,
  display,
  known,
  mergeOrigins,
  type Origin,
  textStream,
  UNKNOWN,
  type Value,
  variableFor,
  withOrigin,
} from "../../catalogue/core/index.ts";

const NAMES_ONE_VARIABLE = /\s*(?:\.\s*[A-Za-z_"]|\[\s*"|\(|:)/y;

/** Skips to the end of a string or to its next `\(`, and says whether that is where it stopped. */
function skipToInterpolation(cursor: Cursor): boolean {
  while (!cursor.done) {
    const character = cursor.take();
    if (character === '"') return false;
    if (character === "\\" && cursor.take() === "(") return true;
  }
  return false;
}

function reportLoad(cursor: Cursor, call: Call): void {
  if (!cursor.match(/\s*\(\s*/y)) return;
  const literal = cursor.match(/"[^"\\]*"(?=\s*\))/y);
  call.read(literal ? known(literal.slice(1, -1)) : UNKNOWN);
}

/**
 * Reports what a jq or yq filter reads besides its input. Neither language can write or run anything, so a
 * run-time part counts like a run-time file name given to `cat`.
 */
export function runJq(call: Call, filter: Value): void {
  const cursor = new Cursor(display(filter));
  /** For each open bracket, whether a string goes on after it. */
  const brackets: boolean[] = [];
  let origin: Origin | undefined;
  while (!cursor.done) {
    const token = cursor.match(/[.$]?\w+|#[^\n]*|./sy);
    if (token === "(") brackets.push(false);
    else if (token === '"' || (token === ")" && brackets.pop())) {
      if (skipToInterpolation(cursor)) brackets.push(true);
    } else if (/^(?:load(?:_\w+)?|strload)$/.test(token)) reportLoad(cursor, call);
    else if ((token === "env" || token === "$ENV") && isWholeEnvironment(cursor, token)) {
      call.act("show-secrets", `${call.name}'s ${token}`);
    } else if (/^(?:(?:str)?env|\$ENV)$/.test(token)) {
      const name = /^\s*(?:\.\s*"?|\[\s*"|\(\s*)(\w+)/.exec(
        cursor.text.slice(cursor.position, cursor.position + 200),
      )?.[1];
      origin = mergeOrigins(origin, name === undefined ? undefined : variableFor(call, name).origin);
    }
  }
  if (origin?.credentials) call.print(textStream(withOrigin(UNKNOWN, origin)));
}

function isWholeEnvironment(cursor: Cursor, token: string): boolean {
  const start = cursor.position;
  const before = cursor.text.slice(Math.max(0, start - 40), start - token.length).trimEnd();
  // `{name, env}` picks the field called env.
  const picksField = token === "env" && /\{[\w\s,]*$/.test(before) && cursor.match(/\s*[,}]/y) !== "";
  const isNarrow = picksField || cursor.match(NAMES_ONE_VARIABLE) !== "";
  cursor.position = start;
  return !isNarrow;
}
