import {
  chdir,
  type Family,
  flag,
  loose,
  only,
  type Program,
  program,
  type Role,
  shellSetup,
  text,
  textOf,
  write,
} from "../core/index.ts";
import { editsHome, newFolder, pathQuery, scaffold } from "../toolchain/index.ts";
import { runInEnvironment, runPackage, runScriptOrProgram } from "./environment.ts";
import { requirements } from "./pip.ts";

/** Environments in conda's own `envs` folder are its to manage; any other prefix is a folder like the rest. */
const isManaged = (path: string | undefined): boolean =>
  /(?:conda|mamba|forge)\d?\/envs\/\w[\w.-]*\/?$/.test(path ?? "");

const prefix: Role = (value, call) => {
  if (!isManaged(textOf(value))) newFolder(value, call);
};

const CHANGING = `-n= --name= -c= --channel= -y --yes -q --quiet -v --verbose --json --clone= --solver= --revision=
  --repodata-fn= --subdir= --platform= -r= --root-prefix=`;

const install = (): Program =>
  loose({
    inert: CHANGING,
    options: { "-p --prefix=": prefix, "-f --file=": requirements, "-d --dry-run": flag },
    refine: (args, call) => call.act(args.has("--dry-run") ? "fetch" : "install"),
  });

const remove = (wholeEnvironment: boolean): Program =>
  loose({
    inert: CHANGING,
    options: { "-p --prefix=": text, "-a --all": flag },
    refine(args, call) {
      const folder = args.value("-p");
      const deletes = folder && (wholeEnvironment || args.has("--all")) && !isManaged(textOf(folder));
      if (deletes) call.delete(folder, { recursive: true });
      else if (folder) prefix(folder, call);
      call.act("install");
    },
  });

const exportEnvironment = (): Program => loose({ options: { "-f --file=": write } });

const conda = (): Program => ({
  inert: "-v --verbose -q --quiet --json --no-plugins --no-rc --no-env -y --yes",
  help: "-h -V",
  subcommands: {
    "install create update upgrade": install(),
    "remove uninstall": remove(false),
    "clean rename": "install",
    info: pathQuery(/^--(?:base|root)$/, "CONDA_ROOT_PREFIX MAMBA_ROOT_PREFIX"),
    "activate deactivate list compare doctor notices help repoquery": "inspect",
    search: "fetch",
    export: exportEnvironment(),
    run: program({
      inert: `-n= --name= -p= --prefix= -r= --root-prefix= --no-capture-output --live-stream -s -v --verbose --dev
          --debug-wrapper-scripts --clean-env -a= --attach=`,
      options: { "--cwd=": chdir },
      stopAfter: 1,
      refine: (args, call) => runInEnvironment(args.operands, call),
    }),
    env: {
      subcommands: {
        "create update": install(),
        remove: remove(true),
        list: "inspect",
        export: exportEnvironment(),
        config: { subcommands: { vars: { subcommands: { list: "inspect" }, otherSubcommand: "install" } } },
      },
    },
    config: loose({
      options: {
        "--add --append --prepend --set --remove --remove-key --stdin --write-default": flag,
        "--env": flag,
        "--file=": text,
      },
      refine(args, call) {
        const verb = textOf(args.operands[0]) ?? "";
        if (!args.has("--add") && !/^(append|prepend|set|remove|remove-key)$/.test(verb)) return;
        if (args.has("--env")) call.act("install");
        else call.write(args.value("--file") ?? call.home(".condarc"), { mode: "edit" });
      },
    }),
    init: only(editsHome(".bashrc")),
    "shell.bash shell.zsh shell.posix": shellSetup(),
    shell: {
      inert: "-s= --shell=",
      subcommands: { "hook activate deactivate": shellSetup(), "init deinit reinit": only(editsHome(".bashrc")) },
    },
    build: "run",
    "self-update self tos auth": "change-machine",
  },
});

const pixi = (): Program => ({
  inert: "-v --verbose -q --quiet --color= --no-progress",
  help: "-h -V",
  sharesOptions: true,
  subcommands: {
    "add a install i reinstall remove rm update upgrade lock clean import": "install",
    "list ls tree t info completion help": "inspect",
    search: "fetch",
    init: scaffold("-c= --channel= -p= --platform= -i= --import= --format="),
    "run r": program({
      inert: "-e= --environment= --manifest-path= --frozen --locked --no-install --clean-env --skip-deps -q -v",
      stopAfter: 1,
      refine({ operands }, call) {
        const [command] = operands;
        if (command && operands.length === 1 && /\s/.test(textOf(command) ?? "")) call.shell(command);
        else runScriptOrProgram(operands, call);
      },
    }),
    "exec x": program({
      inert: "-c= --channel=",
      options: { "-s --spec -w --with=": text },
      stopAfter: 1,
      refine: (args, call) => runPackage(args.operands, call, true),
    }),
    "shell-hook": shellSetup(),
    "workspace project build": "run",
    task: { subcommands: { "list ls": "inspect" }, otherSubcommand: "run" },
    "global g": { subcommands: { "list ls": "inspect" }, otherSubcommand: "change-machine" },
    "self-update auth": "change-machine",
    config: {
      subcommands: { "list ls": "inspect" },
      otherSubcommand: loose({ options: { "-g --global -s --system": "change-machine" }, always: "run" }),
    },
    "upload publish": "change-remote",
  },
});

export const condaTools: Family = { "conda mamba micromamba": conda, pixi };
