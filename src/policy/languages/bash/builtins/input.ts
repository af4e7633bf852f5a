import { leadingFields } from "../../../catalogue/core/index.ts";
import {
  display,
  either,
  known,
  linesOf,
  NUMBER,
  type Stream,
  someLinesOf,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import { contentsOf } from "../../../evaluate/index.ts";
import { assignArray, assignNamed, mayRefuse, variableNamed } from "../assign.ts";
import { Expander } from "../expand.ts";
import { DEFAULT_SEPARATORS, Fields, optionalLine } from "../fields.ts";
import { lookUp } from "../parameters.ts";
import { type Builtin, runProgram, takesPartOfScript } from "../simple-command.ts";
import { frameWith, MAX_STATES, mayFail, type State, succeeds, union } from "../state.ts";
import { type BuiltinArguments, builtinArguments } from "./builtin.ts";

/** The lines that reading may give. Search results are as good with a NUL between them as with a line break. */
function inputLines({ options }: BuiltinArguments, expander: Expander): readonly Value[] | undefined {
  const { input, process } = expander.frame;
  const delimiter = options.has("d") ? textOf(options.get("d")) : "\n";
  const isPlain = !process.rewired && !["n", "N", "u", "s", "O"].some((letter) => options.has(letter));
  const lines =
    isPlain && (delimiter === "\n" || (delimiter === "" && input.stream.kind === "lines"))
      ? linesOf(input.stream)
      : undefined;
  const areOneEach = input.stream.kind === "lines";
  return lines?.map((line) =>
    withOrigin(areOneEach && line.kind === "glob" ? { ...line, several: false } : line, input.stream.origin),
  );
}

function unknownInput(stream: Stream, expander: Expander): Value {
  const isDownload = stream.kind === "file" && contentsOf(stream, expander.files).origin?.download;
  return withOrigin(withOrigin(UNKNOWN, stream.origin), isDownload ? { download: true } : undefined);
}

/** The words of a line for `count` variables, of which the last takes the rest. */
function wordsOfLine(line: Value, count: number | undefined, expander: Expander): Value[] {
  const { separators } = expander;
  const unknown = withOrigin(UNKNOWN, line.origin);
  const isOneSeparator = separators === DEFAULT_SEPARATORS || separators?.length === 1;
  const leading = isOneSeparator ? leadingFields(line, separators === DEFAULT_SEPARATORS ? undefined : separators) : [];
  if (count && leading.length > 0)
    return Array.from({ length: count }, (_, index) => (index < count - 1 && leading[index]) || unknown);
  if (line.kind !== "known")
    return count === 1 && (separators === "" || (/^\s+$/.test(separators ?? "") && !/^\s|\s$/.test(display(line))))
      ? [line]
      : Array(count ?? 1).fill(count ? unknown : { ...unknown, splits: true });
  const fields = new Fields(separators, false);
  fields.addSplit(line);
  const words = fields.finish();
  // zsh leaves a separator at the end of the line in the last variable.
  const keepsEnd =
    expander.frame.zsh && /\S/.test(separators ?? "") && separators?.includes(line.text.trimEnd().slice(-1));
  if (keepsEnd && count)
    return Array.from({ length: count }, (_, index) => (index < count - 1 && words[index]) || unknown);
  if (count === undefined || words.length <= count) return words;
  const isWhole = count === 1 && separators === DEFAULT_SEPARATORS;
  return [
    ...words.slice(0, count - 1),
    isWhole ? { ...line, text: line.text.replace(/^[ \t]+/, "").trimEnd() } : unknown,
  ];
}

export const read: Builtin = (args, expander) => {
  const parsed = builtinArguments(args, "adinNptu");
  const { options, operands } = parsed;
  const { frame, state } = expander;
  const { stream } = frame.input;
  if (!options.has("u")) takesPartOfScript(expander);
  const array = options.get("a");
  const names = operands.length > 0 ? operands : [known("REPLY")];
  const after = (line: Value): State => {
    const next = new Expander(state, frame);
    const words = operands.length === 0 && !array ? [line] : wordsOfLine(line, array ? undefined : names.length, next);
    const target = array && variableNamed(array, next);
    if (target) assignArray(target.name, words, next);
    else for (const [index, name] of names.entries()) assignNamed(name, words[index] ?? known(""), next);
    return next.state;
  };
  const given = inputLines(parsed, expander);
  // Without `-r`, a backslash is removed, and may join two lines.
  const lines = !options.has("r") && given?.some((line) => display(line).includes("\\")) ? undefined : given;
  frame.input.stream = withOrigin(lines ? someLinesOf(stream) : UNKNOWN_STREAM, stream.origin);
  // A name that is refused leaves those after it as they were.
  const isRefused = (array ? [array] : names).some((name) => mayRefuse(lookUp(textOf(name) ?? "", expander)));
  if (!lines || isRefused) return mayFail(after(unknownInput(stream, expander)));
  frame.analysis.spend(lines.length / 20);
  const distinct = lines.length > MAX_STATES ? [lines.reduce(either)] : lines;
  const ok = distinct.reduce<readonly State[]>((states, line) => union(states, [after(line)], frame.analysis), []);
  // Text that nothing has read from yet gives its first line. A last line without a line break fails, yet is stored.
  const text = stream.kind === "text" ? textOf(stream.value) : undefined;
  if (text?.includes("\n") && lines[0] && frame.loops.length === 0) return succeeds(after(lines[0]));
  const endsEarly = stream.kind === "text" && !display(stream.value).endsWith("\n");
  return { ok, failed: union([after(known(""))], endsEarly ? ok : [], frame.analysis), proven: 0 };
};

export const mapfile: Builtin = (args, expander) => {
  const parsed = builtinArguments(args, "dnOsuCc");
  const { stream } = expander.frame.input;
  if (!parsed.options.has("u")) takesPartOfScript(expander);
  if (parsed.options.has("C")) expander.unreadable("mapfile runs a callback on its input");
  const lines = parsed.options.has("t") || parsed.options.has("d") ? inputLines(parsed, expander) : undefined;
  const values = (stream.kind === "text" ? lines : lines?.map(optionalLine)) ?? [
    withOrigin(UNKNOWN_WORDS, unknownInput(stream, expander).origin),
  ];
  const target = variableNamed(parsed.operands[0] ?? known("MAPFILE"), expander);
  if (target) assignArray(target.name, values, expander);
  expander.frame.input.stream = UNKNOWN_STREAM;
  return mayFail(expander.state);
};

export const getopts: Builtin = ([, name], expander) => {
  for (const target of [name ?? known("OPTARG"), known("OPTARG")]) assignNamed(target, UNKNOWN, expander);
  return mayFail(expander.state);
};

export const wait: Builtin = (args, expander) => {
  const name = builtinArguments(args, "p").options.get("p");
  if (name) assignNamed(name, NUMBER, expander);
  return mayFail(expander.state);
};

/** `printf -v`. Without that option, printf is in the catalogue. */
export const printfToVariable: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args, "v");
  const output: Stream[] = [];
  runProgram([known("printf"), known("--"), ...operands], expander.state, frameWith(expander.frame, { output }));
  assignNamed(options.get("v") ?? UNKNOWN, contentsOf(output[0] ?? UNKNOWN_STREAM, expander.files), expander);
  return mayFail(expander.state);
};

export const test: Builtin = (args, expander) => {
  for (const [index, arg] of args.entries()) {
    const name = args[index + 1];
    if (name && textOf(arg) === "-v") variableNamed(name, expander);
  }
  return undefined;
};
