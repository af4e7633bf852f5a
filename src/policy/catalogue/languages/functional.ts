import {
  applyProgram,
  codeFile,
  type Family,
  flag,
  helper,
  isOneOf,
  known,
  loose,
  onTempFile,
  type Program,
  program,
  shellCode,
  shellLine,
  shellSetup,
  strict,
  text,
  textOf,
  type Value,
  wrapper,
  write,
  writeTree,
} from "../core/index.ts";
import {
  compiler,
  formatter,
  linter,
  oneTask,
  printer,
  runOneTask,
  runTasks,
  scaffold,
  type TaskTable,
  testRunner,
  unreadCode,
  unreadInterpreter,
  withDatabaseOf,
} from "../toolchain/index.ts";

const MIX_TASKS: TaskTable = [
  [/^(ecto\.(migrations|dump)|hex\.(info|outdated|search|audit))$/, "fetch"],
  [/^(ecto\.(?!gen\.)|ash\.(reset|setup|migrate|tear_down))/, "change-remote"],
  [/^((archive|escript)\.(un)?install|local\.|hex\.(user|config))/, "change-machine"],
  [/^deps\.(get|update|clean|unlock)$/, "install"],
  [/^(credo|dialyzer|sobelow)$/, "verify"],
  [/^(help|deps|deps\.tree|xref|phx\.routes|app\.tree)$/, "inspect"],
];

function mix(): Program {
  const task = program({
    help: "-v -h",
    subcommands: {
      test: testRunner({
        inert: `--only= --exclude= --include= --seed= --trace --failed --stale --max-failures= --max-cases= --timeout=
          --slowest= --warnings-as-errors --no-* --color`,
        runs: "--cover --listen-on-stdin",
      }),
      format: formatter({ checks: "--check-formatted", previews: "--dry-run" }),
      "new phx.new": scaffold("--app= --module= --database="),
      cmd: wrapper("--app="),
    },
    otherSubcommand: {
      parse(argv, call) {
        const tasks = withDatabaseOf(MIX_TASKS, call, call.variable("MIX_ENV"));
        runOneTask([[/^hex\.(publish|retire|owner)/, "change-remote"], ...tasks], argv, call);
      },
    },
    always: "run",
  });
  // `mix do a, b` and `mix do a + b` run several tasks.
  return {
    ...task,
    parse(argv, call, usual) {
      if (!isOneOf(argv[0], "do")) return usual(argv, call);
      const tasks: Value[][] = [[]];
      for (const word of argv.slice(1)) {
        const text = textOf(word);
        if (text !== "+" && text !== ",") tasks.at(-1)?.push(text?.endsWith(",") ? known(text.slice(0, -1)) : word);
        if (text === "+" || text?.endsWith(",")) tasks.push([]);
      }
      for (const words of tasks) usual(words, call);
    },
  };
}

const REBAR_TASKS: TaskTable = [
  [/^(eunit|ct|dialyzer|xref|proper)$/, "verify"],
  [/^(hex|publish)$/, "change-remote"],
  [/^(tree|deps|version|help|path)$/, "inspect"],
];

/** In `rebar3 as prod do compile, hex publish`, any word may be a task. */
const rebarSequence: Program = {
  parse(argv, call) {
    const words = argv.flatMap<Value>((word) => (word.kind === "known" ? word.text.split(",").map(known) : [word]));
    runTasks(
      REBAR_TASKS,
      words.filter((word) => !/^(?:-|$)/.test(textOf(word) ?? "?")),
      call,
    );
  },
};

const haskellProject = (): Program => ({
  inert: "-v=? --verbose --resolver= --stack-yaml= --system-ghc --no-terminal",
  subcommands: {
    "build run bench haddock clean configure sdist init new freeze": loose({
      options: { "-o --output-directory=": writeTree, "--exec=": shellLine },
      always: "run",
    }),
    "test check": testRunner({
      inert: "--fast --test-show-details= --test-options= --ta= --test-arguments= --enable-tests",
      runs: "--file-watch --coverage --no-run-tests",
      operand: text,
      options: { "--exec=": shellLine },
    }),
    "update setup": "install",
    "list info path ls outdated list-bin": "inspect",
    exec: wrapper("-v=? --verbose=?"),
    "install upgrade": "change-machine",
    upload: "change-remote",
  },
});

const OPAM_OPTIONS = { "--destdir=": writeTree, "--json=": write, "--solver=": onTempFile };
const DUNE_OPTIONS = { "--diff-command=": shellCode, "--trace-file=": write };

export const functionalTools: Family = {
  mix,
  "elixir iex": () =>
    program({
      inert: "--name= --sname= --cookie= --erl= --no-halt",
      options: { "-e --eval=": unreadCode, "-r=": codeFile, "-S": flag },
      help: "-v",
      stopAfter: 1,
      refine(args, call) {
        if (args.has("-S")) call.run(args.operands);
        else if (args.operands[0]) call.runFile(args.operands[0]);
        else if (!args.has("-e")) unreadCode(call.stdin, call);
      },
    }),
  "elixirc erlc": () => compiler({ inert: "-I= -W* -D* -pa= -pz=", outputs: "-MF=", outputFolders: "-o=" }),
  "escript runghc runhaskell ghci ocaml utop": () => unreadInterpreter({ help: "-version" }),
  erl: () =>
    loose({ singleDash: true, help: "-version", options: { "-eval=": unreadCode, "-rsh=": helper }, always: "run" }),
  ghcup: () =>
    strict("-t= -c= -r --tool= --show-criteria= --raw-format", {
      subcommands: { "list whereis": "inspect" },
      otherSubcommand: "change-machine",
    }),
  rebar3: () => ({ subcommands: { "do as": rebarSequence }, otherSubcommand: oneTask(REBAR_TASKS) }),
  gleam: () => ({
    subcommands: {
      "test check": testRunner({ inert: "-t= --target=" }),
      format: formatter({ checks: "--check" }),
      "build run clean new export": "run",
      "add remove update deps": "install",
      "publish hex": "change-remote",
    },
  }),
  "ghc ocamlc ocamlopt ocamlfind": () =>
    compiler({
      singleDash: true,
      inert: "-O* -W* -X* -make -package= -linkpkg -threaded -I=",
      prints: "-numeric-version -info -version -where",
      outputs: "-o=",
      outputFolders: "-outputdir= -odir= -hidir= -dumpdir= -stubdir=",
      options: {
        [`-cc -pp -ppx -pgma -pgmc -pgmdll -pgmF -pgmi -pgminstall_name_tool -pgmL -pgml -pgmlc -pgmlibtool -pgmlm -pgmlo
          -pgmotool -pgmP -pgms -pgmwindres=` as const]: onTempFile,
      },
    }),
  "cabal stack": haskellProject,
  hlint: () =>
    linter({
      outputs: "-r=? --report=?",
      inert: "-j --json -h= --hint= -i= --ignore=",
      fixes: "--refactor",
      lenient: "--no-exit-code",
    }),
  "ormolu fourmolu": () =>
    printer({
      fixes: "-i",
      options: { "-m --mode=": text },
      mode: (args) =>
        !args.has("-m") || isOneOf(args.value("-m"), "stdout")
          ? undefined
          : isOneOf(args.value("-m"), "check")
            ? "check"
            : "fix",
    }),
  dune: () => ({
    subcommands: {
      "runtest test": testRunner({
        inert: "-f --force --profile= -j= --no-buffer",
        runs: "-w --watch --auto-promote",
        options: DUNE_OPTIONS,
      }),
      "build exec clean fmt promote init": loose({ options: DUNE_OPTIONS, always: "run" }),
      describe: loose({ options: DUNE_OPTIONS }),
      "install uninstall": loose({ options: { ...DUNE_OPTIONS, "--destdir --prefix=": writeTree }, always: "install" }),
    },
  }),
  opam: () => ({
    subcommands: {
      "install remove update upgrade reinstall": loose({ options: OPAM_OPTIONS, always: "install" }),
      "pin switch repo repository": {
        subcommands: { "list show list-available": "inspect" },
        otherSubcommand: "install",
      },
      "list show info search var": loose({ options: OPAM_OPTIONS }),
      env: loose({
        options: OPAM_OPTIONS,
        parse(argv, call, usual) {
          usual(argv, call);
          applyProgram(shellSetup(), argv, call);
        },
      }),
      exec: wrapper("--switch= --color= -q --quiet -v --verbose"),
      init: "change-machine",
      publish: "change-remote",
    },
  }),
  ocamlformat: () => printer({ checks: "--check", fixes: "-i --inplace", outputs: "-o= --output=" }),
};
