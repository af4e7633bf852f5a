import {
  type Call,
  excerpt,
  type Family,
  fieldStream,
  filterProgram,
  flag,
  leadingFields,
  linesStream,
  load,
  loose,
  NUMBER,
  only,
  type Program,
  partsOfLines,
  program,
  read,
  reordered,
  someLinesOf,
  textOf,
  textStream,
  UNKNOWN_STREAM,
  type Value,
  write,
} from "../core/index.ts";
import { listedPaths, reader, readsOnlyStdin } from "./input.ts";

/** The sort that comes with Windows names its output after `/o`. */
function reportWindowsOutput(operands: readonly Value[], call: Call): void {
  for (const [index, operand] of operands.entries()) {
    if (/^\/{1,2}o(?:utput)?$/i.test(textOf(operands[index - 1]) ?? "")) write(operand, call);
  }
}

const sort = (): Program =>
  program({
    inert: `-# -b -d -f -g -h -i -m -M -n -r -R -s -u -V -z --ignore-leading-blanks --dictionary-order --ignore-case
      --general-numeric-sort --ignore-nonprinting --month-sort --human-numeric-sort --numeric-sort --random-sort
      --reverse --version-sort --merge --stable --unique --zero-terminated -k= --key= -t=
      --field-separator= -S= --buffer-size= --batch-size= --parallel= --sort= -T= --temporary-directory=`,
    options: {
      "-c -C --check=?": flag,
      "--debug": flag,
      "-o --output=": write,
      "--compress-program=": filterProgram,
      "--random-source=": load,
      "--files0-from=": (list, call) => {
        for (const path of listedPaths(list, call)) call.read(path);
      },
    },
    refine(args, call) {
      const output = args.value("-o");
      if (call.platform === "win32") reportWindowsOutput(args.operands, call);
      // The old spelling of a key is `+1 -2`.
      const files = args.operands.filter((operand) => !/^\+\d/.test(textOf(operand) ?? ""));
      for (const file of files) {
        if (!output || textOf(file) === undefined || textOf(file) !== textOf(output)) read(file, call);
      }
      if (!output && readsOnlyStdin(files) && !args.has("--files0-from"))
        call.print((args.has("-c", "--debug") ? someLinesOf : reordered)(call.stdin));
    },
  });

const uniq = (): Program =>
  loose({
    inert: "-f= --skip-fields= -s= --skip-chars= -w= --check-chars=",
    options: { "-c --count": flag },
    operands: [read, write],
    refine(args, call) {
      if (args.operands.length === 0 && !args.has("-c")) call.print(someLinesOf(call.stdin));
    },
  });

const shuf = (): Program =>
  program({
    inert: "-n= --head-count= -r --repeat -z --zero-terminated",
    options: { "-o --output=": write, "--random-source=": load, "-e --echo": flag, "-i --input-range=": flag },
    refine(args, call) {
      if (args.has("-i")) call.print(linesStream([NUMBER]));
      else if (args.has("-e")) call.print(linesStream(args.operands));
      else if (readsOnlyStdin(args.operands)) call.print(someLinesOf(call.stdin));
      else for (const file of args.operands) read(file, call);
    },
  });

const HEX = "+([0-9a-f])";
/** The digits of the shortest checksum, xxhsum's. */
const SHORTEST_DIGEST = 16;

/** The first characters of a hash, or of a line that starts with a checksum. */
function startOfHash(line: Value, length: number): Value | undefined {
  const start = length <= SHORTEST_DIGEST ? (leadingFields(line, " ")[0] ?? line) : line;
  return start.kind === "glob" && start.pattern === HEX ? start : undefined;
}

const cut = (): Program =>
  loose({
    inert: "--output-delimiter=",
    options: {
      "-d --delimiter=": flag,
      "-f --fields=": flag,
      "-b -c --bytes --characters=": flag,
      "-w --complement -z --zero-terminated": flag,
    },
    operands: [read],
    refine(args, call) {
      const field = textOf(args.value("-f")) ?? "";
      const separator = args.has("-d") ? textOf(args.value("-d")) : "\t";
      if (args.has("--complement")) return;
      const input = readsOnlyStdin(args.operands) ? call.stdin : UNKNOWN_STREAM;
      const length = /^1?-([1-9]\d*)$/.exec(textOf(args.value("-c")) ?? "")?.[1];
      if (length) call.print(partsOfLines(input, (line) => startOfHash(line, Number(length))));
      else if (separator === "=" && field === "1") call.print(excerpt("names", fieldStream(input, "=", 1)));
      else if (separator && /^\d+$/.test(field)) call.print(fieldStream(input, separator, Number(field)));
    },
  });

const NEWLINE_OR_NUL = /^(?:\\n|\n|\\0{1,3})$/;

const tr = (): Program =>
  loose({
    options: { "-d --delete": flag, "-c -C --complement": flag },
    refine(args, call) {
      const sets = args.operands.map((operand) => textOf(operand) ?? "?");
      const { stdin } = call;
      const lines = someLinesOf(stdin);
      if (args.has("-c") && args.has("-d") && /^(?:0-9|\[:digit:\])(?:\\n)?$/.test(sets.join(" ")))
        return call.print(linesStream([NUMBER]));
      if (args.has("-c") || lines.kind !== "lines") return;
      const onlyNumbers = lines.lines.every((line) => line.kind === "glob" && line.pattern === NUMBER.pattern);
      const dropsBlanks = args.has("-d") && /^(?:\s|\\[nrt]|\[:(?:space|blank):\])+$/.test(sets[0] ?? "");
      const swapsLineEnds = sets.length === 2 && sets.every((set) => NEWLINE_OR_NUL.test(set));
      if (dropsBlanks && onlyNumbers)
        call.print(textStream({ ...NUMBER, origin: lines.lines.length === 1 ? lines.lines[0]?.origin : undefined }));
      else if (onlyNumbers && sets.length === 2 && NEWLINE_OR_NUL.test(sets[0] ?? "") && sets[1] === " ")
        call.print(lines);
      else if (swapsLineEnds && stdin.kind === "lines") call.print(lines);
    },
  });

export const sorting: Family = {
  "sort gsort": sort,
  "uniq guniq": uniq,
  "shuf gshuf": shuf,
  "cut gcut": cut,
  "tr gtr": tr,
  "tac gtac": () =>
    loose({
      options: { "-s --separator=": flag },
      operands: [read],
      refine(args, call) {
        if (readsOnlyStdin(args.operands) && !args.has("-s")) call.print(someLinesOf(call.stdin));
      },
    }),
  paste: () => reader("-d= --delimiters="),
  join: () => reader("-a= -e= -j= -o= -t= -v= -1= -2="),
  ptx: () =>
    program({
      inert: "-A -f -O -r -R -T -F= -g= -M= -S= -w= -W=",
      options: { "-G --traditional": flag, "-b -i -o=": load },
      refine(args, call) {
        for (const [index, file] of args.operands.entries()) (index === 1 && args.has("-G") ? write : read)(file, call);
      },
    }),
  "comm tsort": () => reader("--output-delimiter="),
  "numfmt factor datamash ts": () => only(),
};
