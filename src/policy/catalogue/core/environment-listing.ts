import { generated, linesOf, linesStream, type Stream, someLinesOf, type Value } from "../../effects/index.ts";
import { lineWithFields } from "./fields.ts";
import { rowsMatching } from "./process-lists.ts";

export const VARIABLE_NAME: Value = generated("+([0-9A-Za-z_])");

/** Each line of a listing holds one of these words, in lower case. Without words it may be any variable. */
export interface Listing {
  readonly words?: readonly string[];
}

const listings = new WeakMap<Value, Listing>();

/** `NAME=value` lines, as `env` prints them. */
export function environmentListing(words?: readonly string[]): Stream {
  const line = lineWithFields("=", VARIABLE_NAME);
  listings.set(line, { words });
  return linesStream([line]);
}

function onlyLine(stream: Stream): Value | undefined {
  const lines = stream.kind === "lines" ? linesOf(stream) : undefined;
  return lines?.length === 1 ? lines[0] : undefined;
}

export function listingIn(stream: Stream): Listing | undefined {
  const line = onlyLine(stream);
  return line && listings.get(line);
}

export const listsNames = (stream: Stream): boolean => onlyLine(stream) === VARIABLE_NAME;

/** A word that every match of a simple pattern holds, for each of its alternatives. */
function wordsIn(pattern: string): (string | undefined)[] {
  const alternatives = pattern.replace(/^\^?\\?\(([\w|\\]+?)\\?\)[_=]?$/, "$1").split(/\\?\|/);
  return alternatives.map((one) => /^\^?(\w{2,}=?)(?:\.\*)?$/.exec(one)?.[1]?.toLowerCase());
}

/** The lines that match one of the patterns. */
export function linesMatching(input: Stream, patterns: readonly Value[]): Stream {
  const listing = listingIn(input);
  if (!listing || listing.words || patterns.length === 0) return rowsMatching(input, patterns) ?? someLinesOf(input);
  const words = patterns.flatMap((pattern) => (pattern.kind === "known" ? wordsIn(pattern.text) : undefined));
  return words.every((word) => word !== undefined) ? environmentListing(words) : someLinesOf(input);
}
