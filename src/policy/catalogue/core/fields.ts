import { linesOf, linesStream, type Stream, UNKNOWN, UNKNOWN_STREAM, type Value } from "../../effects/index.ts";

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

function fieldOf(line: Value, separator: string | undefined, index: number): Value | undefined {
  if (line.kind === "known") {
    const fields = separator === undefined ? line.text.trim().split(/[ \t]+/) : line.text.split(separator);
    return index < fields.length ? { ...line, text: fields[index] ?? "" } : undefined;
  }
  const layout = layouts.get(line);
  if (!layout) return undefined;
  const agrees = separator === undefined ? layout.separator.trim() === "" : separator === layout.separator;
  return agrees ? layout.leading[index] : undefined;
}

/** One field of each line, counted from 1. Without a separator, fields are parted by blanks. */
export function fieldStream(input: Stream, separator: string | undefined, position: number): Stream {
  const fields = linesOf(input)?.map((line) => fieldOf(line, separator, position - 1));
  if (!fields?.every((field) => field !== undefined)) return UNKNOWN_STREAM;
  return linesStream(fields);
}
