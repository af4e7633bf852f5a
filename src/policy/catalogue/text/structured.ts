import {
  type Call,
  codeFile,
  display,
  dropPrefix,
  edit,
  excerpt,
  type Family,
  filterOf,
  flag,
  known,
  lineStream,
  linesStream,
  load,
  loose,
  NUMBER,
  only,
  PLAIN_TEXT,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  textOf,
  UNKNOWN,
  type Value,
  write,
} from "../core/index.ts";
import { reader } from "./input.ts";

const JQ_VALUES = "--arg== --argjson== --indent= -L=";
const JQ_OPTIONS = { "--slurpfile --rawfile --argfile==": flag, "--args --jsonargs": flag };

const reportFilter = (filter: Value, call: Call): void => call.interpret("jq", filter);

function reportFilterFile(path: Value, call: Call): void {
  // A file that is not a filter comes back in the error message.
  call.read(path);
  reportFilter(known(call.fileText(path) ?? ""), call);
}

/** A pipe binds least, so all that such a filter prints has gone through `length`. */
const endsInLength = (filter: string): boolean =>
  /(?:^|\|)\s{0,8}length(?: ?[-+] ?\d+)?$/.test(filter.trim()) && !/#|\b(?:def|import|include)\b/.test(filter);

const PICKS_ID = /^[\w.[\]| ]*\.(?:id|uuid|slug|token|\w+(?:_id|Id|ID|_token|Token))(?: \/\/ empty)?$/;

const LISTS_KEYS = /^(?:\.[\w.]* ?\| ?)?keys(?:_unsorted)?(?:\[\]| ?\| ?\.\[\])?$/;

const jq = (): Program =>
  loose({
    inert: JQ_VALUES,
    options: { ...JQ_OPTIONS, "-f --from-file": flag },
    refine(args, call) {
      const [filter] = args.operands;
      if (filter) (args.has("-f") ? reportFilterFile : reportFilter)(filter, call);
      if (!args.has("-f") && endsInLength(textOf(filter) ?? "")) call.print(linesStream([NUMBER]));
      else if (!args.has("-f") && LISTS_KEYS.test(textOf(filter) ?? "")) call.print(excerpt("keys"));
      // A server on this machine is the project's own, and its ids are no options.
      else if (args.operands.length === 1 && call.stdin.origin?.loopback && PICKS_ID.test(textOf(filter) ?? ""))
        call.print(lineStream(PLAIN_TEXT));
      else if (filter && args.operands.length === 1 && args.given.length === 0) filterOf(call.stdin)?.(filter, call);
      for (const { second } of args.given) if (second) read(second, call);
      const textFrom = args.given.find(({ names }) => names.includes("--args"))?.position;
      for (const file of args.operands.slice(1, textFrom)) read(file, call);
    },
  });

/** Two programs go by this name: one in Go with its own language, and a wrapper of jq in Python. */
const yq = (): Program =>
  program({
    help: "-h -V",
    inert: `${JQ_VALUES} -0 -c -C -e -j -M -n -N -P -r -S -t -v -x -y -Y --colors --no-colors --color --no-color --exit-status --null-input
      --no-doc --prettyPrint --unwrapScalar=? --verbose --nul-output --raw-output --compact-output --sort-keys --slurp
      --tojson --yaml-output --yaml-roundtrip --xml-output --toml-output --header-preprocess=? --xml-* --csv-* --lua-*
      --properties-* -I= -o= --output-format= -p= --input-format= -f= --front-matter= -w= --width=`,
    options: {
      "-i --inplace --in-place": flag,
      "--from-file=": reportFilterFile,
      "--expression=": reportFilter,
      "-s --split-exp=": (name, call) => {
        // To the Python one, `-s .` is slurp and the filter.
        if (textOf(name) !== ".") call.write(UNKNOWN);
      },
    },
    refine(args, call) {
      const operands = [...args.operands];
      if (/^(?:e|eval|ea|eval-all)$/.test(textOf(operands[0]) ?? "")) operands.shift();
      const [first] = operands;
      const isFile = (word: Value): boolean =>
        (call.exists(word) && !call.isDirectory(word)) || /^[^.\s][^\s]*\.(?:ya?ml|json)$/.test(display(word));
      if (first && !args.has("--from-file", "--expression") && !isFile(first)) {
        operands.shift();
        reportFilter(first, call);
      }
      for (const file of operands) (args.has("-i") ? edit : read)(file, call);
    },
  });

const fileOrUrl: Role = (operand, call) => {
  if (/^(?:https?|ftp):\/\//.test(display(operand))) call.request(operand);
  else read(operand, call);
};

const xmllint = (): Program => ({
  singleDash: true,
  inert: `-format -noout -noblanks -noent -nonet -nocdata -nowarning -nsclean -valid -postvalid -loaddtd -dtdattr
      -dropdtd -html -xmlout -htmlout -recover -huge -c14n -c14n11 -exc-c14n -xinclude -stream -sax -debug -quiet
      -timing -nocatalogs -catalogs -xpath= -pattern= -encode= -pretty= -path= -maxmem=`,
  options: {
    "-o -output=": write,
    "-schema -relaxng -schematron -dtdvalid=": load,
    "-shell": (call) => call.act("unreadable", "xmllint takes commands, which can write files, from its input"),
  },
  operands: [fileOrUrl],
});

const mlr = (): Program =>
  loose({
    options: {
      "-I": flag,
      "--from=": flag,
      "--load=": codeFile,
      "--cpuprofile=": write,
      "-f": flag,
      "--prepipe --prepipex=": (command, call) => call.shell(command),
    },
    refine(args, call) {
      // Verbs and their arguments stand before the files, so the files are the last words that look like paths.
      const isPath = (word: Value): boolean =>
        word.kind !== "known" || call.exists(word) || /^[\w./-]+\.[a-z]+$/.test(word.text);
      const firstFile = args.operands.findLastIndex((word) => !isPath(word)) + 1;
      const chain = args.operands.slice(0, firstFile).map(display).join(" ");
      if (/\b(?:system|exec|tee|split|ENV)\b|\b(?:emit\w?|print\w?|dump)\b.{0,200}[>|]/s.test(chain)) {
        call.act("unreadable", "mlr is told to write files, run commands or use the environment");
      }
      for (const { names, position } of args.given) {
        // `put -f` and `filter -f` take their code from a file.
        const [verb, script] = [args.operands[position - 1], args.operands[position]];
        if (names.includes("-f") && script && /^(?:put|filter)$/.test(textOf(verb) ?? "")) codeFile(script, call);
      }
      for (const file of [...args.values("--from"), ...args.operands.slice(firstFile)])
        (args.has("-I") ? edit : read)(file, call);
    },
  });

/** `key=@file`, `key=%file`, `key=:file` and `key:=file` take the value from a file. */
const joMember: Role = (member, call) => {
  const start = /^(?:[^=]*(?:=[@%:]|:=)|[@%:])/.exec(prefixOf(member))?.[0];
  if (start) read(dropPrefix(member, start.length), call);
};

function dc(argv: readonly Value[], call: Call): void {
  // `!` runs a shell command unless a comparison follows it.
  const fromArguments = argv.some((word) => /^-e|^--expression/.test(display(word)));
  const sources = fromArguments ? argv : argv.map((path) => ({ kind: "file" as const, path: call.absolute(path) }));
  for (const source of sources.length > 0 ? sources : [call.stdin]) {
    if (/!(?![<>=])/.test(call.code(source) ?? "")) call.act("unreadable", "dc is told to run a shell command");
  }
}

export const structured: Family = {
  "jq gojq": jq,
  "yq xq tomlq": yq,
  xmllint: xmllint,
  xsltproc: () => ({
    singleDash: true,
    inert:
      "-nonet -novalid -noout -nowrite -nomkdir -xinclude -html -v -verbose -param== -stringparam== -path= -encoding=",
    options: { "-o -output=": write },
    operands: [fileOrUrl],
  }),
  gron: () => loose({ operands: [fileOrUrl] }),
  "mlr miller": mlr,
  csvsort: () => reader("-c= --columns= -d= --delimiter= -e= --encoding= -q= -K="),
  "csvlook csvcut csvgrep csvstat csvjoin csvjson csvstack csvformat": () =>
    reader("-c= --columns= -C= -d= --delimiter= -D= -e= --encoding= -m= --match= -r= --regex= -q= -K= --max-rows="),
  "json_pp envsubst": () => only(),
  jo: () => ({
    inert: "-a -B -D -e -n -p -s -b -v -V -d=",
    options: { "-f=": read, "-o=": write },
    operands: [joMember],
  }),
  bc: () => reader("-e= --expression="),
  dc: () => ({ parse: dc }),
};
