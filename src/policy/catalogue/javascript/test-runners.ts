import {
  type Arguments,
  applyProgram,
  byName,
  type Call,
  type Family,
  flag,
  loose,
  type Program,
  program,
  type Role,
  text,
  textOf,
  unlessEmpty,
  url,
  write,
  writeTree,
} from "../core/index.ts";
import { runWithProjectPath } from "./binaries.ts";
import { bundler, suiteRunner } from "./tools.ts";

export const jest = (): Program =>
  suiteRunner({
    inert: `-b -e -f -i -o --no-* --all --bail=? --cache --ci --collectCoverage --collect-coverage --color --colors --coverage --debug
      --detectOpenHandles --detect-open-handles --errorOnDeprecated --expand --findRelatedTests --forceExit --force-exit --json
      --lastCommit --logHeapUsage --noStackTrace --onlyChanged --onlyFailures --randomize --runInBand
      --run-in-band --runTestsByPath --silent --useStderr --verbose --watchman -t= -w= --changedSince= --collectCoverageFrom=
      --coverageProvider= --coverageReporters= --coverageThreshold= --env= --maxConcurrency= --maxWorkers= --max-workers=
      --preset= --projects= --reporters= --roots= --seed= --selectProjects= --shard= --testEnvironment= --testMatch=
      --testNamePattern= --test-name-pattern= --testPathIgnorePatterns= --testPathPattern= --testPathPatterns= --testRegex=
      --testTimeout= --workerIdleMemoryLimit= --testLocationInResults --showSeed --notify --clearMocks --resetMocks
      --resetModules --restoreMocks --modulePathIgnorePatterns= --transformIgnorePatterns= --ignoreProjects=`,
    runs: "-u --updateSnapshot --update-snapshot --watch --watchAll --init --clearCache",
    prints: "--listTests --showConfig",
    lenient: "--passWithNoTests --pass-with-no-tests",
    operand: text,
    outputs: "--outputFile=",
    outputFolders: "--coverageDirectory= --cacheDirectory=",
    loads: "-c= --config= --globalSetup= --globalTeardown= --setupFiles= --setupFilesAfterEnv= --rootDir=",
  });

/** Jest's options, which are often passed to `npm test` whatever it runs. */
const REJECTED_BY_VITEST = "--runInBand --watchAll=? --ci --verbose --forceExit --testPathPattern=";

const vitestRun = (): Program =>
  suiteRunner({
    inert: `--no-* --coverage* --browser* --poolOptions* --sequence* --typecheck* --allowOnly --changed=? --disable-console-intercept
      --dom --globals --hideSkippedTests --isolate --logHeapUsage --run --silent=? -t= --testNamePattern=
      --bail= --dir= --environment= --exclude= --hookTimeout= --maxConcurrency= --maxWorkers= --minWorkers= --mode= --pool=
      --project= --reporter= --retry= --shard= --testTimeout= --test-timeout= ${REJECTED_BY_VITEST}`,
    runs: "-u --update -w --watch --ui --open --standalone",
    lenient: "--dangerouslyIgnoreUnhandledErrors --passWithNoTests",
    operand: text,
    outputs: "--outputFile= --outputFile.json= --outputFile.junit=",
    outputFolders: "--coverage.reportsDirectory=",
    loads: "-c= --config= -r= --root= --workspace=",
  });

/** A coverage tool runs a command and reports on it. */
const coverage = (): Program =>
  program({
    inert: `-a --all --100 --check-coverage --clean --per-file --silent --skip-full --no-* -e= -i= -n= -r= -x= --branches= --config=
      --exclude= --extension= --functions= --include= --lines= --reporter= --require= --src= --statements=`,
    options: { "-o --report-dir --reports-dir --temp-dir --temp-directory=": writeTree },
    unlisted: "run",
    stopAfter: 1,
    refine({ operands }, call) {
      const name = textOf(operands[0]) ?? "";
      if (name === "check-coverage") call.act("verify");
      else if (/^(?:report|merge|instrument)$/.test(name)) call.act("run");
      else runWithProjectPath(operands, call);
    },
  });

/** Mocha's JSON and XUnit reporters take `output=FILE`. */
const reporterOptions: Role = (list, call) => {
  const path = /(?:^|,)(?:output|mochaFile)=([^,]+)/.exec(textOf(list) ?? "")?.[1];
  if (path) call.write(path);
};

function installBrowsers(args: Arguments, call: Call): void {
  if (!args.has("--dry-run")) call.act(args.has("--with-deps") ? "change-machine" : "install");
}

export const testRunners: Family = {
  jest,

  vitest: () => {
    const run = vitestRun();
    const watch = bundler({ "--outputFile --outputJson=": write });
    const modes = {
      "watch dev bench init": watch,
      list: loose({ options: { "--json=?": unlessEmpty(write), "--outputFile --outputJson=": write } }),
    };
    // Without a terminal, which an agent's shell lacks, a bare `vitest` runs once.
    return {
      ...run,
      handsTo: () => ({ "watch|dev|bench|init": watch, list: modes.list }),
      parse: (argv, call) => applyProgram(byName(modes, textOf(argv[0]) ?? "") ?? run, argv, call),
    };
  },

  "mocha _mocha ts-mocha": () =>
    suiteRunner({
      inert: `-A -b -c -C -i -p -S --no-* --allow-uncaught --async-only --bail --check-leaks --color --colors --diff --exit --forbid-only
        --forbid-pending --full-trace --inline-diffs --invert --parallel --recursive --sort -f= -g= -j= -n= -R= -s= -t= -u=
        --exclude= --extension= --fgrep= --grep= --ignore= --jobs= --node-option= --reporter=
        --retries= --slow= --timeout= --ui=`,
      runs: "-w --watch",
      lenient: "--dry-run --pass-on-failing-test-suite",
      prints: "--list-reporters --list-interfaces",
      options: { "-O --reporter-option --reporter-options=": reporterOptions },
      loads: "--opts= --compilers= -r= --require= --config= --file= --spec= --loader= --import=",
    }),

  ava: () =>
    suiteRunner({
      inert:
        "-s -t -v --serial --tap --verbose --fail-fast --no-* -c= -m= -T= --concurrency= --match= --timeout= --config=",
      runs: "-u --update-snapshots -w --watch",
    }),

  "tap tape uvu jasmine qunit tsd web-test-runner wtr cucumber-js": () =>
    suiteRunner({
      inert:
        "-b --bail --coverage --no-* --fail-fast --random=? -R= -t= --filter= --reporter= --tags= --timeout= --grep=",
      runs: "-w --watch --snapshot",
      loads: "-r= --require= --config=",
    }),

  karma: () => ({
    subcommands: {
      "start run": suiteRunner({
        inert: "--single-run --no-* --browsers= --reporters= --log-level= --port=",
        runs: "--auto-watch",
      }),
      init: "run",
    },
  }),

  playwright: () => ({
    help: "-V -h",
    subcommands: {
      test: suiteRunner({
        inert: `-x --fail-on-flaky-tests --forbid-only --fully-parallel --headed --ignore-snapshots --last-failed --no-deps
            --only-changed=? --quiet -g= -j= --browser= --global-timeout= --grep= --grep-invert=
            --max-failures= --project= --repeat-each= --reporter= --retries= --shard= --timeout= --trace= --workers=`,
        runs: "-u --update-snapshots --ui --debug",
        prints: "--list",
        lenient: "--pass-with-no-tests",
        operand: text,
        outputFolders: "--output=",
        loads: "-c= --config=",
      }),
      "install uninstall": loose({ options: { "--with-deps": flag, "--dry-run": flag }, refine: installBrowsers }),
      "install-deps": "change-machine",
      "show-report show-trace codegen open merge-reports clear-cache": bundler({
        "-o --output=": writeTree,
        "--save-har --save-storage=": write,
      }),
      "screenshot pdf": {
        inert:
          "--full-page -b= --browser= --color-scheme= --device= --timeout= --viewport-size= --wait-for-selector= --wait-for-timeout=",
        operands: [url, write],
      },
    },
  }),

  cypress: () => ({
    subcommands: {
      run: suiteRunner({
        inert:
          "-q --component --e2e --headed --headless --quiet --parallel -b= -c= -e= -k= -r= -s= --browser= --config= --env= --group= --key= --reporter= --spec=",
        loads: "-C= --config-file= -P= --project=",
        options: { "--record": "change-remote" },
      }),
      open: "run",
      "install verify cache": "install",
      "info version": "inspect",
    },
  }),

  "c8 nyc": coverage,

  stryker: () => bundler(),
};
