import {
  chdir,
  type Family,
  loose,
  type Program,
  program,
  shellSetup,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  formatter,
  newFolder,
  pathQuery,
  scaffold,
  settings,
  testRunner,
  versionManager,
} from "../toolchain/index.ts";
import { environmentRunner, runScriptOrProgram } from "./environment.ts";

const exporter = (): Program => loose({ options: { "-o --output=": write } });

const builds = (): Program => builder({ outputFolders: "-o= --output= --out= -d= --dest=" });

/** Prints the version, or sets it when given one. */
const version = (): Program =>
  loose({
    refine(args, call) {
      if (args.operands.length > 0) call.write("pyproject.toml", { mode: "edit" });
    },
  });

const scriptRunner = (inert = ""): Program =>
  program({ inert, stopAfter: 1, refine: (args, call) => runScriptOrProgram(args.operands, call) });

const poetry = (): Program => ({
  inert: "-q --quiet -v --verbose -n --no-interaction --ansi --no-ansi --no-plugins --no-cache",
  options: { "-C --directory -P --project=": chdir },
  help: "-h -V",
  sharesOptions: true,
  subcommands: {
    "install add remove update lock sync": "install",
    "show about list help debug": "inspect",
    search: "fetch",
    check: "verify",
    run: environmentRunner(),
    "new init": scaffold("--name= --python= --description= --author= --dependency= --dev-dependency= --license="),
    build: builds(),
    publish: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
    export: exporter(),
    version: version(),
    env: {
      subcommands: {
        info: pathQuery(/^(?:-p|--path)$/, "VIRTUAL_ENV POETRY_VIRTUALENVS_PATH"),
        list: "inspect",
        activate: shellSetup(),
        "use remove": "install",
      },
    },
    cache: { subcommands: { list: "inspect", clear: "install" } },
    source: { subcommands: { show: "inspect", "add remove": "install" } },
    config: settings({ user: ".config/pypoetry/config.toml", project: "poetry.toml", usual: "user" }),
    "self python": { subcommands: { "show list": "inspect" }, otherSubcommand: "change-machine" },
  },
});

const pipenv = (): Program => ({
  inert: "--where --venv --py --python= -v --verbose -q --quiet --bare --site-packages",
  options: { "--rm --clear": "install", "--envs --support": "show-secrets" },
  subcommands: {
    "install uninstall sync lock update upgrade clean": loose({
      options: { "--system": "change-machine" },
      always: "install",
    }),
    "graph requirements scripts": "inspect",
    "check scan audit verify": loose({ options: { "--save-json=": write }, always: "verify" }),
    run: scriptRunner("-q --quiet -v --verbose"),
  },
});

const pdm = (): Program => ({
  inert: "-v --verbose -q --quiet -I --ignore-python -n --non-interactive --no-cache",
  subcommands: {
    "install add remove update lock sync use import": loose({
      options: { "-g --global": "change-machine", "-p --project=": chdir },
      always: "install",
    }),
    "venv cache python": { subcommands: { "list info find activate": "inspect" }, otherSubcommand: "install" },
    "list info show": "inspect",
    "search outdated": "fetch",
    run: scriptRunner("-v --verbose -q --quiet -j --json -l --list -s --site-packages --venv="),
    "init new": scaffold("--python= --license= --backend="),
    build: builds(),
    publish: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
    export: exporter(),
    config: settings({ user: ".config/pdm/config.toml", project: "pdm.toml", usual: "user" }),
    self: "change-machine",
  },
});

const hatch = (): Program => ({
  inert: "-e= --env= -v --verbose -q --quiet --no-color",
  subcommands: {
    run: scriptRunner(),
    test: testRunner({ inert: "-a --all -c --cover -p --parallel -r --randomize -k= -x -v -q", prints: "--show" }),
    fmt: formatter({ inert: "-l --linter -f --formatter", checks: "--check" }),
    "build clean": builder({ inert: "-t= --target=", operand: writeTree }),
    new: { inert: "-i --interactive --cli --init", operands: [text, newFolder], always: "run" },
    config: { subcommands: { "show find": "inspect" }, otherSubcommand: "change-machine" },
    publish: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
    version: version(),
    "status dep project": "inspect",
    env: { subcommands: { "show find": "inspect", "create remove prune": "install" } },
    "self python": { subcommands: { "show find": "inspect" }, otherSubcommand: "change-machine" },
  },
});

export const projectManagers: Family = {
  poetry,
  pipenv,
  pdm,
  hatch,
  "flit maturin": () => ({
    subcommands: {
      "build sdist": builds(),
      "install develop": "install",
      "init new": scaffold("-b= --bindings= --name="),
      "publish upload": loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
    },
  }),
  rye: () =>
    strict(
      `-q -v --quiet --verbose --dev --optional= --features= --all-features --no-* --update= --update-all --pre --yes`,
      {
        subcommands: {
          "add remove sync lock pin fetch": "install",
          "list show": "inspect",
          run: scriptRunner(),
          test: testRunner({ inert: "-a --all -v -q" }),
          init: scaffold(),
          build: builds(),
          publish: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
          "install uninstall tools self": "change-machine",
        },
      },
    ),
  pyenv: () =>
    strict(
      `-f -s -v --force --skip-existing --verbose --bare --skip-aliases --short --nosystem --path --unset --known`,
      versionManager(".python-version", environmentRunner()),
    ),
};
