import { unescapeAwk } from "../../../parser/awk/tokens.ts";
import {
  type Call,
  codeFile,
  concat,
  excerpt,
  type Family,
  flag,
  joinWith,
  known,
  type Program,
  program,
  type Role,
  read,
  splitAt,
  textOf,
  UNKNOWN_STREAM,
  type Value,
} from "../core/index.ts";
import { readsOnlyStdin } from "./input.ts";
import { withScriptFile } from "./script-file.ts";

/** Libraries that come with gawk and only compute. */
const PURE_LIBRARIES = ["join", "ord", "ordchr", "round", "assert", "ctime", "time", "strtonum", "shellquote"];

function settingOf(word: Value): readonly [string, Value] | undefined {
  const [name, value] = splitAt(word, "=") ?? [];
  if (!value || !/^[A-Za-z_][\w:]*$/.test(name ?? "")) return undefined;
  return [name ?? "", value.kind === "known" ? { ...value, text: unescapeAwk(value.text) } : value];
}

const writesTo =
  (fallback: string): Role =>
  (path, call) => {
    if (textOf(path) !== "-") call.write(textOf(path) === "" ? fallback : path);
  };

const PRINTS_FIRST_FIELD = /^(?:!?\/[^/]*\/|NF(?: ?> ?\d)?|&&|\s)*\{\s*print \$1(?: ?"[^"]*")?;?\s*\}\s*$/;

const awk = (): Program =>
  program({
    stopAfter: 1,
    help: "-V -version",
    inert: `-b -c -k -M -n -N -O -P -r -s -S -t -L=? --characters-as-bytes --traditional --csv --bignum --posix
      --non-decimal-data --use-lc-numeric --optimize --no-optimize --re-interval --sandbox --lint=? --lint-old`,
    options: {
      "-F --field-separator=": flag,
      "-v --assign=": flag,
      "-e --source=": flag,
      "-f -E --file --exec=": flag,
      "-i -l --include --load=": flag,
      "-W=": (word, call) => {
        if (!/^(?:v|version|interactive|posix|usage|help)$/.test(textOf(word) ?? ""))
          call.act("unknown-option", "awk -W");
      },
      "-o --pretty-print -p --profile=?": writesTo("awkprof.out"),
      "-d --dump-variables=?": writesTo("awkvars.out"),
    },
    refine(args, call) {
      const operands = [...args.operands];
      const pieces = args.has("-e", "-f") ? args.values("-e") : operands.splice(0, 1);
      const files = operands.filter((operand) => !settingOf(operand));
      const settings = [...args.values("-v"), ...operands].map(settingOf).filter((setting) => setting !== undefined);
      const inputs = [...files];
      let inPlace = false;
      const include = (library: Value, caller: Call): void => {
        const name = textOf(library)?.replace(/\.awk$/, "") ?? "";
        if (/^(?:\/usr\/share\/awk\/)?inplace$/.test(name)) inPlace = true;
        else if (!PURE_LIBRARIES.includes(name)) codeFile(library, caller);
      };
      const report = (code: string, caller: Call) =>
        caller.interpret("awk", code, {
          settings,
          records: readsOnlyStdin(files) ? call.stdin : UNKNOWN_STREAM,
          separator: args.value("-F"),
          include: (name) => include(known(name), caller),
          input: (path) => inputs.push(path),
        });

      for (const library of args.values("-i")) include(library, call);
      for (const path of args.values("-f")) withScriptFile(path, call, report);
      const code = call.code(joinWith(pieces, "\n"));
      const output = code === undefined ? undefined : report(code, call);

      const suffix = settings.findLast(([name]) => name === "inplace::suffix" || name === "INPLACE_SUFFIX")?.[1];
      for (const file of inputs) {
        if (inPlace && suffix) call.copy(file, concat(file, suffix));
        if (inPlace) call.write(file, { mode: "edit" });
        else read(file, call);
      }
      if (args.has("-f") || settings.some(([name]) => /^O?[FR]S$/.test(name))) return;
      if (textOf(args.value("-F")) === "=" && PRINTS_FIRST_FIELD.test(code ?? "")) call.print(excerpt("names", output));
      else if (output) call.print(output);
    },
  });

export const awks: Family = { "awk gawk mawk nawk goawk original-awk": awk };
