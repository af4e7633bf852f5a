import {
  type Arguments,
  type Call,
  chdir,
  type Family,
  flag,
  isDash,
  load,
  loose,
  type Program,
  program,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { packageIndex } from "../toolchain/index.ts";
import { runInitializer, runPackage } from "./binaries.ts";
import { findManifest } from "./manifest.ts";
import { preload, runEntryFile } from "./node.ts";
import { packageFields } from "./npm.ts";
import * as commands from "./package-commands.ts";
import { launchOf, runScriptOrProgram, SCRIPT_OPTIONS } from "./script-commands.ts";
import { suiteRunner } from "./tools.ts";

const INERT = `-b -i --bun --hot --watch --smol --quiet --silent --no-* --prefer-* --inspect* --parallel --sequential --verbose
  -c= --config= --conditions= --define= --elide-lines= --install= --port= --tsconfig-override=`;

const INSTALL_INERT = `-d -D -E -f -p -y --dev --exact --force --frozen-lockfile --latest --lockfile-only --optional --peer --production
  --save --save-text-lockfile --trust --yarn --backend= --linker= --omit=`;

function run(args: Arguments, call: Call): void {
  const [code, [target, ...rest]] = [args.value("--eval"), args.operands];
  if (code) {
    call.interpret("javascript", code, { args: args.operands, printsResult: true });
    return;
  }
  if (!target) return;
  const name = textOf(target);
  if (name?.endsWith(".sh")) call.shellScript(target, { args: rest });
  else if (isDash(target) || name === undefined || /^\.{0,2}\/|\.(?:[cm]?[jt]sx?|html)$/.test(name))
    runEntryFile(args.operands, call);
  else if (call.exists("package.json") && !findManifest(call))
    call.act("unreadable", "package.json cannot be read as JSON, but Bun may still run its scripts");
  else {
    const selection = args.has("--filter", "--workspaces") ? args.values("--filter") : undefined;
    runScriptOrProgram(launchOf(args, selection), args.operands, call);
  }
}

const bunx = (): Program =>
  program({
    inert: "-b -y --bun --silent --verbose --yes",
    options: { "-p --package=": text, "--no-install": flag },
    stopAfter: 1,
    refine(args, call) {
      const downloads = args.has("--no-install") ? "never" : "if-missing";
      runPackage(args.operands, call, { packages: args.values("--package"), downloads });
    },
  });

export const bun: Family = {
  bun: () =>
    program({
      inert: INERT,
      help: "-v -h --revision",
      options: {
        "--registry=": packageIndex,
        ...SCRIPT_OPTIONS,
        "--cwd=": chdir,
        "-e --eval -p --print=": text,
        "-r --preload --require --import=": preload,
        "--env-file=": load,
        "-F --filter=": text,
        "--workspaces": flag,
        "-g --global": flag,
        "--dry-run": flag,
        "--ignore-scripts": flag,
      },
      sharesOptions: true,
      refine: run,
      subcommands: {
        run: program({ stopAfter: 1, refine: run }),
        test: suiteRunner({
          inert: `--bail=? --coverage --concurrent --dots --only --only-failures --randomize --todo -t= --test-name-pattern=
            --coverage-reporter= --max-concurrency= --reporter= --rerun-each= --seed= --timeout=`,
          runs: "-u --update-snapshots --watch",
          lenient: "--pass-with-no-tests",
          outputs: "--reporter-outfile=",
          outputFolders: "--coverage-dir=",
          loads: "--preload=",
        }),
        build: loose({ options: { "--outfile=": write, "--outdir=": writeTree }, always: "run" }),
        x: bunx(),
        exec: { parse: ([code], call) => code && call.shell(code) },
        repl: { parse: (_argv, call) => runEntryFile([], call) },
        "create c": { parse: runInitializer },
        init: "install",
        "install i add a ci": commands.install(INSTALL_INERT),
        "remove rm update unlink patch": commands.dependencyChange(INSTALL_INERT),
        link: commands.link(),
        publish: commands.publish(),
        audit: commands.audit(),
        "info outdated": "fetch",
        "why list help": "inspect",
        upgrade: "change-machine",
        pm: {
          sharesOptions: true,
          subcommands: {
            "ls bin hash hash-string hash-print untrusted default-trusted why": "inspect",
            "view whoami": "fetch",
            "trust migrate": commands.dependencyChange("--all -f --force"),
            cache: commands.cache(),
            pack: commands.pack(),
            version: commands.version(),
            pkg: packageFields(),
          },
        },
      },
      otherSubcommand: program({ stopAfter: 1, refine: run }),
    }),

  bunx,
};
