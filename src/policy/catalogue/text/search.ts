import {
  type Call,
  isDash,
  lineStream,
  linesStream,
  lineWithFields,
  NUMBER,
  SILENCE,
  type Stream,
  someLinesOf,
  UNKNOWN_STREAM,
  under,
  type Value,
} from "../core/index.ts";
import { readsOnlyStdin } from "./input.ts";

/** What a program like grep was asked to do. */
export interface Search {
  /** Empty for standard input. */
  readonly paths: readonly Value[];
  readonly recursive: boolean;
  /** Patterns that the name of each file found in a folder must match one of. */
  readonly names: readonly Value[];
  /** `matches` are parts of lines. `other` shows contents in a form that is not followed. */
  readonly output: "nothing" | "names" | "counts" | "lines" | "matches" | "other";
  readonly numbered?: boolean;
  /** Whether lines start with their file's name. By default they do if there may be several files. */
  readonly withNames?: boolean;
}

function namePatterns({ names }: Search): string[] {
  const patterns = names.map((name) => (name.kind === "known" ? name.text : name.kind === "glob" ? name.pattern : "*"));
  return patterns.map((pattern) => pattern.split("/").at(-1)?.replace("**", "*") || "*");
}

const descends = (search: Search, path: Value, call: Call): boolean =>
  search.recursive && (path.kind !== "known" || !call.exists(path) || call.isDirectory(path));

function filesSearched(search: Search, call: Call): Value[] {
  const patterns = search.names.length > 0 ? namePatterns(search) : ["*"];
  return search.paths.flatMap((path) => {
    if (!descends(search, path, call)) return [path];
    const below = patterns.map((pattern) => under(path, pattern));
    return call.isDirectory(path) ? below : [path, ...below];
  });
}

function outputOf(search: Search, call: Call): Stream {
  const { output, paths } = search;
  if (output === "nothing") return SILENCE;
  if (output === "other") return UNKNOWN_STREAM;
  const fromStdin = readsOnlyStdin(paths);
  if (output === "names") return fromStdin ? UNKNOWN_STREAM : linesStream(filesSearched(search, call));
  const several = paths.length > 1 || paths.some((path) => path.kind !== "known" || descends(search, path, call));
  if (search.withNames ?? several) {
    const rest = search.numbered || output === "counts" ? [NUMBER] : [];
    return fromStdin
      ? UNKNOWN_STREAM
      : linesStream(filesSearched(search, call).map((file) => lineWithFields(":", file, ...rest)));
  }
  if (output === "counts") return several ? linesStream([NUMBER]) : lineStream(NUMBER);
  if (search.numbered) return linesStream([lineWithFields(":", NUMBER)]);
  return fromStdin && output === "lines" ? someLinesOf(call.stdin) : UNKNOWN_STREAM;
}

export function reportSearch(call: Call, search: Search): void {
  const use = ["nothing", "names", "counts"].includes(search.output) ? "load" : "show";
  for (const path of search.paths.filter((operand) => !isDash(operand))) {
    const recursive = descends(search, path, call);
    call.read(path, { recursive, use });
    // A search that picks its files by name may be aimed at secrets.
    if (recursive && use === "show") for (const name of namePatterns(search)) call.read(under(path, name));
  }
  call.print(outputOf(search, call));
}
