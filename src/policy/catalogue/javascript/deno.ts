import {
  type Arguments,
  type Call,
  chdir,
  dropPrefix,
  type Family,
  flag,
  loose,
  type Program,
  prefixOf,
  program,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { asObject, foldersUpwards, formatter, readJson, stringAt, verifiesAs } from "../toolchain/index.ts";
import { runPackage } from "./binaries.ts";
import { runEntryFile } from "./node.ts";
import { changeDependencies } from "./package-commands.ts";
import { runScript, runWithArguments } from "./scripts.ts";
import { checker, suiteRunner } from "./tools.ts";

const INERT = `-A -q -E=? -N=? -R=? -S=? -W=? -P=? -r=? --quiet --allow-* --deny-* --no-* --unstable* --inspect* --v8-flags=?
  --cached-only --check=? --env-file=? --env=? --frozen=? --lock=? --node-modules-dir=? --reload=? --vendor=? --watch=?
  -c= --config= --cert= --ext= --import-map= --location= --log-level= --seed=`;

function run({ operands }: Arguments, call: Call): void {
  const [target, ...rest] = operands;
  if (!target) return;
  const start = prefixOf(target);
  if (/^https?:/.test(start)) call.act("run-download", target);
  else if (start.startsWith("npm:")) runPackage([dropPrefix(target, "npm:".length), ...rest], call);
  else if (start.startsWith("jsr:")) call.act("run-package", target);
  else if (taskOf(target, call)) runDenoTask(operands, call);
  else runEntryFile(operands, call);
}

function taskOf(word: Value, call: Call): { readonly directory: string; readonly code: string } | undefined {
  const name = textOf(word) ?? "";
  for (const directory of foldersUpwards(call)) {
    const config = readJson(`${directory}/deno.json`, call) ?? readJson(`${directory}/deno.jsonc`, call);
    if (!config) continue;
    const code = stringAt(config.tasks, name) ?? stringAt(asObject(config.tasks)[name], "command");
    return code === undefined ? undefined : { directory, code };
  }
  return undefined;
}

function runDenoTask([word, ...extra]: readonly Value[], call: Call): void {
  if (!word) return;
  const [name, task] = [textOf(word) ?? "", taskOf(word, call)];
  if (!task) {
    runScript(word, call, { extra });
    return;
  }
  call
    .at(task.directory)
    .inside({ label: `deno.json task "${name}"`, verifies: verifiesAs(name, task.code, extra) }, (script) => {
      runWithArguments(task.code, extra, script);
    });
}

const runner = (): Program => program({ inert: "--port= --host= --parallel", stopAfter: 1, refine: run });

export const deno: Family = {
  deno: () =>
    program({
      inert: INERT,
      help: "-V -h",
      sharesOptions: true,
      refine: (_args, call) => runEntryFile([], call),
      subcommands: {
        "run serve": runner(),
        x: { inert: "-y --yes", stopAfter: 1, always: "run-package" },
        eval: program({
          options: { "-p --print": flag },
          stopAfter: 1,
          refine(args, call) {
            if (args.operands[0]) call.interpret("javascript", args.operands[0], { printsResult: args.has("-p") });
          },
        }),
        repl: { parse: (_argv, call) => runEntryFile([], call) },
        task: program({
          inert: "-r --recursive -f= --filter=",
          options: { "--cwd=": chdir },
          stopAfter: 1,
          refine: ({ operands }, call) => runDenoTask(operands, call),
        }),
        test: suiteRunner({
          inert:
            "--coverage=? --doc --fail-fast=? --parallel --shuffle=? --trace-leaks --filter= --ignore= --reporter=",
          runs: "--watch -u --update --no-run",
          lenient: "--permit-no-files",
          outputs: "--junit-path=",
        }),
        check: checker({ inert: "--all --doc" }),
        lint: checker({ inert: "--json --compact --ignore= --rules-*", fixes: "--fix", prints: "--rules" }),
        fmt: formatter({
          operand: text,
          inert: "--ignore= --line-width= --indent-width= --single-quote=? --use-tabs=?",
          checks: "--check",
        }),
        "install i add remove uninstall cache clean update": program({
          inert: "-D -e -f --dev --entrypoint --force --latest --npm --jsr -n= --name=",
          options: { "-g --global": flag, "--root=": writeTree },
          refine: changeDependencies,
        }),
        "compile bundle bench coverage init": loose({
          options: { "-o --output=": write, "--outdir=": writeTree },
          always: "run",
        }),
        doc: loose({ options: { "--output=": writeTree } }),
        "info types help completions": "inspect",
        "outdated audit": loose({
          options: { "-u --update": flag },
          refine: (args, call) => call.act(args.has("--update") ? "install" : "fetch"),
        }),
        publish: loose({ help: "-h", always: "change-remote", unless: { "--dry-run": "run" } }),
        deploy: "change-remote",
        upgrade: "change-machine",
      },
      otherSubcommand: runner(),
    }),
};
