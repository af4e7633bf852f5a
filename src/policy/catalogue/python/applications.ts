import {
  bareProgram,
  chdir,
  codeFile,
  type Family,
  flag,
  isOneOf,
  load,
  loose,
  only,
  type Program,
  program,
  type Role,
  shellLine,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  compiler,
  databaseChange,
  editsHome,
  isWebUrl,
  newFolder,
  oneTask,
  projectCode,
  scaffold,
  served,
  type TaskTable,
} from "../toolchain/index.ts";
import { django } from "./django.ts";

const PROJECT_COMMANDS: TaskTable = [[/^((init|reset|drop|seed|create)[-_]?db|db[-_])/, "change-remote"]];

const flask = (): Program => ({
  inert: "-A= --app= --debug --no-debug",
  options: { "-e --env-file=": load },
  subcommands: {
    routes: "inspect",
    shell: { parse: (_argv, call) => call.interpret("python", call.stdin) },
    db: {
      subcommands: {
        "current heads history show branches check": "fetch",
        "init migrate revision merge": "run",
      },
      otherSubcommand: only((call) => call.act(databaseChange(call))),
    },
  },
  otherSubcommand: oneTask(PROJECT_COMMANDS),
});

const celery = (): Program => ({
  inert: "-A= --app= -b= --broker= --result-backend= --config= -q --quiet -C --no-color",
  options: { "--workdir=": chdir },
  subcommands: {
    "worker beat flower events multi": builder({
      outputs: "-f= --logfile= --pidfile=",
      options: { "--executable=": bareProgram },
    }),
    "inspect status result list report graph": "fetch",
    "purge control call migrate amqp": "change-remote",
  },
});

const notebookServer = (): Program =>
  program({
    options: { "--notebook-dir --ServerApp.root_dir=": served, "--generate-config": flag },
    unlisted: "run",
    refine(args, call) {
      if (args.has("--generate-config") || isOneOf(args.operands[0], "password")) editsHome(".jupyter")(call);
      else if (isOneOf(args.operands[0], "stop")) call.act("change-machine");
      else if (!isOneOf(args.operands[0], "list")) call.act("run");
    },
  });

const server = (outputs = ""): Program =>
  builder({
    outputs: `--pid= --access-logfile= --error-logfile= --log-file= ${outputs}`,
    options: { "--env-file=": load, "--chdir --app-dir=": projectCode },
  });

const nbconvert = (): Program =>
  compiler({
    inert: "--to= --template= --no-* --allow-errors --log-level= --stdin --ExecutePreprocessor.*",
    prints: "--stdout",
    runs: "--execute",
    fixes: "--inplace --clear-output",
    outputs: "--output=",
    outputFolders: "--output-dir=",
  });

const kernelspec = (): Program => ({
  subcommands: {
    list: "inspect",
    install: loose({
      options: { "--sys-prefix": flag },
      refine: (args, call) => call.act(args.has("--sys-prefix") ? "install" : "change-machine"),
    }),
  },
  otherSubcommand: "change-machine",
});

const jupyter = (): Program => ({
  inert: "--paths --config-dir --data-dir --runtime-dir --json",
  subcommands: {
    "notebook lab server nbclassic": notebookServer(),
    nbconvert: nbconvert(),
    "execute run": builder({ operand: projectCode }),
    kernelspec: kernelspec(),
    "labextension nbextension": { subcommands: { list: "inspect" }, otherSubcommand: "install" },
    trust: only(editsHome(".local/share/jupyter")),
  },
});

const huggingFace = (): Program => {
  const account = { whoami: only("fetch"), "login logout switch": only(editsHome(".cache/huggingface/token")) };
  return {
    subcommands: {
      ...account,
      auth: { subcommands: { ...account, list: "inspect", token: "show-credential" } },
      download: loose({ options: { "--local-dir --cache-dir=": writeTree }, always: "install" }),
      "upload upload-large-folder": loose({
        inert: "--repo-type= --revision= --token= --commit-message= --delete=",
        options: { "--include --exclude=": flag },
        always: "change-remote",
        refine(args, call) {
          // The Hub leaves out what the folder's `.gitignore` names.
          const seeks = args.has("--include") ? undefined : { omits: ["ignored" as const] };
          for (const path of args.operands.slice(1, 2)) call.read(path, { use: "send", recursive: true, seeks });
        },
      }),
      "env version scan-cache": "inspect",
      "delete-cache": "install",
      cache: {
        subcommands: {
          "scan ls verify": "inspect",
          "delete rm prune": loose({ options: { "--cache-dir=": writeTree }, always: "install" }),
        },
      },
      "repo repos repo-files tag jobs models datasets spaces endpoints": {
        subcommands: { "ls list info ps logs inspect": "fetch" },
        otherSubcommand: "change-remote",
      },
    },
  };
};

/** A template may have hooks, so a remote one is code that is downloaded and run. */
const template: Role = (value, call) => {
  if (call.isDirectory(value)) call.runFile(value);
  else call.act("run-package", value);
};

export const applications: Family = {
  "django-admin manage.py": django,
  flask,
  fastapi: () =>
    strict("--host= --port= --reload --no-reload --workers= --app= --root-path= --proxy-headers -e= --entrypoint=", {
      subcommands: { "dev run": "run", "deploy cloud": "change-remote" },
    }),
  gunicorn: () => server("-p="),
  "uvicorn hypercorn daphne granian waitress-serve": () => server(),
  "streamlit chainlit": () => ({
    subcommands: {
      run: {
        unlisted: "run",
        operands: [(app, call) => (isWebUrl(app) ? call.act("run-download", app) : codeFile(app, call)), text],
      },
      "hello init cache": "run",
      "version config help": "inspect",
    },
  }),
  celery,
  jupyter,
  "jupyter-notebook jupyter-lab jupyter-server": notebookServer,
  "jupyter-nbconvert": nbconvert,
  jupytext: () => compiler({ inert: "--to= --from= --set-formats=", outputs: "-o= --output=", fixes: "--sync" }),
  papermill: () => ({
    inert: "-p== --parameters== -r== -k= --kernel= -f= -y= --cwd=",
    unlisted: "run",
    operands: [codeFile, write, text],
  }),
  "tensorboard marimo gradio": () => ({
    inert: "--logdir= --port= -p= --host= --bind_all --reload_interval= --headless --no-token --watch",
    always: "run",
  }),
  "sphinx-build sphinx-autobuild": () => ({
    inert: "-b= -M= --builder= -j= --jobs= -c= -D= -A= -t= -W -n -a -E -q -Q -v -T --keep-going",
    options: { "-d --doctree-dir -w --warning-file=": writeTree, "--pre-build --post-build=": shellLine },
    unlisted: "run",
    operands: [projectCode, writeTree, text],
    always: "run",
  }),
  "sphinx-apidoc pdoc stubgen": () => builder({ outputFolders: "-o= --output= --output-dir= --output-directory=" }),
  "sphinx-quickstart": () => scaffold("-p= --project= -a= --author= -v= -r= --release= -l= --language="),
  mkdocs: () => ({
    inert: "-q --quiet -v --verbose",
    help: "-h -V",
    subcommands: {
      "build serve": builder({ outputFolders: "-d= --site-dir=" }),
      new: scaffold(),
      "get-deps": "inspect",
      "gh-deploy": "change-remote",
    },
  }),
  "nuitka f2py": () => builder({ outputFolders: "--output-dir= --build-dir=" }),
  pyreverse: () => builder({ outputFolders: "-d= --output-directory=" }),
  pybabel: () => builder({ outputFolders: "-d= --directory= --output-dir= -o= --output-file=" }),
  towncrier: () => builder({ options: { "--dir=": projectCode } }),
  scrapy: () =>
    builder({ outputs: "-o= -O= --output= --overwrite-output= --logfile= --profile= --lsprof= --pidfile=" }),
  mlflow: () => ({ subcommands: { "ui server": "run", "gc db": "change-remote" } }),
  pyinstaller: () => builder({ outputFolders: "--distpath= --workpath= --specpath=" }),
  "cython cythonize": () =>
    compiler({
      inert: "-3 -2 -i -a --cplus",
      outputs: "-o= --output-file= --generate-shared=",
      outputFolders: "--gdb-outdir=",
    }),
  cookiecutter: () => ({ options: { "-o --output-dir=": newFolder }, unlisted: "run", operands: [template, text] }),
  "huggingface-cli hf": huggingFace,
};
