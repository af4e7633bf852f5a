import {
  applyProgram,
  basename,
  byName,
  type Call,
  type Family,
  flag,
  known,
  ParsedArguments,
  type Program,
  type ProgramSpec,
  program,
  textOf,
  type Value,
  wordsOf,
} from "../core/index.ts";
import { runInline } from "../inline/index.ts";
import { isStdin, projectCode } from "../toolchain/index.ts";
import { django } from "./django.ts";
import { setupScript } from "./setup-script.ts";
import { standardModules } from "./standard-modules.ts";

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
export function pythonWrapper(spec: ProgramSpec): Program {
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

const WRAPPER_MODULES: Family = {
  "cProfile profile": () =>
    pythonWrapper({ inert: "-s= --sort=", options: { "-o --outfile=": (path, call) => call.write(path) } }),
  "pdb ipdb": () => pythonWrapper({ inert: "-c= --command=", always: (call) => call.act("run") }),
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
  else call.act("run");
}

/** Scripts whose subcommands are the same in every project. */
const CONVENTIONAL_SCRIPTS: Family = { "manage.py": django, "setup.py": setupScript };

export function runScript(script: Value, argv: readonly Value[], call: Call): void {
  const name = textOf(basename(script)) ?? "";
  const conventional = byName(CONVENTIONAL_SCRIPTS, name);
  if (isStdin(script)) runInline("python", call.stdin, call);
  else if (!conventional) call.runFile(script);
  else {
    projectCode(script, call);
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

function python(): Program {
  const spec: ProgramSpec = {
    inert: "-b -B -d -E -I -O -P -q -R -s -S -u -v -x -W= -X= --check-hash-based-pycs=",
    options: {
      "-c": flag,
      "-m": flag,
      "-i": flag,
      "-V -h -? --version --help --help-env --help-xoptions --help-all": flag,
    },
    stopAfter: 1,
  };
  return (argv, call) => {
    const args = new ParsedArguments(spec, detachCode(argv));
    const [target, ...rest] = args.operands;
    if (args.unlisted) call.act("unknown-option", `${call.name} ${args.unlisted}`);
    if (args.uncertain && target?.kind !== "unknown") {
      call.act("unreadable", `an option of ${call.name} is known only at run time`);
    }
    if (args.has("-V")) return;
    if (!target) runInline("python", call.stdin, call);
    else if (args.has("-c")) runInline("python", target, call);
    else (args.has("-m") ? runModule : runScript)(target, rest, call);
    if (target && args.has("-i")) runInline("python", call.stdin, call);
  };
}

export const interpreters: Family = {
  "python pythonw pypy py": python,
  ipython: () =>
    program({
      inert: "-i --no-banner --quick --classic --nosep --pdb --matplotlib=? --pylab=? --profile= --colors=",
      options: { "-c=": (code, call) => runInline("python", code, call), "-m": flag },
      stopAfter: 1,
      refine(args, call) {
        const [target, ...rest] = args.operands;
        if (target) (args.has("-m") ? runModule : runScript)(target, rest, call);
        else if (!args.has("-c")) runInline("python", call.stdin, call);
      },
    }),
};
