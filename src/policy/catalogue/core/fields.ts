import {
  lineStream,
  linesOf,
  linesStream,
  type Stream,
  someLinesOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../effects/index.ts";

interface Layout {
  readonly separator: string;
  readonly leading: readonly Value[];
}

// Kept by identity: a line that anything has changed is a new value, and so merely unknown.
const layouts = new WeakMap<Value, Layout>();

/** An unknown line that starts with these fields, such as the `12:` of `grep -n`. */
export function lineWithFields(separator: string, ...leading: readonly Value[]): Value {
  const line = { ...UNKNOWN };
  layouts.set(line, { separator, leading });
  return line;
}

/** The fields that an unknown line starts with. Without a separator, fields are parted by blanks. */
export function leadingFields(line: Value, separator: string | undefined): readonly Value[] {
  const layout = layouts.get(line);
  if (!layout) return [];
  const agrees = separator === undefined ? layout.separator.trim() === "" : separator === layout.separator;
  return agrees ? layout.leading : [];
}

type CountedStream = Stream & { readonly count?: "one" | "some" };

/** Lines like this one, of which there is exactly `one`, or at least one. A filter loses the count. */
export const countedLines = (line: Value, count: "one" | "some"): CountedStream => ({ ...linesStream([line]), count });

/** The same lines in another order. */
export const reordered = (input: CountedStream): Stream =>
  input.count ? { ...input, origin: undefined } : someLinesOf(input);

/** What `head -1` or `tail -1` prints. */
export function oneLineOf(input: CountedStream): Stream {
  const line = input.count && linesOf(input)?.[0];
  return line && line.kind === "glob" ? lineStream({ ...line, several: false }) : someLinesOf(input);
}

/** A part of each line. The stream is unknown unless every part is known. */
export function partsOfLines(input: CountedStream, partOf: (line: Value) => Value | undefined): Stream {
  const parts = linesOf(input)?.map(partOf);
  if (!parts?.every((part) => part !== undefined)) return UNKNOWN_STREAM;
  const isOneLine = input.count === "one" || (input.kind === "text" && parts.length === 1);
  return isOneLine && parts[0] ? lineStream(parts[0]) : linesStream(parts);
}

function fieldOf(line: Value, separator: string | undefined, index: number): Value | undefined {
  if (line.kind !== "known") return leadingFields(line, separator)[index];
  const fields = separator === undefined ? line.text.trim().split(/[ \t]+/) : line.text.split(separator);
  return index < fields.length ? { ...line, text: fields[index] ?? "" } : undefined;
}

/** One field of each line, counted from 1. Without a separator, fields are parted by blanks. */
export const fieldStream = (input: Stream, separator: string | undefined, position: number): Stream =>
  partsOfLines(input.kind === "text" ? someLinesOf(input) : input, (line) => fieldOf(line, separator, position - 1));
