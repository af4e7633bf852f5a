import {
  type Arguments,
  applyProgram,
  type Call,
  chdir,
  type Family,
  joinWith,
  load,
  loose,
  only,
  type Program,
  program,
  runAfterDashes,
  runAfterName,
  shellLine,
  shellSetup,
  strict,
  text,
  textOf,
  type Value,
  wrapper,
  write,
} from "../core/index.ts";
import { newFolder, projectCode, rewrites, runEachTask, runTask, versionManager } from "../toolchain/index.ts";

function runNamedTask({ operands: [name, ...extra] }: Arguments, call: Call): void {
  if (name) runTask(name, extra, call);
}

const expandsAgain = (word: Value): boolean => /[$`]/.test(textOf(word) ?? "");
const inDoubleQuotes = (word: Value) => (word.kind === "known" ? JSON.stringify(word.text) : word);

/**
 * `devbox run NAME` takes a script of the project if it has that name, and shell code otherwise. The other words reach
 * that shell in double quotes, so it expands them again.
 */
function devboxRun(args: Arguments, call: Call): void {
  const [first = "", ...rest] = args.operands;
  const name = textOf(args.operands[0]);
  const isScript =
    name !== undefined &&
    new RegExp(`"scripts"[^]*"${name.replace(/\W/g, "\\$&")}"\\s*:`).test(call.fileText("devbox.json") ?? "");
  if (rest.some(expandsAgain) || !(isScript || /^[\w./+-]+$/.test(name ?? "")))
    call.shell(joinWith([first, ...rest.map(inDoubleQuotes)], " "));
  else if (isScript) runNamedTask(args, call);
  else call.run(args.operands);
}

const devbox = (): Program => ({
  inert: "-q --quiet",
  subcommands: {
    run: {
      inert: "-e= -l -q --env= --list --pure --quiet",
      options: { "-c --config=": chdir, "--env-file=": load },
      stopAfter: 1,
      refine: devboxRun,
    },
    shellenv: shellSetup("show-secrets"),
    "list ls info version help": "inspect",
    search: "fetch",
    "add rm install update init": "install",
    services: { subcommands: { ls: "inspect", "up start stop restart": "run" } },
    global: {
      subcommands: { "list path": "inspect", shellenv: shellSetup("show-secrets") },
      otherSubcommand: "change-machine",
    },
  },
});

const floxActivate = (): Program =>
  program({
    inert: "-s -m= -g= --start-services --no-start-services --mode= --print-script",
    options: { "-d --dir=": projectCode, "-r --remote --reference=": "run-package", "-c --command=": shellLine },
    stopAfter: 1,
    refine(args, call) {
      if (args.operands.length > 0) call.run(args.operands);
      // The environment's hooks are project code.
      else if (!args.has("-c")) applyProgram(shellSetup("run"), [], call);
    },
  });

export const environments: Family = {
  devbox,
  flox: () => ({
    inert: "-v -q --verbose --quiet",
    subcommands: {
      activate: floxActivate(),
      "list l envs": "inspect",
      "search show": "fetch",
      "init install i uninstall upgrade": "install",
      services: { subcommands: { "status logs": "inspect", "start stop restart": "run" } },
      "push publish": "change-remote",
    },
  }),
  devenv: () => ({
    inert: "-v -q --verbose --quiet --impure --no-tui",
    options: { "--from=": "run-package" },
    sharesOptions: true,
    subcommands: {
      shell: wrapper(),
      "test ci": "verify",
      "up processes build": "run",
      tasks: { subcommands: { list: "inspect", run: { inert: "-m= --mode= --show-output", refine: runEachTask } } },
      "info show version": "inspect",
      search: "fetch",
      init: { operands: [newFolder], always: "install" },
      update: "install",
    },
  }),
  nodenv: () => versionManager(".node-version"),
  goenv: () => versionManager(".go-version"),
  jenv: () => strict("--bare --verbose --unset", versionManager(".java-version")),
  proto: () => ({
    subcommands: {
      "status bin diagnose doctor versions list list-remote": "inspect",
      outdated: loose({ unless: { "--update": "install" } }),
      activate: shellSetup(),
      "install i use": loose({ options: { "--pin=?": "change-machine" }, always: "install" }),
      run: program({
        refine: ({ operands, beforeDashes }, call) =>
          call.run([...operands.slice(0, 1), ...operands.slice(beforeDashes ?? operands.length)]),
      }),
      exec: { refine: runAfterDashes },
      "uninstall clean upgrade setup": "change-machine",
    },
  }),
  fvm: () =>
    strict("--verbose -f --force -p --pin -s --setup --skip-setup --skip-pub-get --flavor= -c= --channel=", {
      subcommands: {
        "list doctor": "inspect",
        releases: "fetch",
        "use install": "install",
        flutter: { parse: (argv, call) => call.run(["flutter", ...argv]) },
        dart: { parse: (argv, call) => call.run(["dart", ...argv]) },
        exec: wrapper(),
        "global remove destroy": "change-machine",
      },
    }),
  chruby: () => ({ operands: [text] }),
  tfenv: () =>
    strict("", {
      subcommands: { "list version-name": "inspect", "list-remote": "fetch" },
      otherSubcommand: "change-machine",
    }),
  "starship zoxide atuin": () => ({ subcommands: { init: shellSetup() } }),
  path_helper: () => shellSetup(),
  envchain: () => program({ stopAfter: 1, refine: runAfterName }),
  chamber: () => ({
    subcommands: {
      exec: { inert: "--pristine --strict", refine: runAfterDashes },
      "list history": { always: "fetch" },
      "read env export": "show-secrets",
      "write delete import": "change-remote",
    },
  }),
  varlock: () => ({
    subcommands: {
      run: wrapper("--no-redact-stdout --no-inject-graph", { "-p --path=": load }),
      load: loose({ always: "show-secrets", unless: { "--agent": "run" } }),
      "printenv reveal": "show-secrets",
    },
  }),
};

function portless(): Program {
  const app = program({
    inert: "-p= --port= --name= --app-port= --tld= --https --no-tls --force --script=",
    options: { "--tailscale --funnel --ngrok": "change-remote" },
    stopAfter: 1,
    refine: ({ operands }, call) => (operands.length > 0 ? call.run(operands) : call.act("run")),
  });
  return {
    help: "-h -v",
    always: "run",
    subcommands: {
      run: app,
      "list get doctor": "inspect",
      "alias prune": "run",
      proxy: { subcommands: { "start stop": "run" } },
      "service trust clean hosts": "change-machine",
    },
    // The first word is the app's name.
    otherSubcommand: { parse: (argv, call) => applyProgram(app, argv.slice(1), call) },
  };
}

/** The processes that a Procfile names are project code. */
const procfileRunner = (): Program => ({
  inert: "-p= --port=",
  options: { "-f --procfile=": projectCode, "-d --root=": projectCode, "-e --env=": load },
  sharesOptions: true,
  subcommands: {
    "start s restart r stop quit q kill k": loose({ always: "run" }),
    "check status ps echo version help": "inspect",
    run: wrapper(),
  },
});

export const processManagers: Family = {
  portless,
  "foreman honcho overmind": procfileRunner,
  "process-compose": () => ({
    inert: "-p= -D -U -u= -t=? --port= --tui=? --detached --use-uds --unix-socket=",
    options: { "-f --config=": projectCode, "-e --env=": load, "-L --log-file=": write },
    commands: {
      "list|info, process list|get|logs|ports, project state|is-ready": "inspect",
      "up|down|run, process start|stop|restart": "run",
    },
    always: "run",
  }),
  poe: () => ({
    inert: "-q -v -d --quiet --verbose --dry-run --ansi --no-ansi",
    stopAfter: 1,
    refine: runNamedTask,
    help: "-h",
    options: { "-C --directory --root=": chdir },
  }),
  moon: () => ({
    inert: "--log= --color -q --quiet",
    subcommands: {
      "run r exec": loose({ refine: runEachTask }),
      ci: loose({ inert: "--base= --head= --job= --jobTotal=", always: "run", refine: runEachTask }),
      "check c": "run",
      sync: { subcommands: { hooks: only(rewrites(".git/hooks")) }, otherSubcommand: "run", always: "run" },
      "query project p task t": "inspect",
    },
  }),
};
