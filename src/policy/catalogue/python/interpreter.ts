import {
  applyProgram,
  basename,
  byName,
  type Call,
  display,
  dropPrefix,
  type Family,
  flag,
  installedProgram,
  known,
  lineStream,
  ParsedArguments,
  type Program,
  prefixOf,
  program,
  type Role,
  readSourceFile,
  type Subcommands,
  strict,
  textOf,
  type Value,
  wordsOf,
  wrapper,
  write,
} from "../core/index.ts";
import { isStdin, printsToolchainPath, projectCode, runByName, runSourceFile } from "../toolchain/index.ts";
import { django } from "./django.ts";
import { setupScript } from "./setup-script.ts";
import { pydoc, standardModules } from "./standard-modules.ts";

/** Modules that are a catalogued program of the same name, with `-` for `_`. */
const TOOL_MODULES = `pip uv pipx poetry pipenv pdm hatch flit virtualenv twine conda maturin keyring pytest tox nox
  coverage behave nose2 mypy pyright basedpyright ty ruff black isort flake8 pylint bandit pycodestyle pyflakes pydocstyle
  autopep8 autoflake yapf pyupgrade docformatter vulture radon pip_audit pipdeptree yamllint sqlfluff jupyter jupytext
  papermill uvicorn gunicorn hypercorn daphne flask fastapi streamlit celery mkdocs alembic pre_commit playwright
  yt_dlp invoke cython pyrefly dotenv`;

const RENAMED_MODULES: Readonly<Record<string, string>> = {
  django: "django-admin",
  build: "pyproject-build",
  "sphinx sphinx.cmd.build": "sphinx-build",
  "twisted.trial": "trial",
  lib2to3: "2to3",
  "torch.distributed.run": "torchrun",
  IPython: "ipython",
  PyInstaller: "pyinstaller",
  notebook: "jupyter notebook",
  jupyterlab: "jupyter lab",
  nbconvert: "jupyter nbconvert",
  ipykernel: "jupyter kernelspec",
  awscli: "aws",
  "piptools.scripts.compile": "pip-compile",
  "huggingface_hub.commands.huggingface_cli": "hf",
};

/** Runs a script or a module after some options of its own, as a profiler or debugger does. */
export function pythonWrapper(spec: Program): Program {
  return program<string>({
    ...spec,
    options: { ...spec.options, "-m --module": flag },
    stopAfter: 1,
    refine(args, call) {
      const [target, ...rest] = args.operands;
      if (target) (args.has("-m") ? runModule : runScript)(target, rest, call);
      spec.refine?.(args, call);
    },
  });
}

/** What is not one of the debugger's own commands is a Python statement. */
const debuggerCommand: Role = (command, call) => {
  if (/[(=]/.test(display(command)))
    call.interpret("python", dropPrefix(command, prefixOf(command)[0] === "!" ? 1 : 0));
};

const WRAPPER_MODULES: Family = {
  "cProfile profile": () =>
    pythonWrapper({ inert: "-s= --sort=", options: { "-o --outfile=": (path, call) => call.write(path) } }),
  "pdb ipdb": () => pythonWrapper({ options: { "-c --command=": debuggerCommand }, always: "run" }),
};

export function runModule(module: Value, argv: readonly Value[], call: Call): void {
  const name = textOf(module);
  if (name === undefined) {
    call.act("unreadable", `the module that ${call.name} runs is known only at run time`);
    return;
  }
  const entry = byName(standardModules, name) ?? byName(WRAPPER_MODULES, name);
  const command = wordsOf(TOOL_MODULES).includes(name) ? name.replace("_", "-") : byName(RENAMED_MODULES, name);
  if (command) {
    call.run([...wordsOf(command), ...argv]);
    return;
  }
  call.enter(`-m ${name}`);
  if (entry) applyProgram(entry(), argv, call);
  else {
    call.act("run");
    const path = name.replaceAll(".", "/");
    const file = [`${path}/__main__.py`, `${path}.py`, `src/${path}/__main__.py`, `src/${path}.py`].find((one) =>
      call.exists(one),
    );
    if (file) readSourceFile("python", known(file), call, { args: argv });
  }
}

/** Scripts whose subcommands are the same in every project. */
const CONVENTIONAL_SCRIPTS: Family = { "manage.py": django, "setup.py": setupScript };

export function runScript(script: Value, argv: readonly Value[], call: Call): void {
  const name = textOf(basename(script)) ?? "";
  const conventional = byName(CONVENTIONAL_SCRIPTS, name);
  if (isStdin(script)) call.interpret("python", call.stdin, { args: argv });
  else if (/^run_?tests\.py$/.test(name)) {
    projectCode(script, call);
    readSourceFile("python", script, call, { args: argv });
    runByName("tests", argv, call);
  } else if (!conventional) runSourceFile("python", script, call, { args: argv });
  else {
    projectCode(script, call);
    readSourceFile("python", script, call, { args: argv });
    call.enter(name);
    applyProgram(conventional(), argv, call);
  }
}

/** `-c` and `-m` end the options, so each is read as a flag before the one operand that it applies to. */
const ENDS_OPTIONS = /^(-[bBdEiIOPqRsSuvx]*[cm])(.+)$/s;

function detachCode(argv: readonly Value[]): readonly Value[] {
  const index = argv.findIndex((word) => /^-[bBdEiIOPqRsSuvx]*[cm]/.test(textOf(word) ?? ""));
  const word = argv[index];
  const [, option, rest] = ENDS_OPTIONS.exec(textOf(word) ?? "") ?? [];
  if (word?.kind !== "known" || !option || !rest) return argv;
  return [...argv.slice(0, index), known(option), { ...word, text: rest }, ...argv.slice(index + 1)];
}

const IMPORTS_THEN_PRINTS = /^\s*(?:import [\w., ]{1,200}[;\n]\s{0,9}){1,9}print\((.{1,200})\)\s*$/;
const INSTALLED_PATH =
  /^(?:[\w.]+\.__file__|os\.path\.dirname\([\w.]+\.__file__\)|[\w.]+\.__path__\[0\]|site\.getsitepackages\(\)\[0\]|site\.getusersitepackages\(\)|sys\.(?:base_)?prefix|sysconfig\.get_path(?:\(["']\w+["']\)|s\(\)\[["']\w+["']\])|\w+\.get_include\(\))$/;

/** Code that only asks where something is installed. */
function describeOutput(code: string, call: Call): void {
  const printed = IMPORTS_THEN_PRINTS.exec(code)?.[1] ?? "";
  if (printed === "sys.executable") call.print(lineStream(installedProgram("python")));
  else if (INSTALLED_PATH.test(printed)) printsToolchainPath(call, "PYTHONPATH PYTHONHOME PYTHONUSERBASE");
}

const built = (option: string, family: Family): Subcommands =>
  Object.fromEntries(Object.entries(family).map(([names, build]) => [option + wordsOf(names).join("|"), build()]));

function python(): Program {
  const spec: Program = {
    inert: "-b -B -d -E -I -O -P -q -R -s -S -u -v -x -W= -X= --check-hash-based-pycs=",
    options: {
      "-c": flag,
      "-m": flag,
      "-i": flag,
      "-V -h -? --version --help --help-env --help-xoptions --help-all": flag,
    },
    stopAfter: 1,
  };
  return {
    ...spec,
    handsTo: () => ({
      ...built("-m ", { ...standardModules, ...WRAPPER_MODULES }),
      ...built("", CONVENTIONAL_SCRIPTS),
    }),
    parse(argv, call) {
      const args = new ParsedArguments(spec, detachCode(argv));
      const [target, ...rest] = args.operands;
      if (args.unlisted) call.act("unknown-option", `${call.name} ${args.unlisted}`);
      if (args.uncertain && target?.kind !== "unknown") {
        call.act("unreadable", `an option of ${call.name} is known only at run time`);
      }
      if (args.has("-V")) return;
      if (!target) call.interpret("python", call.stdin);
      else if (args.has("-c")) call.interpret("python", target, { args: rest });
      else (args.has("-m") ? runModule : runScript)(target, rest, call);
      if (args.has("-c")) describeOutput(textOf(target) ?? "", call);
      if (target && args.has("-i")) call.interpret("python", call.stdin);
    },
  };
}

/** The Windows launcher takes one option of its own first. */
const PICKS_VERSION = /^-(?:[23](?:\.\d+)?t?(?:-(?:32|64|arm64))?|V:\S+)$/;
const LISTS_VERSIONS = /^(?:-0p?|--list(?:-paths)?)$/;

export const interpreters: Family = {
  "python pythonw pypy": python,
  "py pyw"() {
    const interpreter = python();
    return {
      ...interpreter,
      parse(argv, call) {
        const first = textOf(argv[0]) ?? "";
        if (LISTS_VERSIONS.test(first) && argv.length === 1) return;
        applyProgram(interpreter, PICKS_VERSION.test(first) ? argv.slice(1) : argv, call);
      },
    };
  },
  pydoc,
  kernprof: () =>
    pythonWrapper({
      inert: "-l --line-by-line -b --builtin -v --view -z -u= --unit=",
      options: { "-o --outfile=": write },
    }),
  torchrun: () =>
    pythonWrapper({
      inert: `--standalone --nnodes= --nproc_per_node= --nproc-per-node= --node_rank= --node-rank= --master_addr=
        --master-addr= --master_port= --master-port= --rdzv_backend= --rdzv_endpoint= --rdzv_id= --max-restarts=`,
    }),
  accelerate: () =>
    strict("", {
      subcommands: {
        launch: pythonWrapper({
          inert: "-q --quiet --cpu --multi_gpu --config_file= --num_processes= --mixed_precision= --gpu_ids=",
        }),
        env: "inspect",
        config: "change-machine",
      },
    }),
  "py-spy": () => ({
    inert: "-r= --rate= -d= --duration= -f= --format= -s --subprocesses -n --native -i --idle -l --locals -j --json",
    options: { "-p --pid=": "change-machine", "-o --output=": write },
    sharesOptions: true,
    subcommands: { "record top dump": wrapper() },
  }),
  ipython: () =>
    program({
      inert: "-i --quiet --no-banner --quick --classic --nosep --pdb --matplotlib=? --pylab=? --profile= --colors=",
      options: { "-c=": (code, call) => call.interpret("python", code), "-m": flag },
      stopAfter: 1,
      refine(args, call) {
        const [target, ...rest] = args.operands;
        if (target) (args.has("-m") ? runModule : runScript)(target, rest, call);
        else if (!args.has("-c")) call.interpret("python", call.stdin);
      },
    }),
};
