import {
  type Arguments,
  type Call,
  chdir,
  concat,
  type Family,
  flag,
  isOneOf,
  loose,
  type Program,
  program,
  read,
  shellLine,
  strict,
  text,
  type Value,
  withValue,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { checkCache, formatter, projectCode, projectFolders, rewriteOperands } from "../toolchain/index.ts";
import { bundler, checker } from "./tools.ts";

/** Whether the TypeScript config itself turns output off. It may have comments, so it is not parsed. */
function configSaysNoEmit(args: Arguments, call: Call): boolean {
  const project = args.value("--project");
  if (args.operands.length > 0 || (project && project.kind !== "known")) return false;
  const paths = project
    ? [project.text, `${project.text}/tsconfig.json`]
    : projectFolders(call).map((folder) => `${folder}/tsconfig.json`);
  const config = paths.map((path) => call.fileText(path)).find((source) => source !== undefined) ?? "";
  const active = config.split("\n").filter((line) => !/^(?:\/\/|\/\*|\*)/.test(line.trim()));
  return active.some((line) => /"noEmit"\s*:\s*true/.test(line));
}

const compilerOptions = (): Program =>
  loose({
    singleDash: true,
    help: "-v -h",
    inert: "-t= -m= --target= --module= --moduleResolution= --lib= --jsx= --types= --rootDir=",
    options: {
      "--noEmit --noemit": flag,
      "-p --project=": text,
      "-w --watch --init --clean --noCheck": flag,
      "--showConfig --listFilesOnly --all --dry -h --help -v --version": flag,
      "--outDir --outdir --declarationDir --generateTrace --pprofDir=": writeTree,
      "--outFile --out --generateCpuProfile=": write,
      "--tsBuildInfoFile=": checkCache,
    },
    refine(args, call) {
      if (args.has("--showConfig")) return;
      const silent = args.has("--noEmit") ? args.isOn("--noEmit") : configSaysNoEmit(args, call);
      call.act(silent && !args.has("--watch") ? "verify" : "run");
    },
  });

/** A switch may be followed by its value: `--pretty false`. */
function typescript(): Program {
  const options = compilerOptions();
  const isSwitchValue = (word: Value | undefined) => isOneOf(word, "true false");
  return {
    ...options,
    parse(argv, call, usual) {
      const joined = argv.flatMap((word, index) => {
        const next = argv[index + 1];
        if (next && isSwitchValue(next)) return [concat(word, "=", next)];
        return isSwitchValue(word) ? [] : [word];
      });
      usual(joined, call);
    },
  };
}

export const eslint = (): Program =>
  checker({
    inert: `--no-* --cache --color --debug --exit-on-fatal-error --quiet --report-unused-disable-directives --stats --stdin
      --strict -f= --cache-strategy= --concurrency= --dir= --env= --ext= --file= --fix-type= --flag= --format= --global= --ignore-path=
      --ignore-pattern= --max-warnings= --parser= --parser-options= --plugin= --rule= --stdin-filename= --report-unused-disable-directives-severity=
      --resolve-plugins-relative-to= --report-unused-inline-configs=`,
    fixes: "--fix",
    runs: "--init --inspect-config --suppress-all --prune-suppressions",
    prints: "--print-config= --env-info",
    // Problems that have a fix are not counted.
    lenient: "--fix-dry-run --pass-on-no-patterns",
    outputs: "-o= --output-file=",
    loads: "-c= --config= --rulesdir=",
    options: { "--cache-location --cache-file=": checkCache },
  });

const prettier = (): Program =>
  program({
    inert: `-u --no-* --bracket-same-line --cache --experimental-cli --ignore-unknown --insert-pragma --require-pragma --single-quote
      --jsx-single-quote --semi --support-info --use-tabs --with-node-modules --arrow-parens= --cache-strategy= --config-precedence=
      --end-of-line= --file-info= --find-config-path= --ignore-path= --log-level= --loglevel= --parser= --print-width=
      --prose-wrap= --quote-props= --stdin-filepath= --tab-width= --trailing-comma=`,
    help: "-v -h",
    options: {
      "-w --write": flag,
      "-c --check -l --list-different": flag,
      "-h -v --help --version": flag,
      "--config --plugin=": projectCode,
      "--cache-location=": checkCache,
    },
    refine(args, call) {
      if (args.has("--help")) return;
      if (args.has("--write")) rewriteOperands(args, call);
      else if (args.has("--check")) call.act("verify");
      else for (const path of args.operands) read(path, call);
    },
  });

const BIOME_LOGS = { "--reporter-file --log-file=": write, "--log-path=": writeTree };

const biomeCheck = (): Program =>
  checker({
    inert: `--changed --staged --unsafe --verbose --error-on-warnings --no-* --vcs-* --files-* --colors= --diagnostic-level=
      --formatter-enabled= --linter-enabled= --assist-enabled= --indent-style= --indent-width= --line-width= --log-level=
      --max-diagnostics= --only= --reporter= --since= --skip= --stdin-file-path= --config-path=`,
    fixes: "--write --fix --apply --apply-unsafe --suppress",
    outputs: "--reporter-file= --log-file=",
    outputFolders: "--log-path=",
    operand: read,
  });

/** A codemod rewrites its operands unless told not to. */
const codemod = (dryRun: string, inert: string): Program => ({
  inert,
  unlisted: "inert",
  options: { ...withValue("-t --transform=", projectCode), [dryRun]: flag },
  refine(args, call) {
    call.act("run");
    if (!args.isOn(...wordsOf(dryRun))) rewriteOperands(args, call);
  },
});

export const typeCheckers: Family = {
  "tsc tsgo vue-tsc tspc": typescript,

  "svelte-check": () =>
    checker({
      inert: "--fail-on-warnings --no-tsconfig --tsconfig= --output= --threshold= --workspace= --ignore=",
      runs: "--watch",
    }),

  flow: () =>
    strict(
      "--json --pretty --quiet --show-all-errors --max-warnings= --include-warnings --color=",
      program({
        refine: (_args, call) => call.act("verify"),
        subcommands: {
          "check status focus-check": "verify",
          "version ls coverage": "inspect",
          "init start stop server": "run",
        },
      }),
    ),
  "publint attw type-coverage": () =>
    checker({
      inert: "--strict --pack --detail --level= --profile= --at-least= --ignore-rules= -f= --format=",
      runs: "--update",
    }),
};

export const linters: Family = {
  "eslint eslint_d": eslint,
  prettier,

  biome: () => ({
    help: "-V -h",
    subcommands: {
      "check lint format ci": biomeCheck(),
      "init migrate start stop clean": loose({ options: BIOME_LOGS, always: "run" }),
      "version rage explain search": loose({ options: BIOME_LOGS }),
    },
  }),

  oxlint: () =>
    checker({
      inert:
        "--deny-warnings --quiet --silent --type-aware --no-* --disable-* -A= -D= -W= -c= -f= --allow= --deny= --warn= --config= --format= --ignore-path= --ignore-pattern= --max-warnings= --tsconfig=",
      fixes: "--fix --fix-suggestions --fix-dangerously",
      runs: "--init",
      prints: "--rules --print-config",
    }),

  oxfmt: () =>
    formatter({
      operand: text,
      inert: "--write --no-* -c= --config= --ignore-path=",
      checks: "--check --list-different",
    }),

  stylelint: () =>
    checker({
      inert:
        "-q --quiet --cache --allow-empty-input --no-* --report-* -f= -i= --formatter= --ignore-path= --ignore-pattern= --max-warnings= --custom-syntax=",
      options: { "--cache-location=": checkCache },
      fixes: "--fix",
      prints: "--print-config",
      outputs: "-o= --output-file=",
      loads: "-c= --config=",
    }),

  "standard semistandard ts-standard xo tslint jshint": () =>
    checker({
      inert: "--verbose --quiet -c= -p= --config= --project= --env= --format= --ignore= --reporter=",
      fixes: "--fix",
      outputs: "-o= --out=",
    }),

  dprint: () => ({
    inert: "-c= --config=",
    subcommands: {
      check: checker({ inert: "--list-different --staged --excludes= --config=" }),
      fmt: program({ inert: "--diff --staged --allow-no-files --excludes= -c= --config=", refine: rewriteOperands }),
      "init config clear-cache": "run",
      "output-file-paths output-resolved-config help": "inspect",
      upgrade: "change-machine",
    },
  }),

  knip: () =>
    checker({
      inert:
        "--production --strict --dependencies --exports --files --cache --no-progress --no-config-hints -W= --workspace= --include= --exclude= --reporter= --max-issues=",
      fixes: "--fix --allow-remove-files",
      runs: "--watch",
      lenient: "--no-exit-code",
      loads: "-c= --config=",
    }),

  "depcheck ts-prune depcruise dependency-cruiser": () =>
    checker({
      inert: "--json --error --validate -T= -c= -p= --config= --ignores= --output-type= --project=",
      runs: "--init",
      outputs: "-f= --output-to=",
    }),

  madge: () => loose({ options: { "-c --circular": "verify", "-i --image=": write } }),

  "markdownlint markdownlint-cli2": () =>
    checker({
      inert: "-d -j -q --dot --json --quiet --disable --enable --no-globs -i= -p= --ignore= --ignore-path=",
      fixes: "-f --fix",
      outputs: "-o= --output=",
      loads: "-c= --config= -r= --rules=",
    }),

  cspell: () =>
    checker({
      inert:
        "-u -v --no-* --show-* --dot --gitignore --quiet --relative --unique --words-only -e= --exclude= --locale=",
      loads: "-c= --config=",
      operand: (word, call) => (isOneOf(word, "link init") ? call.act("run") : read(word, call)),
    }),

  commitlint: () =>
    checker({ inert: "-e -l -V --edit --last --verbose --strict -f= -t= --from= --to=", loads: "-g= --config=" }),

  "sort-package-json": () => formatter({ operand: text, inert: "-q --quiet -i= --ignore=", checks: "-c --check" }),

  jscodeshift: () =>
    codemod("-d --dry", "--parser= --extensions= --ignore-pattern= --ignore-config= -c= --cpus= -v= --verbose="),

  ncu: () =>
    loose({
      options: {
        "-u --upgrade -i --interactive --doctor": flag,
        "--cwd=": chdir,
        "--cacheFile=": checkCache,
        "--doctorInstall --doctorTest=": shellLine,
      },
      refine: (args, call) => call.act(args.has("--upgrade") ? "install" : "fetch"),
    }),

  "lint-staged patch-package simple-git-hooks": () => bundler(),

  husky: () =>
    strict("", {
      // The bare command only points Git at the hooks that the project already has.
      always: "run",
      subcommands: {
        "install uninstall": "run",
        init: { parse: (_argv, call) => call.write(".husky/pre-commit") },
        "add set": { operands: [write, text] },
      },
      otherSubcommand: "run",
    }),
};
