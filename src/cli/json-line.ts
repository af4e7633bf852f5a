import { isObject } from "../objects.ts";
import { OptionError } from "../policy/index.ts";
import type { Line } from "./lines.ts";

/** The object on a line. A key that is null counts as left out, as other languages write it. Throws `OptionError`. */
export function objectOn(line: Line): Record<string, unknown> {
  if ("problem" in line) throw new OptionError([], `${line.problem}.`);
  let value: unknown;
  try {
    value = JSON.parse(line.text);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    throw new OptionError([], "the line is not JSON. Write one whole object on each line, with double quotes.");
  }
  if (!isObject(value) || Array.isArray(value)) throw new OptionError([], "the line is not a JSON object.");
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}
