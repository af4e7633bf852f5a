import {
  type Arguments,
  type Call,
  chdir,
  type Family,
  flag,
  joinWith,
  known,
  loose,
  type Program,
  program,
  text,
  textOf,
  writeTree,
} from "../core/index.ts";
import { packageIndex, pathQuery } from "../toolchain/index.ts";
import { runInitializer, runPackage, runWithProjectPath } from "./binaries.ts";
import { packageFields } from "./npm.ts";
import * as commands from "./package-commands.ts";
import { type Launch, launchOf, runIn, runScriptOrProgram, SCRIPT_OPTIONS } from "./script-commands.ts";
import { runMatchingScripts } from "./scripts.ts";
import { inPackages, type Selection } from "./workspaces.ts";

const INERT = `-s -D -P -O -E -f -i -L -w --no-* --save* --prefer-* --config.* --aggregate-output --bail --color --dev
  --fix-lockfile --force --frozen-lockfile --ignore-workspace --ignore-workspace-root-check
  --include-workspace-root --interactive --json --latest --legacy-peer-deps --lockfile-only --long --offline --parallel --prod
  --production --report-summary --resolution-only --reverse --sequential --shamefully-hoist --silent --stream
  --strict-peer-dependencies --unsafe-perm --verbose --use-stderr --workspace --workspace-root --access= --allow-build= --child-concurrency=
  --depth= --loglevel= --network-concurrency= --reporter= --resume-from= --tag= --workspace-concurrency=`;

const selectionOf = (args: Arguments): Selection | undefined =>
  args.has("--filter", "--recursive") ? args.values("--filter") : undefined;

/** A filter that selects no package is not an error. */
function launchFor(args: Arguments): Launch {
  const launch = launchOf(args, selectionOf(args));
  return { ...launch, optional: launch.optional || args.has("--filter") };
}

function run(args: Arguments, call: Call): void {
  const pattern = /^\/(.+)\/$/.exec(textOf(args.operands[0]) ?? "")?.[1];
  if (pattern === undefined) {
    runIn(launchFor(args), args.operands, call);
    return;
  }
  // A user's regular expression is never compiled. Its plain parts select the same scripts or more.
  const plain = /[|?{[\\]|\w\*/.test(pattern) ? [] : (pattern.match(/[\w:-]+/g) ?? []);
  runMatchingScripts(pattern, (name) => plain.every((part) => name.includes(part)), call);
}

const dlx = (): Program =>
  program({
    inert: "-s --silent --allow-build= --reporter= --color=? --no-progress",
    options: { "--package=": text, "-c --shell-mode": flag },
    stopAfter: 1,
    refine(args, call) {
      const packages = args.values("--package");
      if (!args.has("--shell-mode")) runPackage(args.operands, call, { packages, downloads: "always" });
      else {
        call.act("run-package");
        call.shell(joinWith(args.operands, " "));
      }
    },
  });

export const pnpm: Family = {
  "pnpm pn": () => ({
    inert: INERT,
    options: {
      "--registry=": packageIndex,
      ...SCRIPT_OPTIONS,
      "-C --dir --prefix=": chdir,
      "-F --filter --filter-prod=": text,
      "-r --recursive": flag,
      "-g --global": flag,
      "--location=": text,
      "--dry-run": flag,
      "--ignore-scripts": flag,
      "-c --shell-mode": flag,
      "--package=": text,
      "--store-dir --modules-dir --virtual-store-dir --lockfile-dir --patches-dir=": writeTree,
    },
    sharesOptions: true,
    subcommands: {
      "run run-script": loose({ stopAfter: 1, refine: run }),
      "t tst": program({
        stopAfter: 0,
        refine: (args, call) => runIn(launchFor(args), [known("test"), ...args.operands], call),
      }),
      exec: program({
        stopAfter: 1,
        refine(args: Arguments, call) {
          inPackages(selectionOf(args), call, (inner) => {
            if (args.has("--shell-mode")) inner.shell(joinWith(args.operands, " "));
            else runWithProjectPath(args.operands, inner);
          });
        },
      }),
      dlx: dlx(),
      "recursive multi m": { parse: (argv, call) => void call.run([call.invokedAs, "--recursive", ...argv]) },
      create: program({ stopAfter: 1, refine: ({ operands }, call) => runInitializer(operands, call) }),
      init: commands.init(),
      "install i add ci install-test it": commands.install(),
      "remove rm uninstall un update up upgrade prune rebuild rb fetch import unlink patch patch-commit patch-remove approve-builds":
        commands.dependencyChange(),
      dedupe: commands.dedupe(),
      "link ln": commands.link(),
      publish: commands.publish(),
      pack: commands.pack(),
      version: commands.version(),
      audit: commands.audit(),
      pkg: packageFields(),
      "config c": commands.config(),
      get: commands.configGet(),
      set: commands.configSet(),
      "store cache": commands.cache(),
      env: loose({ subcommands: { "list ls": "inspect" }, otherSubcommand: "change-machine" }),
      "root bin": pathQuery(/^(?:-g|--global)$/, "PNPM_HOME"),
      "list ls ll la why licenses help doctor ignored-builds cat-file cat-index find-hash": "inspect",
      "view info show search outdated ping whoami": "fetch",
      "owner dist-tag access team token": commands.registryAdmin(),
      "unpublish deprecate": "change-remote",
      "login adduser logout setup self-update": "change-machine",
      // The built-in copies a package into a folder, but many projects mean their own script of this name.
      deploy: program({
        inert: "--legacy",
        operands: [writeTree],
        refine(args, call) {
          if (args.operands.length > 0) call.act("install");
          else runIn(launchFor(args), [known("deploy")], call);
        },
      }),
    },
    otherSubcommand: program({
      stopAfter: 1,
      refine: (args, call) => runScriptOrProgram(launchFor(args), args.operands, call),
    }),
  }),

  "pnpx pnx": dlx,
};
