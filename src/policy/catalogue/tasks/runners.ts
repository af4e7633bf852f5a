import {
  type Arguments,
  applyProgram,
  type Call,
  chdir,
  codeFile,
  concat,
  type Family,
  flag,
  joinWith,
  known,
  linesOf,
  load,
  loose,
  type Program,
  program,
  type Role,
  read,
  runAfterDashes,
  shellLine,
  shellSetup,
  splitAt,
  strict,
  textOf,
  UNKNOWN,
  type Value,
  write,
} from "../core/index.ts";
import { railsDatabaseChange } from "../toolchain/index.ts";
import { runAllUnread } from "./targets.ts";

/** Rails tasks that change a database. */
const DATABASE_TASK =
  /^db:(?:migrate(?!:status)|rollback|drop|reset|seed|setup|create|prepare|purge|truncate_all|schema:load|structure:load|fixtures:load)/;

const rake = (): Program =>
  program({
    help: "-h -H -V",
    unlisted: "run",
    inert:
      "-t -v -q -s -m -B -j=? -I= --trace=? --verbose --quiet --silent --backtrace=? --multitask --jobs=? -A --all",
    options: {
      "-C --directory=": chdir,
      "-f -r --rakefile --require=": codeFile,
      "-T -D -P -W -n --tasks --describe --prereqs --where --dry-run": flag,
      "-e -E -p --execute --execute-continue --execute-print=": (code, call) => call.interpret("ruby", code),
    },
    refine(args, call) {
      if (args.has("--tasks")) return;
      const tasks = args.operands.filter((word) => !splitAt(word, "="));
      if (tasks.length === 0) runAllUnread(tasks, call);
      for (const task of tasks) {
        const name = textOf(task) ?? "";
        if (DATABASE_TASK.test(name)) call.task(task, () => call.act(railsDatabaseChange(name, args.operands, call)));
        else runAllUnread([task], call);
      }
    },
  });

/** A runner whose tasks are code. Only the first word is surely a task; later ones may be its arguments. */
function runNamedTasks({ operands: [first, ...rest] }: Arguments<never>, call: Call): void {
  runAllUnread([first ?? known(""), ...rest.filter((word) => /^(?:deploy|publish)$/.test(textOf(word) ?? ""))], call);
}

const invoke = (): Program =>
  program({
    help: "-h -V",
    stopAfter: 1,
    unlisted: "run",
    inert: "-e -p -w -d -v -c= -F= --echo --pty --warn-only --debug --collection= --list-format=",
    options: { "-l --list": flag, "-r --search-root=": chdir },
    refine: (args, call) => args.has("--list") || runNamedTasks(args, call),
  });

const mise = (): Program => {
  const tasks = loose({ inert: "-j= --jobs=", refine: runNamedTasks });
  return {
    help: "-h -v -V",
    inert: "-q -y -E= -j= --quiet --yes --verbose --env= --jobs= --raw --silent",
    options: { "-C --cd=": chdir },
    sharesOptions: true,
    subcommands: {
      "ls list current where which doctor dr version v help bin-paths tool backends": "inspect",
      "activate deactivate shell sh completion": shellSetup(),
      "ls-remote latest outdated search registry": "fetch",
      "install i reshim lock prepare": "install",
      fmt: loose({ always: "run", unless: { "-c --check": "verify" } }),
      "use u set unset unuse": loose({
        options: { "-g --global": flag },
        refine: (args, call) => call.act(args.has("--global") ? "change-machine" : "install"),
      }),
      "exec x": program({ options: { "-c --command=": shellLine }, refine: runAfterDashes }),
      "run r watch w": tasks,
      "tasks t task": loose({ subcommands: { "run r": tasks, "ls info deps validate": "inspect" } }),
      "env e hook-env": shellSetup("show-secrets"),
      "plugins plugin p settings config cfg cache alias tool-alias shell-alias": {
        inert: "-a --all -J --json -l --local --no-header",
        subcommands: { "ls list get ls-remote path": "inspect" },
        otherSubcommand: "change-machine",
      },
      trust: loose({ always: "change-machine", unless: { "--show": "inspect" } }),
      "uninstall rm remove prune upgrade up self-update implode link global sync install-into": "change-machine",
    },
    otherSubcommand: tasks,
  };
};

const asdf = (): Program => ({
  subcommands: {
    "current list where which info version help shimversions": "inspect",
    "latest list-all": "fetch",
    "install reshim": "install",
    "local set": program({
      inert: "-p --parent",
      options: { "-u --home": flag },
      refine: (args, call) =>
        call.write(args.has("--home") ? call.home(".tool-versions") : ".tool-versions", { mode: "edit" }),
    }),
    exec: { parse: (argv, call) => call.run(argv) },
    plugin: { subcommands: { list: "inspect" }, otherSubcommand: "change-machine" },
    "global uninstall update plugin-add plugin-remove plugin-update": "change-machine",
  },
});

const direnv = (): Program => ({
  subcommands: {
    "status version help": "inspect",
    "hook stdlib": shellSetup(),
    // An allowed `.envrc` runs in the user's shell from then on.
    "allow permit grant deny block disallow revoke edit prune": "change-machine",
    reload: "run",
    export: shellSetup("show-secrets"),
    "dump dotenv": "show-secrets",
    exec: {
      parse([directory, ...command], call) {
        if (directory) call.runFile(concat(directory, "/.envrc"));
        if (command.length > 0) call.run(command);
      },
    },
  },
});

const act = (): Program =>
  loose({
    options: { "-l -n -g --list --dryrun --graph --validate": flag, "--secret-file --env-file --var-file=": load },
    // Jobs run in containers that it starts.
    refine: (args, call) => args.has("--list") || call.act("change-machine"),
  });

const entr = (): Program =>
  program({
    inert: "-a -c -d -n -p -r -x -z",
    options: { "-s": flag },
    stopAfter: 1,
    refine(args, call) {
      const [changed = UNKNOWN] = linesOf(call.stdin) ?? [];
      const command = args.operands.map((word) => (textOf(word) === "/_" ? changed : word));
      if (args.has("-s")) call.shell(joinWith(command, " "), { detached: true });
      else if (command.length > 0) call.run(command, { detached: true });
    },
  });

const watchexec = (): Program =>
  program({
    help: "-h -V",
    inert: `-r -p -q -v -N -1 -c=? -w= -W= -e= -f= -i= -d= -s= -o= -E= --restart --postpone --quiet --verbose --notify
      --clear=? --watch= --exts= --filter= --ignore= --debounce= --signal= --stop-signal= --stop-timeout= --env=
      --on-busy-update= --no-vcs-ignore --no-default-ignore --no-project-ignore --poll=? --timings --color= --delay-run= --shell=`,
    options: { "-n": flag, "--workdir=": chdir },
    stopAfter: 1,
    refine(args, call) {
      if (args.operands.length === 0) return;
      if (args.has("-n")) call.run(args.operands, { detached: true });
      else call.shell(joinWith(args.operands, " "), { detached: true });
    },
  });

/** Takes out the options that define a `{parameter}`, which have up to three values. */
function takeParameters(argv: readonly Value[]): { rest: Value[]; parameters: Map<string, readonly Value[]> } {
  const [rest, parameters] = [[] as Value[], new Map<string, readonly Value[]>()];
  const words = [...argv];
  for (let word = words.shift(); word; word = words.shift()) {
    const isList = /^(?:-L|--parameter-list)$/.test(textOf(word) ?? "");
    if (!isList && !/^(?:-P|--parameter-scan)$/.test(textOf(word) ?? "")) rest.push(word);
    else {
      const [name, values] = words.splice(0, isList ? 2 : 3).map(textOf);
      parameters.set(`{${name}}`, isList ? (values?.split(",").map(known) ?? [UNKNOWN]) : [known("1")]);
    }
  }
  return { rest, parameters };
}

const MAX_VARIANTS = 64;

function variantsOf(command: Value, parameters: ReadonlyMap<string, readonly Value[]>): readonly Value[] {
  let variants = [command];
  for (const [marker, values] of parameters) {
    variants = variants.flatMap((variant) => {
      const pieces = textOf(variant)?.split(marker);
      if (!pieces || pieces.length === 1) return [variant];
      return values.map((value) => concat(...pieces.flatMap((piece, index) => (index > 0 ? [value, piece] : [piece]))));
    });
    if (variants.length > MAX_VARIANTS) return [UNKNOWN];
  }
  return variants;
}

function benchmark(parameters: Parameters<typeof variantsOf>[1]): Program {
  const runs: Role = (command, call) => {
    for (const variant of variantsOf(command, parameters)) shellLine(variant, call);
  };
  return {
    help: "-h -V",
    inert: `-i -N -w= -m= -M= -r= -D= -S= -u= -n= --ignore-failure --warmup= --min-runs= --max-runs= --runs= --shell=
      --parameter-step-size= --style= --sort= --time-unit= --command-name= --show-output --reference-name=`,
    options: {
      "-s -p -c -C --setup --prepare --cleanup --conclude --reference=": runs,
      "--export-json --export-csv --export-markdown --export-asciidoc --export-orgmode=": write,
      "--output=": (where, call) => /^(?:null|pipe|inherit)$/.test(textOf(where) ?? "") || write(where, call),
      "--input=": read,
    },
    operands: [runs],
  };
}

const hyperfine = (): Program => ({
  ...benchmark(takeParameters([]).parameters),
  parse(argv, call) {
    const { rest, parameters } = takeParameters(argv);
    applyProgram(benchmark(parameters), rest, call);
  },
});

export const runners: Family = {
  rake,
  "invoke inv mage doit": invoke,
  "mise rtx": mise,
  asdf: () => strict("--all --urls --refs --no-header", asdf()),
  direnv,
  act,
  entr,
  watchexec,
  hyperfine,
};
