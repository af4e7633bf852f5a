import { concat } from "./combine.ts";
import type { Origin } from "./origin.ts";
import type { Text, Value } from "./value.ts";

/** What is known about the bytes on a pipe. */
export type Stream = { readonly origin?: Origin } & (
  | { readonly kind: "text"; readonly value: Value }
  /** Any number of lines, perhaps none, each like one of these. */
  | { readonly kind: "lines"; readonly lines: readonly Value[] }
  /** The contents of the file at this absolute path. */
  | { readonly kind: "file"; readonly path: Value }
  | { readonly kind: "unknown" }
  /** Whatever the agent's host feeds the command, now or later. */
  | { readonly kind: "terminal" }
);

export const textStream = (...parts: readonly Text[]): Stream => ({ kind: "text", value: concat(...parts) });
export const lineStream = (line: Text): Stream => textStream(line, "\n");
export const linesStream = (lines: readonly Value[]): Stream => ({ kind: "lines", lines });

export const SILENCE: Stream = textStream("");
export const UNKNOWN_STREAM: Stream = { kind: "unknown" };
export const DOWNLOAD: Stream = { kind: "unknown", origin: { download: true } };
export const TERMINAL: Stream = { kind: "terminal" };

const MAX_LINES = 4096;

/** The lines of a stream, or undefined if they are not known or too many to follow. */
export function linesOf(stream: Stream): readonly Value[] | undefined {
  if (stream.kind === "lines") return stream.lines;
  if (stream.kind !== "text" || stream.value.kind === "unknown") return undefined;
  const { value } = stream;
  const lines = (value.kind === "known" ? value.text : value.pattern).split("\n", MAX_LINES + 1);
  if (lines.length > MAX_LINES) return undefined;
  if (lines.at(-1) === "") lines.pop();
  return lines.map((line) => (value.kind === "known" ? { ...value, text: line } : { ...value, pattern: line }));
}

/** What a filter such as grep, head or sort prints: some of the lines that it was given. */
export function someLinesOf(stream: Stream): Stream {
  const lines = linesOf(stream);
  return lines ? linesStream(lines.map(loosened)) : UNKNOWN_STREAM;
}

/** Some of the paths that a search finds. */
export function loosened(line: Value): Value {
  if (line.kind !== "glob" || !line.filters) return line;
  return { ...line, filters: new Map([...line.filters].map(([key, one]) => [key, { ...one, isLoose: true }])) };
}

/** The input of a shell that reads its own commands from there. */
export const SCRIPT_INPUT: Stream & { readonly isScript: true } = { kind: "unknown", isScript: true };
export const isScriptInput = (stream: Stream): boolean => "isScript" in stream;
