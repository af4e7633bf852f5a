import {
  type Call,
  display,
  type Family,
  flag,
  isDash,
  joinWith,
  known,
  linesOf,
  linesStream,
  load,
  mapPath,
  type Program,
  pidFileOrigin,
  program,
  SILENCE,
  type Stream,
  text,
  textOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
  write,
  writeTree,
} from "../core/index.ts";
import { asBatch, fillIn, literalMark, PATH_MARKS, pathPart } from "./placeholders.ts";

/** `quoted`: blanks, quotes and backslashes are special, as they are to xargs without a delimiter. */
function itemsOfLine(line: Value, separator: RegExp, quoted: boolean): Value[] {
  if (line.kind === "unknown") return [{ ...line, splits: true }];
  if (line.kind === "glob" && line.source === "search") return [{ ...line, optional: false }];
  if (quoted && /["'\\]/.test(display(line))) return [withOrigin(UNKNOWN_WORDS, line.origin)];
  const pieces = (line.kind === "known" ? line.text : line.pattern).split(separator).filter(Boolean);
  return pieces.map((piece) => mapPath(line, () => piece));
}

function itemsOf(input: Stream, separator: RegExp, quoted = false): Value[] {
  const lines = linesOf(input) ?? [
    withOrigin(UNKNOWN, input.kind === "text" ? input.value.origin : pidFileOrigin(input)),
  ];
  return lines.flatMap((line) => itemsOfLine(withOrigin(line, input.origin), separator, quoted));
}

function listIn(file: Value | undefined, call: Call): Stream {
  if (!file || isDash(file)) return call.stdin;
  call.read(file);
  return file.origin?.pipe ?? { kind: "file", path: call.absolute(file) };
}

const oneWord = (item: Value): Value => (item.kind === "unknown" ? { ...item, splits: false } : item);

function inBatches(items: readonly Value[], size: number): Value[][] {
  if (items.every((item) => item.kind === "known") && size > 0) {
    const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => index * size);
    return starts.map((start) => items.slice(start, start + size));
  }
  // Any item may come last, where many programs expect their target.
  return items.map((item) => (size === 1 ? [oneWord(item)] : [...items, item]));
}

const DELIMITERS: Readonly<Record<string, RegExp>> = { "\\n": /\n/, "\\0": /\0/, "\\t": /\t/ };

const xargs = (): Program =>
  program({
    inert: `-r --no-run-if-empty -t --verbose -p --interactive -o --open-tty -x --exit --show-limits -P= --max-procs=
      -s= --max-chars= -E= -e=? --eof=? -R= -S= --process-slot-var=`,
    options: {
      "-0 --null": flag,
      "-a --arg-file=": text,
      "-d --delimiter=": text,
      "-I -J=": text,
      "-i --replace=?": text,
      "-n --max-args=": text,
      "-L=": text,
      "-l --max-lines=?": text,
    },
    stopAfter: 1,
    refine(args, call) {
      const named = args.value("-I") ?? args.value("-i");
      const mark = named && (textOf(named) === "" ? "{}" : textOf(named));
      const delimiter = args.has("-0") ? "\\0" : textOf(args.value("-d"));
      if ((named && !mark) || (args.has("-d") && !delimiter)) {
        call.act("unreadable", "how xargs splits its input is known only at run time");
      }
      const blanks = mark ? /^[ \t]+/ : /[ \t]+/;
      const separator = delimiter
        ? (DELIMITERS[delimiter] ?? new RegExp(`[${delimiter.replace(/\W/g, "\\$&")}]`))
        : blanks;
      const items = itemsOf(listIn(args.value("-a"), call), separator, !delimiter);
      const command = args.operands;
      if (command.length === 0) {
        call.print(linesStream([joinWith(items, " ")]));
        return;
      }
      const size = args.has("-L", "-l") ? 0 : args.has("-n") ? Number(textOf(args.value("-n"))) : undefined;
      const commands = mark
        ? items.map((item) => command.map((word) => fillIn(word, literalMark(mark), () => oneWord(item))))
        : (size === undefined ? [items.map(asBatch)] : inBatches(items, size)).map((batch) => [...command, ...batch]);
      // Without `-r`, the command runs once even if there is no input.
      for (const argv of commands.length > 0 ? commands : [command]) call.run(argv, { detached: true, stdin: SILENCE });
    },
  });

const isSeparator = (word: Value): boolean => /^::::?\+?$/.test(textOf(word) ?? "");

/** GNU parallel joins its command into one line of shell code, and quotes each item that it puts in. */
function runParallel(command: readonly Value[], item: Value, marks: RegExp, call: Call): void {
  const line = joinWith(command, " ");
  // Variables, since a pattern among positional parameters may be any number of them.
  const env: Record<string, Value> = {};
  const quote = (mark: string) => {
    const name = `parallel_item_${Object.keys(env).length}`;
    env[name] = pathPart(mark, item);
    return known(`"\${${name}}"`);
  };
  const code = fillIn(line, marks, quote);
  if (/\{(?:=|\d)/.test(display(line))) call.act("unreadable", "parallel fills in placeholders that are not followed");
  const whole = Object.keys(env).length > 0 ? code : joinWith([code, quote("{}")], " ");
  call.shell(command.length > 0 ? whole : item, { env, detached: true, stdin: SILENCE });
}

const parallel = (): Program =>
  program({
    inert: `-0 --null -k --keep-order -u --ungroup -t --verbose -v -r --no-run-if-empty -X -m --bar --eta --progress --tag
      --line-buffer --lb --will-cite --no-notice --gnu --xargs -j= --jobs= -P= -n= -N= --halt= --timeout= --delay=
      --retries= --load=`,
    options: { "-a --arg-file=": text, "-I=": text, "--joblog=": write, "--results=": writeTree, "--dry-run": flag },
    stopAfter: 1,
    refine(args, call) {
      const end = args.operands.findIndex(isSeparator);
      const command = end < 0 ? args.operands : args.operands.slice(0, end);
      const items = end < 0 ? itemsOf(listIn(args.value("-a"), call), /\0/) : [];
      let inFiles = false;
      for (const word of args.operands.slice(command.length)) {
        if (isSeparator(word)) inFiles = display(word).startsWith("::::");
        else if (inFiles) load(word, call);
        if (!isSeparator(word)) items.push(inFiles ? UNKNOWN : word);
      }
      const mark = textOf(args.value("-I"));
      if (args.has("--dry-run")) return;
      for (const item of items) runParallel(command, oneWord(item), mark ? literalMark(mark) : PATH_MARKS, call);
    },
  });

export const batches: Family = { "xargs gxargs": xargs, parallel };
