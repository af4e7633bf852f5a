import { isName, isSymbol, type Token, unescapeAwk } from "../../../parser/awk/tokens.ts";
import { type AwkContext, reportAwk } from "../../languages/filters/awk.ts";
import {
  type Call,
  codeFile,
  concat,
  type Family,
  fieldStream,
  flag,
  joinWith,
  known,
  linesStream,
  NUMBER,
  type Program,
  program,
  type Role,
  read,
  type Stream,
  someLinesOf,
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

/** What a program of one rule prints: whole lines, one field or line numbers. */
function outputOf(tokens: readonly Token[], input: Stream, separator: Value | undefined): Stream {
  const brace = tokens.findIndex((token) => isSymbol(token, "{"));
  const pattern = brace < 0 ? tokens : tokens.slice(0, brace);
  if (pattern.some((token) => isSymbol(token, "=", ";") || isName(token, "sub", "gsub", "getline", "system"))) {
    return UNKNOWN_STREAM;
  }
  const words = tokens.slice(pattern.length).filter((token) => !isSymbol(token, ";") && !isName(token, "exit"));
  const action = words.map((token) => (token.kind === "string" ? '""' : token.text)).join(" ");
  if (["", "{ print }", "{ print $ 0 }"].includes(action)) return someLinesOf(input);
  if (/^\{ print (?:NR|FNR|NF) \}$/.test(action)) return linesStream([NUMBER]);
  const position = /^\{ print \$ (\d+) \}$/.exec(action)?.[1];
  const character = textOf(separator);
  if (!position || (separator && character?.length !== 1)) return UNKNOWN_STREAM;
  return fieldStream(input, character === " " ? undefined : character, Number(position));
}

const writesTo =
  (fallback: string): Role =>
  (path, call) => {
    if (textOf(path) !== "-") call.write(textOf(path) === "" ? fallback : path);
  };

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
      const report = (code: string, caller: Call): readonly Token[] | undefined => {
        const context: AwkContext = {
          settings,
          include: (name) => include(known(name), caller),
          input: (path) => inputs.push(path),
        };
        return reportAwk(code, context, caller);
      };

      for (const library of args.values("-i")) include(library, call);
      for (const path of args.values("-f")) withScriptFile(path, call, report);
      const code = call.code(joinWith(pieces, "\n"));
      const tokens = code === undefined ? undefined : report(code, call);

      const suffix = settings.findLast(([name]) => name === "inplace::suffix" || name === "INPLACE_SUFFIX")?.[1];
      for (const file of inputs) {
        if (inPlace && suffix) call.copy(file, concat(file, suffix));
        if (inPlace) call.write(file, { mode: "edit" });
        else read(file, call);
      }
      if (!tokens || args.has("-f") || settings.some(([name]) => /^O?[FR]S$/.test(name))) return;
      call.print(outputOf(tokens, readsOnlyStdin(files) ? call.stdin : UNKNOWN_STREAM, args.value("-F")));
    },
  });

export const awks: Family = { "awk gawk mawk nawk goawk original-awk": awk };
