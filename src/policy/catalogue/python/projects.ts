import {
  causes,
  chdir,
  does,
  type Family,
  only,
  type Program,
  program,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  formatter,
  listsOr,
  newFolder,
  pathQuery,
  publisher,
  scaffold,
  settings,
  shellSetup,
  testRunner,
  versionManager,
} from "../toolchain/index.ts";
import { environmentRunner, runScriptOrProgram } from "./environment.ts";

const exporter = (): Program => program({ options: { "-o --output=": write }, unlisted: "inert" });

const builds = (): Program => builder({ outputFolders: "-o= --output= --out= --dest=" });

/** Prints the version, or sets it when given one. */
const version = (): Program =>
  program({
    unlisted: "inert",
    refine(args, call) {
      if (args.operands.length > 0) call.write("pyproject.toml", { mode: "edit" });
    },
  });

const scriptRunner = (inert = ""): Program =>
  program({ inert, stopAfter: 1, refine: (args, call) => runScriptOrProgram(args.operands, call) });

const poetry = (): Program =>
  program({
    inert: "-q --quiet -v --verbose -n --no-interaction --ansi --no-ansi --no-plugins --no-cache",
    options: { "-C --directory -P --project=": chdir },
    help: "-h -V",
    sharesOptions: true,
    subcommands: {
      "install add remove update lock sync": only("install"),
      "show about list help debug": only(),
      search: only("fetch"),
      check: only("verify"),
      run: environmentRunner(),
      "new init": scaffold("--name= --python= --description= --author= --dependency= --dev-dependency= --license="),
      build: builds(),
      publish: publisher(),
      export: exporter(),
      version: version(),
      env: program({
        subcommands: {
          info: pathQuery(/^(?:-p|--path)$/, "VIRTUAL_ENV POETRY_VIRTUALENVS_PATH"),
          list: only(),
          activate: shellSetup(),
          "use remove": only("install"),
        },
      }),
      cache: program({ subcommands: { list: only(), clear: only("install") } }),
      source: program({ subcommands: { show: only(), "add remove": only("install") } }),
      config: settings({ user: ".config/pypoetry/config.toml", project: "poetry.toml", usual: "user" }),
      "self python": listsOr("show list", "change-machine"),
    },
  });

const pipenv = (): Program =>
  program({
    inert: "--where --venv --py --python= -v --verbose -q --quiet --bare --site-packages",
    options: { "--rm --clear": causes("install"), "--envs --support": causes("show-secrets") },
    subcommands: {
      "install uninstall sync lock update upgrade clean": program({
        options: { "--system": causes("change-machine") },
        unlisted: "inert",
        always: does("install"),
      }),
      "graph requirements scripts": only(),
      "check scan audit verify": only("verify"),
      run: scriptRunner(),
    },
  });

const pdm = (): Program =>
  program({
    inert: "-v --verbose -q --quiet -I --ignore-python -n --non-interactive --no-cache",
    subcommands: {
      "install add remove update lock sync use import": program({
        options: { "-g --global": causes("change-machine"), "-p --project=": chdir },
        unlisted: "inert",
        always: does("install"),
      }),
      "venv cache python": listsOr("list info find activate", "install"),
      "list info show": only(),
      "search outdated": only("fetch"),
      run: scriptRunner("-v -q -l --list -s --site-packages --venv="),
      "init new": scaffold("--python= --license= --backend="),
      build: builds(),
      publish: publisher(),
      export: exporter(),
      config: settings({ user: ".config/pdm/config.toml", project: "pdm.toml", usual: "user" }),
      self: only("change-machine"),
    },
  });

const hatch = (): Program =>
  program({
    inert: "-e= --env= -v --verbose -q --quiet --no-color",
    subcommands: {
      run: scriptRunner(),
      test: testRunner({ inert: "-a --all -c --cover -p --parallel -r --randomize -k= -x -v -q", prints: "--show" }),
      fmt: formatter({ inert: "-l --linter -f --formatter", checks: "--check" }),
      "build clean": builder({ inert: "-t= --target=", operand: writeTree }),
      new: program({ inert: "-i --interactive --cli --init", operands: [text, newFolder], always: does("run") }),
      config: listsOr("show find", "change-machine"),
      publish: publisher(),
      version: version(),
      "status dep project": only(),
      env: program({ subcommands: { "show find": only(), "create remove prune": only("install") } }),
      "self python": listsOr("show find", "change-machine"),
    },
  });

export const projectManagers: Family = {
  poetry,
  pipenv,
  pdm,
  hatch,
  "flit maturin": () =>
    program({
      subcommands: {
        "build sdist": builds(),
        "install develop": only("install"),
        "init new": scaffold("-b= --bindings= --name="),
        "publish upload": publisher(),
      },
    }),
  rye: () =>
    program({
      subcommands: {
        "add remove sync lock pin fetch": only("install"),
        "list show": only(),
        run: scriptRunner(),
        test: testRunner({ inert: "-a --all -v -q" }),
        init: scaffold(),
        build: builds(),
        publish: publisher(),
        "install uninstall tools self": only("change-machine"),
      },
    }),
  pyenv: () => versionManager(".python-version", environmentRunner()),
};
