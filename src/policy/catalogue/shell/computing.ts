import {
  basename,
  type Call,
  concat,
  DIGITS,
  dirname,
  escapeGlob,
  type Family,
  flag,
  generated,
  installedProgram,
  isNumeric,
  isOneOf,
  joinPath,
  known,
  lineStream,
  linesStream,
  loose,
  mapPath,
  NUMBER,
  only,
  type Program,
  prefixOf,
  program,
  read,
  SILENCE,
  shapeOf,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";

function printEach(values: readonly Value[], call: Call): void {
  const [first] = values;
  call.print(first && values.length === 1 ? lineStream(first) : linesStream(values));
}

function withoutSuffix(name: Value, suffix: Value | undefined): Value {
  const ending = suffix ? textOf(suffix) : "";
  if (ending === undefined) return generated("?*");
  const written = name.kind === "glob" ? escapeGlob(ending) : ending;
  return mapPath(name, (whole) =>
    whole !== written && whole.endsWith(written) ? whole.slice(0, whole.length - written.length) : whole,
  );
}

const MAX_TEMP_NAMES = 16;

/** The name made from a template. Each further temp file gets one more letter, so that they are told apart. */
function randomName(template: Value, extraLetters: number): Value {
  if (template.kind !== "known") return template;
  // The BSD version adds the random part itself.
  const letters = (marks: string) => "?".repeat((marks.length || 8) + extraLetters);
  return generated(escapeGlob(template.text).replace(/X{3,}(?=[^X/]*$)|$/, letters));
}

const mktemp = (): Program =>
  program({
    inert: "-q --quiet",
    options: {
      "-d --directory": flag,
      "-u --dry-run": flag,
      "-t": flag,
      "-p=": text,
      "--tmpdir=?": text,
      "--suffix=": text,
    },
    refine(args, call) {
      const [template] = args.operands;
      const named = args.value("-p") ?? args.value("--tmpdir");
      const inTemp = !template || args.has("-t", "-p", "--tmpdir");
      // With GNU's `-t`, `$TMPDIR` wins over the folder that is named.
      const prefersTemp =
        args.has("-t") && call.platform !== "darwin" && textOf(call.variable("TMPDIR") ?? known("")) !== "";
      const folder = named && textOf(named) !== "" && !prefersTemp ? named : call.temp();
      const pathWith = (extraLetters: number) => {
        const name = randomName(template ?? known("tmp.XXXXXXXXXX"), extraLetters);
        return concat(inTemp ? joinPath(folder, name) : name, args.value("--suffix") ?? "");
      };
      let extraLetters = 0;
      while (extraLetters < MAX_TEMP_NAMES && call.exists(pathWith(extraLetters))) extraLetters++;
      const path = pathWith(extraLetters);
      if (args.has("-d") && !args.has("-u")) call.makeDirectory(path);
      else if (!args.has("-u")) call.write(path, { mode: "create" });
      call.print(lineStream(path));
    },
  });

/** What a date format can print. Only `%D`, `%x` and `%c` bring slashes of their own. */
function datePattern(format: string): Value | undefined {
  if (/%[-_0^#:]*[Dxcnt]/.test(format)) return undefined;
  const pieces = format.replaceAll("%F", "%Y-%m-%d").split(/((?:%[-_0^#:\d]{0,4}[A-Za-z])+)/);
  const patterns = pieces.map((piece, index) =>
    index % 2 === 0 ? escapeGlob(piece) : /^(?:%-?\d?[sNYymdHIMSjuwUVW])+$/.test(piece) ? DIGITS : "?*",
  );
  return generated(patterns.join(""));
}

const date = (): Program =>
  loose({
    inert: "-d= --date= -r= --reference= -I=? --iso-8601=? --rfc-3339= -v= -z=",
    options: { "-s --set=": flag, "-j": flag, "-f --file=": text },
    refine(args, call) {
      const format = args.operands.find((operand) => prefixOf(operand).startsWith("+"));
      const setsClock = !args.has("-j") && args.operands.some((operand) => /^\d[\d.]+$/.test(shapeOf(operand) ?? ""));
      if (args.has("-s") || setsClock) call.act("change-machine", "the clock");
      // Each line that is no date comes back in an error message.
      if (!args.has("-j")) for (const file of args.values("-f")) read(file, call);
      const written = format ? textOf(format)?.slice(1) : "%a";
      const printed = written === undefined ? undefined : datePattern(written);
      if (printed) call.print(lineStream(printed));
    },
  });

/** Whether no folder of `PATH` has it yet. An earlier step may still install it. */
function isMissing(name: string, call: Call): boolean {
  const folders = call.platform === "win32" ? undefined : textOf(call.variable("PATH"))?.split(":");
  return folders !== undefined && call.isDirectory("/") && !folders.some((folder) => call.exists(`${folder}/${name}`));
}

/** What `which` and `command -v` print for one name. */
function printLocation([word, other]: readonly Value[], call: Call): void {
  if (!word || other) return;
  const name = textOf(word) ?? "";
  // `command -v` gives these back as bare names, and as builtins they can change the shell.
  const isProgram = /^\w[\w.+-]*$/.test(name) && !isOneOf(name, "command printf test jobs");
  const location = isProgram ? installedProgram(name) : UNKNOWN;
  call.print(isProgram && isMissing(name, call) ? linesStream([location]) : lineStream(location));
}

export const computing: Family = {
  pwd: () => only((call) => call.print(lineStream(call.cwd))),
  "dirname gdirname": () => loose({ refine: ({ operands }, call) => printEach(operands.map(dirname), call) }),
  "basename gbasename": () =>
    loose({
      options: { "-a --multiple": flag, "-s --suffix=": text },
      refine(args, call) {
        const many = args.has("-a", "-s");
        const suffix = many ? args.value("-s") : args.operands[1];
        const paths = many ? args.operands : args.operands.slice(0, 1);
        printEach(
          paths.map((path) => withoutSuffix(basename(path), suffix)),
          call,
        );
      },
    }),
  "realpath grealpath": () =>
    loose({
      options: { "--relative-to --relative-base=": text },
      refine(args, call) {
        if (!args.has("--relative-to"))
          printEach(
            args.operands.map((path) => call.realPath(path)),
            call,
          );
      },
    }),
  "mktemp gmktemp": mktemp,
  "date gdate": date,
  "seq gseq jot": () => ({
    parse(argv, call) {
      const counts = argv.every((word) => /^(?:\d+|-w)$/.test(shapeOf(word) ?? ""));
      if (counts) call.print(linesStream([NUMBER]));
    },
  }),
  expr: () => ({
    parse(argv, call) {
      const computes = argv.every((word) => isNumeric(word) || /^[-+*/%()]$/.test(textOf(word) ?? ""));
      if (computes) call.print(lineStream(NUMBER));
    },
  }),
  "uuidgen mcookie": () => only((call) => call.print(lineStream(generated("?".repeat(36))))),
  "sleep usleep true false test [": () => ({ parse: (_argv, call) => call.print(SILENCE) }),
  which: () => ({ parse: printLocation }),
  "whereis type where": () => only(),
};
