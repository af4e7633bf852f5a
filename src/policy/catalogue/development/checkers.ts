import { chdir, type Family, helper, load, type Program, read, text } from "../core/index.ts";
import { builder, formatter, linter, printer, testRunner, withUsualSubcommand } from "../toolchain/index.ts";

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
  const run = testRunner({
    singleDash: true,
    inert:
      "-r -p -v -vv -race -cover -trace -fail-fast -keep-going -randomize-all -procs= -focus= -skip= -label-filter= -timeout= -tags=",
    prints: "-dry-run",
    outputs: "-coverprofile= -json-report= -junit-report=",
    outputFolders: "-output-dir=",
  });
  return withUsualSubcommand(
    { subcommands: { run, "watch build bootstrap generate unfocus": "run", "version labels outline": "inspect" } },
    run,
  );
};

const gitleaks = (): Program => ({
  subcommands: {
    "detect protect git dir stdin": linter({
      inert:
        "-v --verbose --redact=? --no-banner --no-color --no-git --staged --pre-commit --log-opts= -f= --report-format= -c= --config=",
      lenient: "--exit-code=",
      outputs: "-r= --report-path=",
      options: { "-s --source=": read },
    }),
    version: "inspect",
  },
});

export const checkers: Family = {
  gopls,
  ginkgo,
  "nilaway gocognit dupl": () => linter({ singleDash: true, operand: text, inert: "-test -over= -top= -t=" }),
  benchstat: () => printer({ singleDash: true, inert: "-col= -row= -table= -filter= -format= -ignore=" }),
  gitleaks,
  zizmor: () =>
    linter({
      inert: "-p -o -q --pedantic --persona= --offline --format= --min-severity= --min-confidence= --no-progress",
      fixes: "--fix=?",
      lenient: "--no-exit-codes",
    }),
  lychee: () =>
    linter({
      operand: text,
      inert:
        "-n -v -a= -f= --no-progress --offline --accept= --format= --exclude= --exclude-path= --root-dir= --include-fragments",
      outputs: "-o= --output= --cookie-jar=",
      options: { "-p --preprocess=": helper },
    }),
  rumdl: () => checkOrFormat("fmt", "-d= -e= -c= -q --disable= --enable= --config= --exclude= --quiet"),
  "tombi sqruff": () => checkOrFormat("format fmt fix"),
  mdformat: () => formatter({ inert: "--number --wrap= --end-of-line= --exclude=", checks: "--check" }),
  "nixfmt alejandra": () => formatter({ inert: "-q --quiet -w= --width=", checks: "-c --check" }),
  "gersemi cmake-format": () => printer({ checks: "--check", fixes: "-i --in-place", outputs: "-o= --outfile-path=" }),
  treefmt: () =>
    formatter({ inert: "--ci --fail-on-change --no-cache -f= --formatters=", options: { "-C --working-dir=": chdir } }),
  csharpier: () => ({ subcommands: { check: linter(), format: formatter({ prints: "--write-stdout" }) } }),
  ktfmt: () =>
    formatter({
      inert: "--kotlinlang-style --google-style --meta-style --set-exit-if-changed",
      previews: "-n --dry-run",
    }),
  detekt: () =>
    linter({ inert: "-i= --input= -c= --config= --build-upon-default-config --all-rules", fixes: "--auto-correct" }),
  djlint: () => linter({ inert: "--check --lint --profile= -e= --extension= --quiet", fixes: "--reformat" }),
  "check-jsonschema": () => linter({ inert: "--schemafile= --builtin-schema= --check-metaschema -v" }),
  "editorconfig-checker dotenv-linter deadnix statix squawk pydoclint": () =>
    linter({ operand: load, fixes: "--fix --edit" }),
  "pip-licenses": () =>
    printer({ inert: "-f= --format= --order= --from= --with-* --summary", outputs: "--output-file=" }),
  "erb_lint erblint haml-lint slim-lint": () =>
    linter({ inert: "--lint-all --format= --config=", fixes: "-a -A --autocorrect --auto-correct" }),
  "bundler-audit bundle-audit": () => linter({ operand: text, runs: "-u --update", outputs: "-o= --output=" }),
  steep: () => ({ subcommands: { "check validate": linter(), "stats version": "inspect" } }),
  "parallel_rspec parallel_test": () =>
    testRunner({
      inert: "-n= -t= --type= --group-by= --serialize-stdout",
      options: { "-e --exec=": (code, call) => call.shell(code) },
    }),
  "cargo-nextest": () => ({ parse: (argv, call) => call.run(["cargo", ...argv]) }),
  bacon: () => builder({ inert: "--headless -j= --job=", options: { "--project=": chdir } }),
  "cz commitizen": () => ({
    commands: {
      "check|info|ls|example|schema": "inspect",
      "changelog|ch": builder({ outputs: "--file-name=" }),
      "bump|commit|c": "run",
    },
  }),
};
