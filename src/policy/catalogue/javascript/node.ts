import {
  type Arguments,
  type Call,
  concat,
  type Family,
  flag,
  isDash,
  known,
  load,
  type Program,
  prefixOf,
  program,
  read,
  readSourceFile,
  shellLine,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { isOtherCode, projectCode } from "../toolchain/index.ts";
import { runScript, withoutDashes } from "./scripts.ts";

const INERT = `-i --interactive --no-* --experimental-* --trace-* --harmony* --allow-* --tls-* --use-* --max-* --max_*
  --stack-* --inspect* --enable-* --preserve-symlinks* --abort-on-uncaught-exception --expose-gc --expose_gc
  --frozen-intrinsics --jitless --openssl-legacy-provider --pending-deprecation --permission --throw-deprecation
  --test-coverage-* --test-force-exit --test-only --watch-preserve-output
  -C= --conditions= --disable-warning= --dns-result-order= --input-type= --title= --unhandled-rejections=
  --test-concurrency= --test-coverage-exclude= --test-coverage-include= --test-isolation= --test-name-pattern=
  --test-reporter= --test-shard= --test-skip-pattern= --test-timeout= --watch-path=`;

/** `node_modules/jest/bin/jest.js` and `node_modules/vitest/vitest.mjs` are the programs of those names. */
const INSTALLED_PROGRAM = /(?:^|\/)node_modules\/(?:(?:\.bin|.{1,200}\/bin)\/([\w-]+)|([\w-]+)\/\2)(?:\.[cm]?js)?$/;

/** The packages of agent hosts, whose options can switch this guard off wherever they are installed. */
const HOST_PACKAGE =
  /\/node_modules\/(?:@anthropic-ai\/(claude)-code|@openai\/(codex)|@google\/(gemini)-cli|@qwen-code\/(qwen)-code|@github\/(copilot)|@moonshot-ai\/(kimi)-code|@[\w-]+\/(pi)-coding-agent|(cline)|(opencode)-ai|(openclaw))\//;

/** Runs a JavaScript or TypeScript file, or standard input if there is none. */
export function runEntryFile([file, ...rest]: readonly Value[], call: Call): void {
  if (!file || isDash(file) || textOf(file) === "/dev/stdin") {
    call.interpret("javascript", call.stdin, { args: rest });
    return;
  }
  const [, inBin, namesake] = INSTALLED_PROGRAM.exec(textOf(file) ?? "") ?? [];
  const tool = inBin ?? namesake;
  if (tool !== undefined && call.isLocal(file)) call.run([`./node_modules/.bin/${tool}`, ...rest]);
  else {
    const host = HOST_PACKAGE.exec(`/${textOf(file)}`)
      ?.slice(1)
      .find(Boolean);
    if (host) call.run([host, ...rest]);
    call.runFile(file);
    readSourceFile("javascript", entryFile(file, call), call, { args: rest });
  }
}

/** The runtimes complete a name that has no extension. */
function entryFile(name: Value, call: Call): Value {
  if (name.kind !== "known" || /\.[cm]?[jt]sx?$/.test(name.text)) return name;
  const files = ["", ".js", ".ts", "/index.js", "/index.ts"].map((ending) => concat(name, ending));
  return files.find((file) => call.exists(file) && !call.isDirectory(file)) ?? name;
}

export function preload(module: Value, call: Call): void {
  if (/^https?:/.test(prefixOf(module))) call.act("run-download", module);
  else if (prefixOf(module).startsWith("data:")) call.act("unreadable", "a module is given as a data URL");
  else call.runFile(module);
}

function runTests(args: Arguments, call: Call): void {
  for (const file of [...args.values("--require"), ...args.operands]) projectCode(file, call);
  for (const file of args.operands) readSourceFile("javascript", file, call, { args: [] });
  const writesReport = args.values("--test-reporter-destination").some((path) => !isStream(path));
  call.act(
    args.has("--watch", "--test-update-snapshots") ||
      writesReport ||
      args.operands.some((file) => isOtherCode(file, call))
      ? "run"
      : "verify",
  );
}

const isStream = (path: Value): boolean => /^std(?:out|err)$/.test(textOf(path) ?? "");

function runNode(args: Arguments, call: Call): void {
  if (args.has("--help")) return;
  const script = args.value("--run");
  if (script) {
    runScript(script, call, { extra: withoutDashes(args.operands), skipHooks: true });
    return;
  }
  if (args.has("--test")) {
    runTests(args, call);
    return;
  }
  for (const module of args.values("--require")) preload(module, call);
  // `-p` takes the code as its value or as the first operand, unless `-e` gives it.
  const attached = args.value("--eval") ?? args.values("--print").find((value) => textOf(value) !== "");
  const [code, ...rest] = attached ? [attached, ...args.operands] : args.has("--print") ? args.operands : [];
  if (code) call.interpret("javascript", code, { args: rest, printsResult: args.has("--print") });
  else if (args.has("--check")) {
    read(args.operands[0] ?? known("-"), call);
    call.act("verify");
  } else runEntryFile(args.operands, call);
}

const nodeSpec = (inert = ""): Program => ({
  inert: `${INERT} ${inert}`,
  // V8 has hundreds of options, which only tune how the code runs.
  unlisted: "run",

  stopAfter: 1,
  options: {
    "-e --eval=": text,
    "-p --print": flag,
    "-c --check": flag,
    "-r --require --import --loader --experimental-loader=": text,
    "--run=": text,
    "--test": flag,
    "-h -v --help --version --v8-options": flag,
    "--watch --test-update-snapshots": flag,
    "--env-file --env-file-if-exists=": load,
    "--test-reporter-destination=": (path, call) => {
      if (!isStream(path)) call.write(path);
    },
    "--redirect-warnings --tls-keylog --report-filename=": write,
    "--cpu-prof-dir --heap-prof-dir --diagnostic-dir --report-dir --report-directory=": writeTree,
  },
  refine: runNode,
});

export const node: Family = {
  "node nodejs": () => nodeSpec(),

  "tsx esno": () => {
    const spec = nodeSpec("--tsconfig= --clear-screen=? --include= --exclude= --ignore=");
    return { ...spec, parse: (argv, call, usual) => usual(textOf(argv[0]) === "watch" ? argv.slice(1) : argv, call) };
  },

  "ts-node ts-node-esm ts-node-dev tsnd babel-node": () =>
    nodeSpec(`-T --transpile-only --transpileOnly --esm --swc --files --respawn --pretty --skipProject --skip-project
      -P= --project= -O= --compiler-options= --compilerOptions= --presets= --extensions= -x=`),

  "vite-node jiti zx": () =>
    program({
      inert: "-w --watch --quiet --verbose -m= --mode=",
      options: { "--prefix --postfix=": shellLine },
      unlisted: "run",
      stopAfter: 1,
      refine({ operands }, call) {
        const [file] = operands;
        if (file && /^https?:/.test(prefixOf(file))) preload(file, call);
        else runEntryFile(operands, call);
      },
    }),
};
