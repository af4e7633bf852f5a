import {
  chdir,
  type Family,
  flag,
  helper,
  isOneOf,
  load,
  onTempFile,
  type Program,
  read,
  shellLine,
  splitAt,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  checkCache,
  formatter,
  linter,
  printer,
  type ToolSpec,
  testRunner,
  upkeep,
  withUsualSubcommand,
} from "../toolchain/index.ts";

/** `TOOL check` and `TOOL format`. */
const checkOrFormat = (format: string, inert = ""): Program => ({
  subcommands: {
    "check lint": linter({ inert, fixes: "--fix" }),
    [format]: formatter({ inert, checks: "--check", previews: "--diff" }),
  },
});

const gopls = (): Program => ({
  singleDash: true,
  inert: "-v -vv",
  subcommands: {
    "version help definition references implementation symbols workspace_symbol call_hierarchy signature highlight stats":
      "inspect",
    // It exits with zero whatever it finds.
    check: linter({ singleDash: true, inert: "-severity=", mode: () => "preview" }),
    "format imports": printer({ singleDash: true, inert: "-d -diff -l -list", fixes: "-w -write" }),
  },
});

const ginkgo = (): Program => {
  const options: ToolSpec = {
    singleDash: true,
    inert:
      "-r -p -v -vv -race -cover -trace -fail-fast -keep-going -randomize-all -procs= -focus= -skip= -label-filter= -timeout= -tags=",
    outputs: `-o= -coverprofile= -json-report= -gojson-report= -junit-report= -teamcity-report= -execution-trace=
      -cpuprofile= -memprofile= -blockprofile= -mutexprofile= -reportFile=`,
    outputFolders: "-output-dir= -outputdir= -pkgdir=",
    options: { "-after-run-hook=": shellLine, "-toolexec=": onTempFile },
  };
  const run = testRunner({ ...options, prints: "-dry-run" });
  return withUsualSubcommand(
    {
      subcommands: {
        run,
        "watch build": builder(options),
        "bootstrap generate unfocus": "run",
        "version labels outline": "inspect",
      },
    },
    run,
  );
};

const gitleaks = (): Program => ({
  subcommands: {
    "detect protect git dir stdin": linter({
      inert:
        "-b= --baseline-path= -l= --log-level= --no-banner --no-color --no-git --staged --pre-commit --log-opts= -f= --report-format= -c= --config=",
      lenient: "--exit-code=",
      outputs: "-r= --report-path=",
      options: { "-s --source=": read, "-v --verbose": flag, "--redact=?": flag },
      mode(args, call) {
        // It then prints each secret that it finds.
        if (args.has("-v") && !args.has("--redact")) call.act("show-secrets");
        return undefined;
      },
    }),
    version: {},
  },
});

const detekt = (): Program =>
  linter({
    singleDash: true,
    inert: "-i= -input= -c= -config= -build-upon-default-config -all-rules -parallel",
    fixes: "-ac -auto-correct",
    runs: "-cb -create-baseline -gc -generate-config",
    loads: "-p= -plugins=",
    options: {
      "-b -baseline=": upkeep,
      "-r -report=": (report, call) => write(splitAt(report, ":")?.[1] ?? report, call),
    },
  });

function dotenvLinter(): Program {
  const check = linter({ operand: load });
  const fix = formatter({ inert: "--no-backup", prints: "--dry-run", options: { "--dry-run": "show-secrets" } });
  return withUsualSubcommand({ subcommands: { "check diff": check, fix } }, check);
}

export const checkers: Family = {
  gopls,
  ginkgo,
  "nilaway gocognit dupl": () =>
    linter({
      singleDash: true,
      operand: text,
      inert: "-test -over= -top= -t= -include-errors-in-files= -exclude-errors-in-files=",
      outputs: "-cpuprofile= -memprofile= -trace=",
    }),
  benchstat: () => printer({ singleDash: true, inert: "-col= -row= -table= -filter= -format= -ignore=" }),
  gitleaks,
  zizmor: () =>
    linter({
      inert: "-p -o -q --pedantic --persona= --offline --format= --min-severity= --min-confidence= --no-progress",
      fixes: "--fix=?",
      lenient: "--no-exit-codes",
      options: { "--cache-dir=": checkCache },
    }),
  lychee: () =>
    linter({
      operand: text,
      inert:
        "-n -v -a= -f= --no-progress --offline --accept= --format= --exclude= --exclude-path= --root-dir= --include-fragments",
      outputs: "-o= --output= --cookie-jar=",
      options: { "-p --preprocess=": helper },
    }),
  rumdl: () =>
    checkOrFormat(
      "fmt",
      "-d= -e= -c= -q --disable= --enable= --config= --exclude= --include= --output-format= --quiet --silent --verbose",
    ),
  "tombi sqruff": () => checkOrFormat("format fmt fix"),
  mdformat: () => formatter({ inert: "--number --wrap= --end-of-line= --exclude=", checks: "--check" }),
  "nixfmt alejandra": () =>
    formatter({ inert: "-q --quiet -w= --width= -e= --exclude= -t= --threads=", checks: "-c --check" }),
  "gersemi cmake-format": () => printer({ checks: "--check", fixes: "-i --in-place", outputs: "-o= --outfile-path=" }),
  treefmt: () =>
    formatter({
      inert: "--ci --fail-on-change --no-cache -f= --formatters=",
      loads: "--config-file=",
      outputs: "--cpu-profile=",
      options: { "-C --working-dir=": chdir, "--tree-root=": writeTree },
    }),
  csharpier: () => {
    const inert = "--config-path= --ignore-path= --log-format= --log-level= --include-generated --no-*";
    const check = linter({ inert, lenient: "--unformatted-as-warnings --syntax-errors-as-warnings" });
    return { subcommands: { check, format: formatter({ inert, prints: "--write-stdout --skip-write" }) } };
  },
  ktfmt: () =>
    formatter({
      inert: "--kotlinlang-style --google-style --meta-style --set-exit-if-changed",
      previews: "-n --dry-run",
    }),
  detekt,
  djlint: () => linter({ inert: "--check --lint --profile= -e= --extension= --quiet", fixes: "--reformat" }),
  "check-jsonschema": () => linter({ inert: "--schemafile= --builtin-schema= --check-metaschema -v" }),
  "editorconfig-checker pydoclint": () => linter({ operand: load, fixes: "--fix" }),
  "dotenv-linter": dotenvLinter,
  deadnix: () =>
    linter({
      inert: "-l -L -q -h -o= --no-* --quiet --hidden --output-format=",
      fixes: "-e --edit",
      options: { "-f --fail": flag },
      mode: (args) => (args.has("-f") ? "check" : "preview"),
    }),
  statix: () => ({
    subcommands: {
      check: linter({ inert: "-i= -o= -u --ignore= --format= --config=" }),
      fix: formatter({ inert: "-i= -u --ignore= --config=", previews: "-d --dry-run" }),
      "list dump": "inspect",
    },
  }),
  squawk: () =>
    linter({
      inert: "-c= -e= --config= --exclude= --exclude-path= --pg-version= --reporter= --assume-in-transaction",
      // The subcommand may follow the paths.
      operand: (word, call) => (isOneOf(word, "upload-to-github") ? call.act("change-remote") : read(word, call)),
    }),
  "pip-licenses": () =>
    printer({ inert: "-f= --format= --order= --from= --with-* --summary", outputs: "--output-file=" }),
  "erb_lint erblint haml-lint slim-lint": () =>
    linter({
      inert: "--lint-all --format= --config= --cache --clear-cache",
      fixes: "-a -A --autocorrect --auto-correct",
      options: { "--cache-dir=": checkCache },
    }),
  "bundler-audit bundle-audit": () =>
    linter({
      operand: text,
      inert: "-q -v -i= -F= --quiet --verbose --ignore= --format=",
      runs: "-u --update",
      outputs: "-o= --output=",
    }),
  steep: () => strict("", { subcommands: { "check validate": linter(), "stats version": "inspect" } }),
  "parallel_rspec parallel_test": () =>
    testRunner({
      inert: "-n= -t= -p= --type= --pattern= --exclude-pattern= --only-group= --group-by= --serialize-stdout",
      options: { "-e --exec=": (code, call) => call.shell(code) },
    }),
  "cargo-nextest": () => ({ parse: (argv, call) => call.run(["cargo", ...argv]) }),
  bacon: () => builder({ inert: "--headless -j= --job=", options: { "--project=": chdir } }),
  "cz commitizen": () => ({
    commands: {
      "check|info|ls|example|schema": "inspect",
      "changelog|ch|bump|commit|c": builder({ outputs: "--file-name= --write-message-to-file=" }),
    },
  }),
};
