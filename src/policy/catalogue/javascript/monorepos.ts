import {
  type Arguments,
  type Call,
  chdir,
  display,
  type Family,
  flag,
  isOneOf,
  joinWith,
  known,
  loose,
  type Program,
  program,
  splitAt,
  strict,
  text,
  textOf,
  type Value,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { runTask, unprovenIf } from "../toolchain/index.ts";
import { runWithProjectPath } from "./binaries.ts";
import { runIn } from "./script-commands.ts";
import { runMatchingScripts } from "./scripts.ts";
import { bundler, framework, HELP } from "./tools.ts";
import { inPackages, runInPackages } from "./workspaces.ts";

function splitAtDashes({ operands, beforeDashes = operands.length }: Arguments): [readonly Value[], readonly Value[]] {
  return [operands.slice(0, beforeDashes), operands.slice(beforeDashes)];
}

function runTurboTasks(args: Arguments, call: Call): void {
  if (args.has("--dry-run")) return;
  const [tasks, extra] = splitAtDashes(args);
  for (const task of tasks) {
    const [owner, name] = splitAt(task, "#") ?? [];
    const selection = owner ? [known(owner)] : args.values("--filter");
    call.task(task, () => runInPackages(selection, name ?? task, call, { extra }));
  }
}

const commaList = (value: Value): Value[] => textOf(value)?.split(",").map(known) ?? [value];

/** Nx hands the options that it does not know to the target. */
const nxTargets = (targetsOf: (args: Arguments) => readonly Value[]): Program =>
  loose({
    inert: "-p= -c= --projects= --configuration= --base= --head= --exclude= --output-style=",
    options: { "-t --target --targets=": text, "-u --fix --write --watch --updateSnapshot --update": flag },
    refine(args, call) {
      const extra = args.has("--fix") ? [known("--fix")] : [];
      for (const target of targetsOf(args)) call.task(target, () => runTask(target, extra, call));
    },
  });

/** `*` in a script pattern, matched without a regular expression. It may select more than the runner would. */
function runPattern(pattern: string, call: Call): void {
  const parts = pattern.split("*");
  runMatchingScripts(
    pattern,
    (name) => name.startsWith(parts[0] ?? "") && parts.every((part) => name.includes(part)),
    call,
  );
}

/** A script's name or pattern, perhaps with arguments in the same word. */
function runScriptWord(word: Value, call: Call): void {
  const [name, ...extra] = wordsOf(textOf(word) ?? "");
  if (name?.includes("*")) runPattern(name, call);
  else if (word.kind === "glob") runPattern(display(word), call);
  else runIn({}, name === undefined ? [word] : [name, ...extra].map(known), call);
}

function runTogether(commands: readonly Value[], call: Call): void {
  for (const command of commands) {
    const shortcut = /^(?:npm|pnpm|yarn|bun|node|deno):(.+)/s.exec(textOf(command) ?? "")?.[1];
    if (shortcut) runScriptWord(known(shortcut), call);
    else call.shell(command);
  }
}

export const monorepos: Family = {
  turbo: () =>
    loose({
      inert: "--cache= --concurrency= --env-mode= --log-order= --log-prefix= --output-logs= --ui= --team= --token=",
      options: {
        "-F --filter=": text,
        "--cwd=": chdir,
        "--dry --dry-run --graph": flag,
        "--cache-dir --out-dir=": writeTree,
        "--log-file=": write,
      },
      sharesOptions: true,
      subcommands: {
        run: loose({ refine: runTurboTasks }),
        "ls query info bin": "inspect",
        "prune gen generate daemon watch": "run",
        "login logout link unlink": "change-machine",
      },
      otherSubcommand: loose({ refine: runTurboTasks }),
    }),

  nx: () =>
    loose({
      subcommands: {
        "run-many affected": nxTargets((args) => [...args.values("--target"), ...args.operands].flatMap(commaList)),
        run: nxTargets(({ operands }) => operands.slice(0, 1).map((target) => splitAt(target, ":")?.[1] ?? target)),
        "show list report": "inspect",
        "add migrate init": "install",
        release: loose({ help: "-h", always: "change-remote", unless: { "-d --dry-run --skip-publish": "run" } }),
        exec: loose({ stopAfter: 1, refine: ({ operands }, call) => runWithProjectPath(operands, call) }),
      },
      otherSubcommand: nxTargets(({ operands }) => operands.slice(0, 1)),
    }),

  lerna: () => ({
    inert: "--parallel --stream --no-* --include-dependencies --since=? --concurrency= --ignore= --loglevel=",
    options: { "--scope=": text },
    sharesOptions: true,
    subcommands: {
      run: loose({
        refine: (args: Arguments, call) =>
          runIn({ selection: args.values("--scope"), optional: true }, args.operands, call),
      }),
      exec: program({
        refine: (args: Arguments, call) =>
          inPackages(args.values("--scope"), call, (inner) => inner.shell(joinWith(args.operands, " "))),
      }),
      publish: "change-remote",
      version: loose({ help: "-h", always: "change-remote", unless: { "--no-push --no-git-tag-version": "run" } }),
      "ls list ll la changed diff info": "inspect",
      "bootstrap add link clean": "install",
      "init create import repair": "run",
    },
  }),

  rush: () =>
    strict(
      `-t= -T= -f= -o= -p= -v --to= --to-except= --from= --only= --impacted-by= --parallelism= --package= --verbose
        --full --purge --dev --exact --json --verify`,
      framework({
        "install update add remove": "install",
        "list check": "inspect",
        test: "verify",
        publish: "change-remote",
      }),
    ),
  "npm-run-all run-s run-p": () =>
    program({
      inert: `-c -l -n -p -s --aggregate-output --continue-on-error --parallel --print-label --print-name --sequential
        --serial --silent --max-parallel=`,
      options: { "-r --race": flag },
      refine(args, call) {
        unprovenIf(args.has("--race"), call, () => {
          for (const word of splitAtDashes(args)[0]) call.task(word, () => runScriptWord(word, call));
        });
      },
    }),

  "concurrently conc": () =>
    program({
      inert: `-g -i -k -r --group --handle-input --kill-others --kill-others-on-fail --no-color --raw --timings -c= -m= -n= -p= --hide=
        --max-processes= --names= --prefix= --prefix-colors= --restart-after= --restart-tries=`,
      options: { "-s --success=": text },
      refine(args, call) {
        // By default it fails if any command does.
        const needsFewer = args.has("--success") && !isOneOf(args.value("--success"), "all");
        unprovenIf(needsFewer, call, () => runTogether(args.operands, call));
      },
    }),
};

export const releaseTools: Family = {
  changeset: () =>
    strict(
      "-m= --empty --since= --message= --ignore= --snapshot=? --verbose",
      framework({
        status: loose({ options: { "-o --output=": write } }),
        publish: "change-remote",
      }),
    ),
  "semantic-release release-it": () =>
    loose({ help: "-h", always: "change-remote", unless: { "-d --dry-run": "run" } }),
  np: () => loose({ help: "-h", always: "change-remote", unless: { "--preview": "run" } }),
  bumpp: () => loose({ help: "-h", always: "change-remote", unless: { "--no-push": "run" } }),
  "standard-version commit-and-tag-version": () => bundler(),
  "gh-pages": () => loose({ help: "-h", always: "change-remote", unless: { "-n --no-push": "run" } }),
  chromatic: () => loose({ help: "-h", always: "change-remote", unless: { "--dry-run": "run" } }),
  jsr: () =>
    loose({
      help: HELP,
      subcommands: {
        publish: loose({ help: "-h", always: "change-remote", unless: { "--dry-run": "run" } }),
        "info show view": "fetch",
      },
      otherSubcommand: "install",
    }),
  "vsce ovsx": () =>
    loose({
      help: HELP,
      subcommands: {
        "package pack": bundler({ "-o --out=": writeTree }),
        "ls ls-publishers": "inspect",
        "show search verify-pat": "fetch",
        "login logout": "change-machine",
      },
      otherSubcommand: "change-remote",
    }),
};
