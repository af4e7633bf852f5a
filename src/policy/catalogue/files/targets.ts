import {
  ANY_NAME,
  basename,
  type Call,
  dirname,
  display,
  joinPath,
  known,
  patternOf,
  textOf,
  type Value,
} from "../core/index.ts";

/** The text of a path, or the part of its end that is certain. */
const endOf = (path: Value): string => (path.kind === "unknown" ? path.suffix : patternOf(path));

/** `a/`, `a/.` and `..` can only be folders. */
export const isSpelledAsDirectory = (path: Value): boolean => /(?:^|\/)\.\.?$|\/$/.test(endOf(path));

export const mayBeDirectory = (path: Value, call: Call): boolean =>
  path.kind !== "known" || !call.exists(path) || call.isDirectory(path);

export function lastName(path: Value): Value {
  if (path.kind !== "unknown") return basename(path);
  return !path.splits && /\/[^/]/.test(path.suffix) ? basename(path.suffix) : ANY_NAME;
}

/** Where `source` lands in a folder. The contents of `src/.` land in the folder itself. */
export function pathIn(directory: Value, source: Value): Value {
  const name = lastName(source);
  return [".", "..", "/"].includes(textOf(name) ?? "") ? directory : joinPath(directory, name);
}

export interface Destination {
  /** The value of `-t`. */
  readonly directory?: Value;
  /** Whether the last operand is the final path even if a folder is there. */
  readonly exact?: boolean;
  /** Where a source lands in a folder. Default: `pathIn`. */
  readonly place?: (directory: Value, source: Value) => Value;
}

/** A glob picks among the sources, not among what the folder holds. Of that, only a link that a source lands on matters. */
function landings(source: Value, place: (source: Value) => Value, call: Call): (readonly [Value, Value])[] {
  const target = place(source);
  const isGlob = source.kind === "glob" && source.source === "shell" && target.kind === "glob";
  const matches = isGlob ? call.matches(source.pattern).map(known) : [];
  // Sources that are not there yet could have any name.
  if (!isGlob || matches.length === 0 || place(known("name")).kind !== "known") return [[source, target]];
  const leadsAway = (path: Value) =>
    display(call.realPath(path)) !== display(joinPath(call.realPath(dirname(path)), basename(path)));
  const onLinks = matches.map((match) => [match, place(match)] as const).filter(([, path]) => leadsAway(path));
  return [[source, { ...target, source: "search" }], ...onLinks];
}

/** Pairs each source of cp, mv, ln or install with the path that it ends up at. */
export function transfers(
  operands: readonly Value[],
  { directory, exact, place = pathIn }: Destination,
  call: Call,
): (readonly [source: Value, target: Value])[] {
  const into = (folder: Value, sources: readonly Value[]) =>
    sources.flatMap((source) => landings(source, (one) => place(folder, one), call));
  if (directory) return into(directory, operands);
  const last = operands.at(-1);
  if (!last) return [];
  // One word that expands to several holds the sources and the target.
  if (operands.length === 1) return last.kind === "known" ? [] : [[last, last]];
  const sources = operands.slice(0, -1);
  const intoFolder = !exact && (sources.length > 1 || isSpelledAsDirectory(last) || call.isDirectory(last));
  return intoFolder ? into(last, sources) : sources.map((source) => [source, last]);
}
