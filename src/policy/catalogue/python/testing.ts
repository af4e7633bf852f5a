import {
  type Arguments,
  type Call,
  type Family,
  known,
  only,
  type Parser,
  type Program,
  program,
  type Role,
  removeTree,
  splitAt,
  text,
  textOf,
  UNKNOWN_WORDS,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import {
  asksForChange,
  builder,
  type Mode,
  maySkipChecks,
  runTasks,
  type TaskTable,
  testRunner,
  unprovenIf,
  upkeep,
  withUsualSubcommand,
} from "../toolchain/index.ts";
import { pythonWrapper } from "./interpreter.ts";

/** `--cov-report` takes `TYPE` or `TYPE:PATH`, and only the `term` types stay off the disk. */
function coverageReports(args: Arguments, call: Call): Mode | undefined {
  const onDisk = args.values("--cov-report").filter((value) => !/^(term|$)/.test(textOf(value) ?? "?"));
  for (const report of onDisk) {
    const [, path] = splitAt(report, ":") ?? [];
    if (path) writeTree(path, call);
  }
  return onDisk.length > 0 ? "run" : undefined;
}

const overrideSetting: Role = (setting, call) => {
  const [name, value] = splitAt(setting, "=") ?? [];
  if (value && (name === "cache_dir" || name === "log_file")) upkeep(value, call);
};

const pytest = (): Program =>
  testRunner({
    inert: `-k= -m= -x --exitfirst --maxfail= --strict* --capture= -s --runxfail --lf --last-failed --ff --failed-first
      --nf --new-first --cache-clear --lfnf= --last-failed-no-failures= --sw* --stepwise* --durations= --durations-min= -v
      --verbose --verbosity= -q --quiet -r= --no-* --disable-* --force-short-summary -l --showlocals --tb= --xfail-tb
      --show-capture= --full-trace --color= --code-highlight= --junit-prefix= -W= --pythonwarnings= --pyargs --ignore=
      --ignore-glob= --deselect= --confcutdir= --noconftest --keep-duplicates --continue-on-collection-errors
      --import-mode= --doctest-* -c= --config-file= --rootdir= -p= --trace-config --assert=
      --setup-show --log-level= --log-format= --log-date-format= --log-cli-level= --log-cli-format= --log-file-level=
      --log-disable= -n= --numprocesses= --maxprocesses= --dist= --forked --timeout= --timeout-method= --cov=? --cov-branch
      --cov-append --cov-config= --cov-context= --cov-fail-under= --asyncio-mode= --reruns= --reruns-delay= --count= --ds=
      --reuse-db --create-db --nomigrations --hypothesis-* --randomly-* --random-order* --benchmark-skip --benchmark-only
      --benchmark-disable --instafail --runslow --run-slow --nbval --nbmake --browser= --headed --remote-data=? --run-* --runnetwork --runintegration
      --only-rerun= --timeout_method= --durations-* --mpl --slow`,
    prints:
      "--collect-only --co --collectonly --fixtures --funcargs --fixtures-per-test --markers --setup-plan --cache-show -V",
    runs: `--pdb --trace --setup-only -f --looponfail --snapshot-update --update-snapshots --force-regen --regen-all
      --benchmark-autosave`,
    lenient: "--suppress-tests-failed-exit-code --suppress-no-test-exit-code",
    outputs: `--junitxml= --junit-xml= --html= --log-file= --report-log= --json-report-file= --benchmark-json=
      --debug=?`,
    outputFolders: "--alluredir=",
    options: {
      // pytest empties this folder before it starts.
      "--basetemp=": removeTree,
      "--pastebin=": "change-remote",
      "--cov-report=": text,
      "-o --override-ini=": overrideSetting,
    },
    help: "-h",
    mode: coverageReports,
  });

/** Names that projects give to tox environments and nox sessions. */
const SESSIONS: TaskTable = [
  [/^(publish|release|deploy|upload)/, "change-remote"],
  [/^(py|pypy)?[\d.]*(-|$)|^(tests?|unit|lint|flake8|pylint|mypy|type|typing|types|typecheck|check)(-|$)/, "verify"],
];

function sessions(option: string) {
  return (args: Arguments, call: Call): Mode | undefined => {
    const names = args.values(option).flatMap((value) => textOf(value)?.split(",").map(known) ?? [value]);
    const extra = args.operands.slice(0, args.beforeDashes);
    if (names.length === 0 || args.has("-l")) return undefined;
    const passedOn = args.operands.slice(extra.length);
    const buildsOnly = args.has("--notest", "--install-only", "--devenv") || asksForChange(passedOn);
    unprovenIf(maySkipChecks(passedOn), call, () =>
      runTasks(SESSIONS, option === "-s" ? [...names, ...extra] : names, call, buildsOnly),
    );
    return "print";
  };
}

const toxRun = (): Program =>
  testRunner({
    inert:
      "-r --recreate -v --verbose -q --quiet -p=? --parallel=? -c= --conf= -f= -m= -s=? --skip-* --colored= --develop",
    prints: "-l -a --listenvs --listenvs-all --showconfig",
    runs: "--notest",
    outputs: "--result-json=",
    outputFolders: "--workdir= --devenv=",
    options: { "-e=": text },
    mode: sessions("-e"),
  });

const coverage = (): Program => ({
  subcommands: {
    run: pythonWrapper({
      inert: `-a --append --branch -p --parallel-mode -L --pylib --timid --source= --include= --omit= --rcfile=
          --context= --concurrency= --debug=`,
      options: { "--data-file=": write },
    }),
    "report debug help": "inspect",
    "html xml json lcov annotate combine erase": builder({
      outputs: "-o= --data-file=",
      outputFolders: "-d= --directory=",
    }),
  },
});

/** pytest also takes arguments from a variable, ahead of its own. */
const withAddedOptions: Parser = (argv, call, usual) => {
  const value = call.variable("PYTEST_ADDOPTS");
  const words = value?.kind === "known" ? wordsOf(value.text).map((text) => ({ ...value, text })) : [UNKNOWN_WORDS];
  usual(value ? [...words, ...argv] : argv, call);
};

export const testing: Family = {
  "pytest py.test": () => ({ ...pytest(), parse: withAddedOptions }),
  "ptw pytest-watch mutmut": () => ({ inert: "-c -v -x -q --clear --now --nobeep --ext= --ignore=", always: "run" }),
  "nosetests nose2 trial green ward": () => testRunner({ inert: "-v -q -x -s --verbose", prints: "--collect-only" }),
  behave: () =>
    testRunner({
      inert: "-t= --tags= -n= --name= -f= --format= -D= --define= --no-* --stop -v -q",
      prints: "-d --dry-run",
      outputs: "-o= --outfile=",
      outputFolders: "--junit-directory=",
    }),
  tox: () => {
    const run = toxRun();
    const subcommands = {
      "run r run-parallel p": run,
      "list l config c depends de": only(),
      "devenv d": builder({ inert: "-e=", operand: writeTree }),
      "exec e": program({ inert: "-e=", refine: (args, call) => call.run(args.operands) }),
    };
    return withUsualSubcommand({ subcommands }, run);
  },
  nox: () =>
    testRunner({
      inert: "-r -R -x -v -k= -t= --tags= -p= --python= -f= --noxfile= --reuse-existing-virtualenvs --no-* --stop-on-*",
      prints: "-l --list --list-sessions",
      runs: "--install-only",
      outputs: "--report=",
      outputFolders: "--envdir=",
      options: { "-s -e --session --sessions=": text },
      mode: sessions("-s"),
    }),
  coverage,
  locust: () =>
    builder({
      outputs: "--csv= --html= --logfile= --json-file=",
      options: { "-H --host=": (host, call) => call.request(host, { changes: true }) },
    }),
};
