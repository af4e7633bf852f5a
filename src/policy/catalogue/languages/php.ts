import {
  applyProgram,
  basename,
  type Call,
  chdir,
  concat,
  type Family,
  flag,
  loose,
  type Program,
  program,
  read,
  strict,
  text,
  textOf,
  unlessEmpty,
  type Value,
  wordsOf,
  wrapper,
  write,
} from "../core/index.ts";
import {
  asObject,
  formatter,
  IN_CONSOLE,
  isStdin,
  linter,
  maySkipChecks,
  newFolder,
  projectCode,
  readJson,
  runByName,
  runSourceFile,
  runTasks,
  scriptName,
  served,
  settings,
  type TaskTable,
  testRunner,
  unprovenIf,
  verifiesAs,
  withDatabaseOf,
} from "../toolchain/index.ts";

const phpunit = (): Program =>
  testRunner({
    inert: `--filter= --testsuite= --group= --exclude-group= -c= --configuration= --bootstrap= -d= --testdox --colors=? -v
      --verbose --debug --stop-on-* --fail-on-* --display-* --no-* --order-by= -p --parallel --processes= --compact --bail
      --coverage --min= --env=`,
    prints: "--list-*",
    runs: "--generate-configuration --migrate-configuration --init --update-snapshots --watch",
    outputs: "--log-junit= --coverage-clover= --coverage-cobertura= --testdox-html=",
    options: { "--coverage-text=?": unlessEmpty(write) },
    outputFolders: "--coverage-html= --coverage-xml=",
  });

const ARTISAN_COMMANDS: TaskTable = [
  [/^(migrate:status|db:(show|table|monitor)|queue:(failed|monitor))$/, "fetch"],
  [
    /^(migrate|db)(:|$)|^(queue:(clear|flush|forget|prune)|model:prune|tenants:(migrate|seed|rollback))/,
    "change-remote",
  ],
  [/^(list|help|about|env|inspire|(route|event|schedule|channel):list|model:show)$/, "inspect"],
  [/^config:show$/, "show-secrets"],
];

const CONSOLE_OPTIONS = "-q --quiet -v --verbose -n --no-interaction --ansi --no-ansi";

/** A command of Symfony's console, which Laravel uses too. `--env` may stand before its name or after it. */
const consoleTask = (table: TaskTable, inForce: (environment: Value | undefined, call: Call) => Value | undefined) =>
  loose<string>({
    inert: "--database= --path= --class= --em= --connection=",
    refine(args, call) {
      const environment = inForce(args.value("--env") ?? call.variable("APP_ENV"), call);
      runTasks(withDatabaseOf(table, call, environment), args.operands.slice(0, 1), call);
    },
  });

const artisan = (): Program => ({
  inert: `${CONSOLE_OPTIONS} -V`,
  options: { "--env=": flag },
  sharesOptions: true,
  subcommands: {
    test: phpunit(),
    tinker: program({
      options: { "--execute=": text },
      operands: [projectCode],
      refine(args, call) {
        call.act("run");
        call.interpret("php", args.value("--execute") ?? call.stdin, IN_CONSOLE);
      },
    }),
  },
  otherSubcommand: consoleTask(ARTISAN_COMMANDS, (environment, call) =>
    // Without a file of its own, an environment gets the database of `.env`.
    environment && call.exists(concat(".env.", environment)) ? environment : undefined,
  ),
});

const SYMFONY_COMMANDS: TaskTable = [
  [/^doctrine:(migrations:(status|list|current|latest|up-to-date)|schema:validate|mapping:info)$/, "fetch"],
  [/^doctrine:migrations:(diff|generate)$/, "run"],
  [/^(doctrine|d|dbal):/, "change-remote"],
  [/^(secrets:(list|reveal)|debug:dotenv)$/, "show-secrets"],
  [/^lint:/, "verify"],
  [/^(list|help|about|debug:\w+)$/, "inspect"],
];

const TOOL_SCRIPTS = "composer phpunit pest phpstan psalm phpcs phpcbf php-cs-fixer pint rector";

function runScript(script: Value, argv: readonly Value[], call: Call): void {
  const name = textOf(basename(script))?.replace(/\.phar$/, "") ?? "";
  const isTool = wordsOf(TOOL_SCRIPTS).includes(name);
  if (isStdin(script)) call.interpret("php", call.stdin);
  else if (name !== "artisan" && name !== "console" && !isTool) runSourceFile("php", script, call);
  else {
    projectCode(script, call);
    if (isTool) call.run([name, ...argv]);
    else {
      call.enter(name);
      applyProgram(name === "artisan" ? artisan() : symfonyConsole(), argv, call);
    }
  }
}

const symfonyConsole = (): Program => ({
  inert: `${CONSOLE_OPTIONS} --no-debug -V`,
  options: { "-e --env=": flag },
  sharesOptions: true,
  otherSubcommand: consoleTask(SYMFONY_COMMANDS, (environment) => environment),
  subcommands: {},
});

const php = (): Program =>
  program({
    inert: "-n -q -H -e -c= --php-ini= -d= --define=",
    options: {
      "-r -B -R -E --run=": (code, call) => call.interpret("php", code),
      "-f -F --file=": text,
      "-l --syntax-check": flag,
      "-s -w -v -m -h --ini --modules": flag,
      "--rf --rc --re --ri=": flag,
      "-i --info": flag,
      "-S --server=": text,
      "-t --docroot=": text,
    },
    stopAfter: 1,
    handsTo: () => ({ artisan: artisan(), "bin/console": symfonyConsole() }),
    refine(args, call) {
      const [script, ...rest] = [...args.values("-f"), ...args.operands];
      if (args.has("-S")) {
        served(args.value("-t") ?? call.cwd, call);
        call.act("run");
      } else if (args.has("-l", "-s", "--rf", "-i")) {
        for (const file of script ? [script, ...rest] : []) read(file, call);
        if (args.has("-l")) call.act("verify");
      } else if (args.has("-r") && !args.has("-f")) return;
      else if (script) runScript(script, rest, call);
      else call.interpret("php", call.stdin);
    },
  });

/** A script in `composer.json` is a command, or a list of them. `@php`, `@composer` and `@NAME` refer to others. */
function scriptCommands(name: string, call: Call): readonly string[] | undefined {
  const script = asObject(readJson("composer.json", call)?.scripts)[name];
  const commands = [script].flat().filter((command) => typeof command === "string");
  return commands.length > 0 ? commands : undefined;
}

function runComposerScript([word, ...rest]: readonly Value[], call: Call): void {
  const name = word && scriptName(word, call);
  if (name === undefined) return;
  const extra = rest.filter((argument) => textOf(argument) !== "--");
  const commands = scriptCommands(name, call);
  if (!commands) {
    runByName(name, extra, call);
    return;
  }
  const code = commands
    .map((command) => command.replace(/^@(?:(php|composer) )?/, (_all, tool) => `${tool ?? "composer"} `))
    .map((command) => `${command} "$@"`)
    .join(" &&\n");
  call.inside({ label: `composer.json script "${name}"`, verifies: verifiesAs(name, code, extra) }, (inner) =>
    unprovenIf(maySkipChecks(extra), inner, () => inner.shell(code, { args: ["composer", ...extra] })),
  );
}

const composer = (): Program => ({
  inert: `${CONSOLE_OPTIONS} --no-plugins --no-scripts --no-cache --profile`,
  options: { "-d --working-dir=": chdir },
  help: "-V -h",
  sharesOptions: true,
  subcommands: {
    "install i update u upgrade require r remove rm reinstall bump dump-autoload dumpautoload init clear-cache clearcache cc":
      "install",
    "show info why why-not depends prohibits licenses status list help about check-platform-reqs suggests fund":
      "inspect",
    "search outdated diagnose": "fetch",
    "validate audit": "verify",
    "create-project": loose({ operands: ["run-package", newFolder, text] }),
    config: settings({ user: ".config/composer/config.json", project: "composer.json", usual: "project" }),
    exec: wrapper(),
    "run run-script": program({
      inert: "--timeout= --dev --no-dev -l --list",
      stopAfter: 1,
      refine: (args, call) => runComposerScript(args.operands, call),
    }),
    global: { subcommands: { "show info outdated": "inspect" }, otherSubcommand: "change-machine" },
    "self-update selfupdate": "change-machine",
  },
  otherSubcommand: { parse: runComposerScript },
});

export const phpTools: Family = {
  php,
  artisan: () =>
    strict(
      `-f -m -c -r -s -a -v --force --seed --step=? --pretend --json --all --api --resource --migration --controller
        --factory --model= --name= --method= --host= --port= --queue= --tries= --timeout= --sleep= --once --tag=
        --provider= --unit --only= --except-vendor --create= --table= --show`,
      artisan(),
    ),
  composer,
  "phpunit pest paratest behat": phpunit,
  "phpstan psalm phpmd": () =>
    linter({
      inert: `-l= --level= -c= --configuration= --config= --memory-limit= --error-format= --output-format= --no-* -v --debug
        --show-info= --threads=`,
      runs: "-b --generate-baseline --init --update-baseline",
      fixes: "--alter --fix",
      outputs: "--report= --set-baseline=",
    }),
  phpcs: () =>
    linter({
      inert: "--standard= --extensions= --ignore= --report= --sniffs= --exclude= --colors -p -s -n -q -v",
      prints: "-i -e --config-show",
      outputs: "--report-file=",
    }),
  "phpcbf pint": () => formatter({ inert: "--standard= --preset= --config= --dirty -v -p", checks: "--test --bail" }),
  "php-cs-fixer rector": () =>
    strict("", {
      subcommands: {
        "fix process": formatter({
          inert: "--config= --rules= --diff --allow-risky= --using-cache= -v",
          checks: "--dry-run",
        }),
        check: linter({ inert: "--config= --rules= --diff -v" }),
        "list describe list-files": "inspect",
      },
    }),
};
