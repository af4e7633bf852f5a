import {
  type Call,
  type Excerpt,
  excerpt,
  type Filter,
  filtered,
  idsIn,
  isDash,
  type LineTest,
  lineStream,
  linesMatching,
  linesStream,
  lineWithFields,
  NUMBER,
  pathsPassing,
  pickedBy,
  SILENCE,
  type Stream,
  textOf,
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
  /** How many numbers, such as the line's and its offset, come before each line. */
  readonly numbers?: number;
  /** Each line that is printed matches one of these. */
  readonly patterns?: readonly Value[];
  /** Which lines it prints, if that can be told. */
  readonly keeps?: () => LineTest | undefined;
  /** Whether lines start with their file's name. By default they do if there may be several files. */
  readonly withNames?: boolean;
  /** Which files it names, beyond what `names` say. */
  readonly filter?: Filter;
  /** The files in which it would find a secret. */
  readonly seeks: Filter | false;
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

const filesNamed = (search: Search, call: Call): Value[] =>
  filesSearched(search, call).map((file) => filtered(file, search.filter ?? { isLoose: true }, call));

/** A loop's variable holds one of the paths that its pattern matches. */
const isOnePath = (path: Value): boolean =>
  path.kind === "known" || (path.kind === "unknown" ? !path.splits : path.several === false);

/** If a name such as `a.py` comes to exist in the project, it will be a file. */
const isMissingFile = (path: Value, call: Call): boolean =>
  /\w\.[a-z]{2,4}$/.test(textOf(path) ?? "") && !call.exists(path) && call.isLocal(path);

/** A pattern whose matches are digits, whatever it looks for before or after them. */
const ONLY_DIGITS =
  /^\^?(?:[^|]*\\K|\(\?<=[^()|]*\))?(?:(?:\[0-9\]|\[\[:digit:\]\]|\\d)(?:\\?\+|\*|\\?\{[\d,]+\\?\})?)+(?:\(\?=[^()|]*\))?\$?$/;

function outputOf(search: Search, call: Call): Stream {
  const { output, paths } = search;
  if (output === "nothing") return SILENCE;
  if (output === "other") return UNKNOWN_STREAM;
  const fromStdin = readsOnlyStdin(paths);
  if (output === "names") return fromStdin ? UNKNOWN_STREAM : linesStream(filesNamed(search, call));
  const several =
    paths.length > 1 ||
    paths.some((path) => !isOnePath(path) || (descends(search, path, call) && !isMissingFile(path, call)));
  const numbers: Value[] = Array(output === "counts" ? 1 : (search.numbers ?? 0)).fill(NUMBER);
  if (search.withNames ?? several) {
    return fromStdin
      ? UNKNOWN_STREAM
      : linesStream(filesSearched(search, call).map((file) => lineWithFields(":", file, ...numbers)));
  }
  if (output === "counts") return several ? linesStream([NUMBER]) : lineStream(NUMBER);
  if (numbers.length > 0) return linesStream([lineWithFields(":", ...numbers)]);
  const matches = output === "matches" ? (search.patterns ?? []).map((pattern) => textOf(pattern) ?? "") : [];
  if (matches.length > 0 && matches.every((pattern) => ONLY_DIGITS.test(pattern)))
    return fromStdin && matches.every((pattern) => /pid=(?:\\K|\))/.test(pattern))
      ? idsIn(call.stdin)
      : linesStream([NUMBER]);
  return fromStdin && output === "lines" ? linesMatching(call.stdin, search.patterns ?? []) : UNKNOWN_STREAM;
}

/** A pattern that cannot match past the first `=` of a line. */
const ONLY_NAME =
  /^\^(?:\w|\[\^#?=#?\]|\[(?:A-Z|a-z|0-9|_|\[:(?:alnum|alpha|upper):\])+\]|\\w|\*|\\?\+)+(?:=|\(\?==\))?$/;

function excerptOf({ output, patterns = [] }: Search): Excerpt | undefined {
  const pattern = (patterns.length === 1 && textOf(patterns[0])) || "";
  if (output === "matches" && ONLY_NAME.test(pattern)) return "names";
  const variable = /^\^?(?:\(\?<=\^?)?([A-Z][A-Z\d_]{3,})(?:=(?:\\K|\))?(?:\.[*+])?)?$/.exec(pattern)?.[1];
  return variable && output !== "other" ? { variable } : undefined;
}

const SENTENCE = /^[a-z]{2,}(?: [a-z]{2,}){2,}$/i;

export function reportSearch(call: Call, search: Search): void {
  const printsLines = !["nothing", "names", "counts"].includes(search.output);
  // A line that holds a sentence is not one of the credentials that lie below a folder such as `~/.config`.
  const seeksProse =
    !search.seeks &&
    search.output === "lines" &&
    search.patterns?.length === 1 &&
    SENTENCE.test(textOf(search.patterns[0]) ?? "");
  for (const path of search.paths.filter((operand) => !isDash(operand))) {
    const recursive = descends(search, path, call);
    const use = printsLines && !(seeksProse && recursive && path.kind === "known") ? "show" : "load";
    const { seeks } = search;
    call.read(path, { recursive, use, seeks: (!recursive || search.names.length === 0) && seeks });
    // A search that picks its files by name may be aimed at secrets.
    if (recursive && use === "show") for (const name of namePatterns(search)) call.read(under(path, name), { seeks });
  }
  const [output, left] = [outputOf(search, call), excerptOf(search)];
  const keeps = search.output === "lines" && readsOnlyStdin(search.paths) ? search.keeps : undefined;
  const picked = keeps ? pathsPassing(output, keeps, call) : output;
  const marked = left ? excerpt(left, picked) : picked;
  call.print(keeps && call.stdin.origin?.messages && !left ? pickedBy(keeps, marked) : marked);
}
