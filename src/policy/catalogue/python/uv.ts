import {
  type Arguments,
  chdir,
  type Family,
  flag,
  load,
  loose,
  only,
  type Program,
  program,
  send,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  editsHome,
  formatter,
  isWebUrl,
  linter,
  packageIndex,
  packageSource,
  projectCode,
  scaffold,
} from "../toolchain/index.ts";
import { isInstalled, runInEnvironment, runPackage } from "./environment.ts";
import { runModule, runScript } from "./interpreter.ts";
import { pipCompile, requirements } from "./pip.ts";
import { virtualEnvironment } from "./standard-modules.ts";

/** Options that uv accepts on every command that resolves packages. */
const COMMON = `-q --quiet -v --verbose --color= --native-tls --system-certs --offline --allow-insecure-host= --preview
  --config-file= -n --no-* -p= --python= --managed-python --python-preference= --python-platform=
  --index-strategy= --keyring-provider= -U
  --upgrade -P= --upgrade-package= --upgrade-group= --resolution= --prerelease= --fork-strategy= --exclude-newer=
  --exclude-newer-package= --reinstall --reinstall-package= --link-mode= --compile-bytecode -C= --config-setting=
  --refresh --refresh-package= --torch-backend= --isolated --extra= --all-extras --dev --only-dev --group= --only-group=
  --all-groups --locked --frozen --active --exact --inexact --all-packages --package= --no-extra= --no-group=
  --no-binary-package= --no-build-package= --no-build-isolation-package= --no-install-package= --no-sources-package=
  --no-editable-package= --output-format=`;

const common = (): Program => ({
  inert: COMMON,
  options: {
    "--directory=": chdir,
    "--project=": text,
    "--cache-dir=": writeTree,
    "--index --default-index -i --index-url --extra-index-url=": packageIndex,
    "-f --find-links=": packageSource,
  },
});

const EXTRA_PACKAGES = { "-w --with --with-editable --with-requirements=": "install", "--env-file=": load } as const;

const run = (): Program =>
  program({
    options: { ...EXTRA_PACKAGES, "-m --module": flag, "-s --script --gui-script": flag },
    stopAfter: 1,
    refine(args, call) {
      const [target, ...rest] = args.operands;
      if (!target) return;
      const name = textOf(target) ?? "";
      const comesFromWith = args.values("--with").some((value) => textOf(value) === name);
      if (isWebUrl(target)) call.act("run-download", target);
      else if (args.has("-m")) runModule(target, rest, call);
      else if (args.has("-s")) runScript(target, rest, call);
      else if (comesFromWith && !isInstalled(name, call)) runPackage(args.operands, call, true);
      else runInEnvironment(args.operands, call);
    },
  });

const toolRun = ({ inert, options }: Program = {}): Program =>
  program({
    inert: `${inert ?? ""} -c= --constraints= --overrides= --lfs`,
    options: { ...options, ...EXTRA_PACKAGES, "--from=": text },
    stopAfter: 1,
    refine: (args, call) => runPackage(args.operands, call, args.has("--from")),
  });

const REQUIREMENT_FILES = {
  "-r --requirements --requirement -c --constraints --constraint --overrides --override -b --build-constraints=":
    requirements,
};

const pipInterface = (): Program => ({
  subcommands: {
    "install uninstall sync": {
      inert:
        "-e= --editable= --require-hashes --no-binary= --only-binary= --python-version= --strict --dry-run --pre --force-reinstall --disable-pip-version-check",
      options: {
        ...REQUIREMENT_FILES,
        "-t --target --prefix=": writeTree,
        "--system --user --break-system-packages": "change-machine",
      },
      operands: [packageSource],
      always: "install",
    },
    compile: pipCompile("--python-version= -c= --constraints="),
    "list show freeze tree check": "inspect",
  },
});

const changesDependencies = (): Program =>
  program({
    inert: `--optional= --lfs --editable --raw --raw-sources --bounds= --rev= --tag= --branch= --workspace -m= --marker=`,
    options: { ...REQUIREMENT_FILES, "--script=": writeTree, "--check --check-exists": flag, "--dry-run": flag },
    refine(args: Arguments, call) {
      const action = args.has("--check") ? "verify" : args.has("--dry-run") ? "fetch" : "install";
      call.at(args.value("--project") ?? ".").act(action);
    },
  });

const uv = (): Program =>
  program({
    ...common(),
    help: "-h -V",
    sharesOptions: true,
    subcommands: {
      run: run(),
      "add remove sync lock": changesDependencies(),
      pip: pipInterface(),
      venv: virtualEnvironment(
        "--seed --force --allow-existing --prompt= --system-site-packages --relocatable",
        ".venv",
      ),
      init: scaffold("--package --name= --description= --vcs= --build-backend= --author-from="),
      export: loose({ options: { "-o --output-file=": write } }),
      version: program({
        inert: "--short",
        options: { "--bump=": text, "--dry-run": flag },
        refine(args, call) {
          const changes = args.has("--bump") || args.operands.length > 0;
          if (changes && !args.has("--dry-run")) call.write("pyproject.toml", { mode: "edit" });
        },
      }),
      build: builder({ outputFolders: "-o= --out-dir=", operand: projectCode }),
      publish: loose({
        inert: "-t= --token= -u= --username= --password= --publish-url= --check-url= --trusted-publishing=",
        options: { "--dry-run": flag },
        operands: [send],
        refine: (args, call) => call.act(args.has("--dry-run") ? "fetch" : "change-remote"),
      }),
      format: formatter({ options: { "--version=": text }, checks: "--check --diff" }),
      check: linter(),
      audit: "fetch",
      "tree help workspace generate-shell-completion": "inspect",
      tool: {
        subcommands: { run: toolRun(), "list dir": "inspect", "update-shell": only(editsHome(".bashrc")) },
        otherSubcommand: "change-machine",
      },
      python: {
        subcommands: {
          "list find dir": "inspect",
          "install upgrade uninstall": loose({
            options: { "--default": "change-machine", "-i --install-dir=": writeTree },
            always: "install",
          }),
          pin: loose({
            options: { "--global": "change-machine" },
            refine(args, call) {
              if (args.operands.length > 0) call.write(".python-version");
            },
          }),
          "update-shell": only(editsHome(".bashrc")),
        },
      },
      cache: { subcommands: { "dir size": "inspect", "clean prune": "install" } },
      self: { subcommands: { version: "inspect", update: "change-machine" } },
      auth: { subcommands: { "token helper": "show-credential", "login logout": "change-machine", dir: "inspect" } },
    },
  });

export const uvTools: Family = { uv, uvx: () => toolRun(common()) };
