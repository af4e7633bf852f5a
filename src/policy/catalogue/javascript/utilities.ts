import {
  type Arguments,
  basename,
  byCommand,
  type Call,
  chdir,
  type Family,
  flag,
  hasWildcard,
  isNumeric,
  joinPath,
  joinWith,
  known,
  load,
  loose,
  onPorts,
  type Program,
  prefixOf,
  processId,
  program,
  splitAt,
  strict,
  text,
  textOf,
  type Value,
} from "../core/index.ts";
import { ENV_FILE } from "../toolchain/index.ts";
import { runWithProjectPath } from "./binaries.ts";
import { runEntryFile } from "./node.ts";
import { withoutDashes } from "./scripts.ts";
import { HELP } from "./tools.ts";

/** These tools expand quoted patterns themselves. */
const asPattern = (path: Value): Value =>
  path.kind === "known" && hasWildcard(path.text)
    ? { kind: "glob", pattern: path.text, source: "shell", origin: path.origin }
    : path;

const remover = (): Program =>
  program({
    inert: "-r -f -g -G -v -V -I --glob --no-* --verbose --preserve-root --force --dot --impl=",
    options: { "-d --dry-run": flag, "--cwd=": chdir },
    refine(args, call) {
      if (args.has("--dry-run")) return;
      for (const path of args.operands)
        if (!prefixOf(path).startsWith("!")) call.delete(asPattern(path), { recursive: true });
    },
  });

/** Splits the leading `NAME=value` words from the command after them. */
function withAssignments(argv: readonly Value[]): [env: Record<string, Value>, command: readonly Value[]] {
  const end = argv.findIndex((word) => !/^\w+=/.test(prefixOf(word)));
  const assignments = (end < 0 ? argv : argv.slice(0, end)).flatMap((word) => {
    const pair = splitAt(word, "=");
    return pair ? [pair] : [];
  });
  return [Object.fromEntries(assignments), end < 0 ? [] : argv.slice(end)];
}

function runWithEnvFile(args: Arguments, call: Call): void {
  // The Python program of the same name has subcommands.
  const [verb, ...rest] = args.operands;
  const name = textOf(verb) ?? "";
  if (args.has("--print") || /^(?:list|get)$/.test(name)) call.act("show-secrets");
  else if (/^(?:set|unset)$/.test(name)) call.write(args.value("--file") ?? ".env", { mode: "edit" });
  else {
    // A missing file is skipped, and the usual settings then hold.
    const [file, other] = args.values("--file");
    const env = { [ENV_FILE]: file && !other && call.exists(file) ? basename(file) : undefined };
    runWithProjectPath(name === "run" ? withoutDashes(rest) : args.operands, call, { env });
  }
}

const envLoader = (): Program =>
  program({
    inert:
      "-o -q --override --overload --quiet --silent --verbose --no-* --strict --redact -c= -v= --env= --convention= --ignore=",
    options: { "-e -f -fk --file --env-file --env-keys-file=": load, "-p --print=": text, "--debug": "show-secrets" },
    stopAfter: 1,
    refine: runWithEnvFile,
  });

function startProcess({ operands, beforeDashes }: Arguments, call: Call): void {
  call.act("change-machine", "a process kept alive by pm2");
  const [first] = operands;
  if (first && beforeDashes === undefined && /\s/.test(textOf(first) ?? "")) call.shell(first, { detached: true });
}

export const utilities: Family = {
  "rimraf del-cli premove": remover,

  "mkdirp make-dir": () => ({ inert: "-p -m= --mode=", operands: [(path, call) => call.makeDirectory(path)] }),

  shx: () =>
    program({
      inert: "--silent --verbose",
      stopAfter: 1,
      refine: ({ operands }, call) => operands.length > 0 && call.run(operands.map(asPattern)),
    }),

  "cpy cpx copyfiles ncp": () =>
    loose({
      inert: "-u= --up= -e= --exclude= --rename=",
      options: { "--cwd=": chdir },
      refine({ operands }, call) {
        const target = operands.at(-1) ?? known(".");
        for (const source of operands.slice(0, -1).map(asPattern))
          call.copy(source, joinPath(target, basename(source)), { recursive: true });
      },
    }),

  "cross-env": () => ({
    parse(argv, call) {
      const [env, command] = withAssignments(argv);
      if (command.length > 0) call.run(command, { env });
    },
  }),

  "cross-env-shell": () => ({
    parse(argv, call) {
      const [env, command] = withAssignments(argv);
      call.shell(joinWith(command, " "), { env });
    },
  }),

  "dotenv env-cmd": envLoader,

  dotenvx: () => ({
    subcommands: {
      run: envLoader(),
      "get keypair": "show-secrets",
      "set encrypt decrypt rotate": loose({
        options: { "-f --env-file=": text, "--stdout": "show-secrets" },
        refine: (args, call) => call.write(args.value("--env-file") ?? ".env", { mode: "edit" }),
      }),
      "ls help": "inspect",
    },
  }),

  nodemon: () =>
    loose({
      inert: "-d= -e= -i= -s= -w= -r= --config= --delay= --ext= --ignore= --signal= --watch= --require=",
      options: { "-x --exec=": text, "--cwd=": chdir },
      refine(args, call) {
        call.act("run");
        const command = args.value("--exec");
        if (command) call.shell(joinWith([command, ...args.operands], " "), { detached: true });
        else if (args.operands.length > 0) runEntryFile(args.operands, call);
      },
    }),

  pm2: () =>
    loose({
      help: HELP,
      subcommands: {
        "list ls l ps status logs log show describe info monit ping pid id report": "inspect",
        "env jlist prettylist": "show-secrets",
        start: loose({ refine: startProcess }),
        "init ecosystem": "run",
        deploy: "change-remote",
      },
      otherSubcommand: "change-machine",
    }),

  "kill-port": () =>
    strict(
      "--verbose --graceful",
      loose({
        inert: "--method=",
        options: { "--port=": text },
        refine: (args, call) =>
          call.stop([...args.values("--port"), ...args.operands].map((ports) => processId(onPorts(textOf(ports))))),
      }),
    ),
  // `fkill :3000 vite 4711`
  fkill: () =>
    loose({
      inert: "-t= --force-after-timeout=",
      refine({ operands }, call) {
        const idOf = (target: Value, word = textOf(target) ?? "") =>
          isNumeric(target) ? target : processId(word.startsWith(":") ? onPorts(word.slice(1)) : byCommand(target));
        call.stop(operands.length > 0 ? operands.map((target) => idOf(target)) : [processId()]);
      },
    }),
};
