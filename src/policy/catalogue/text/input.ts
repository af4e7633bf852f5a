import {
  type Call,
  isDash,
  linesOf,
  loose,
  type Program,
  read,
  textStream,
  UNKNOWN,
  type Value,
} from "../core/index.ts";

export const readsOnlyStdin = (files: readonly Value[]): boolean => files.every(isDash);

/** A program that prints what it makes of its files and has no option with effects. `valued` lists options with values. */
export const reader = (valued = ""): Program => loose({ inert: valued, operands: [read] });

/** The paths in a list file, or on standard input for `-`. */
export function listedPaths(list: Value, call: Call): readonly Value[] {
  // A line that names no file comes back in the error message.
  read(list, call);
  const input = isDash(list) ? call.stdin : { kind: "file" as const, path: call.absolute(list) };
  const lines = linesOf(input.kind === "file" ? textStream(call.contents(input)) : input) ?? [UNKNOWN];
  return lines.flatMap((line): Value[] =>
    line.kind === "known" ? line.text.split("\0").flatMap((text) => (text ? [{ ...line, text }] : [])) : [line],
  );
}
