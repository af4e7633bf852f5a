import {
  type Call,
  fieldStream,
  joinPath,
  linesOf,
  type Marks,
  NUMBER,
  type Stream,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../../catalogue/core/index.ts";
import { atAnyDepth, fileOf } from "../../catalogue/windows/file-names.ts";
import { ownWords, unquoted } from "./words.ts";

export interface LoopSource {
  readonly options: string;
  readonly set: string;
  readonly marks: Marks;
  readonly call: Call;
  /** Runs a command in a new cmd, and returns what it prints. */
  capture(command: string): Stream;
}

/** `for /f` takes the lines of a command's output, of a string or of files. */
function lines({ options, set, marks, call, capture }: LoopSource): readonly Value[] {
  const usesBackquotes = /usebackq/i.test(options);
  const text = set.trim();
  if (text[0] === (usesBackquotes ? "`" : "'")) {
    const output = capture(text.slice(1, -1));
    const token = /^"tokens=(\d+)"$/i.exec(options.replace(/\/f/i, "").trim())?.[1];
    const whole = /delims="|tokens=\*/i.test(options) ? linesOf(output) : undefined;
    return (
      (token ? linesOf(fieldStream(output, undefined, Number(token))) : whole) ?? [withOrigin(UNKNOWN, output.origin)]
    );
  }
  if (text[0] !== (usesBackquotes ? "'" : '"'))
    for (const word of ownWords(text)) call.read(fileOf(marks.valueOf(unquoted(word)), call));
  return [UNKNOWN];
}

/** The texts that the variable of a `for` loop takes in turn. */
export function loopItems(source: LoopSource): string[] {
  const { options, set, marks, call } = source;
  const words = ownWords(options);
  const has = (name: string) => words.some((word) => word.toLowerCase() === name);
  if (has("/l")) return [marks.mark(NUMBER)];
  if (has("/f")) return lines(source).map((line) => marks.mark(line));
  const root = words.find((word) => !/^\/[dr]$/i.test(word)) ?? ".";
  return ownWords(set).map((word) => {
    const item = fileOf(marks.valueOf(unquoted(word)), call);
    if (!has("/r")) return item.kind === "glob" ? marks.mark(item) : word;
    const name = word === "." ? fileOf(marks.valueOf("*"), call) : item;
    return marks.mark(atAnyDepth(joinPath(fileOf(marks.valueOf(unquoted(root)), call), name)));
  });
}
