import {
  type Call,
  chdir,
  type Family,
  flag,
  known,
  loose,
  type Program,
  program,
  text,
  textOf,
  type Value,
  writeTree,
} from "../core/index.ts";
import { packageIndex } from "../toolchain/index.ts";
import { runInitializer, runPackage, runWithProjectPath } from "./binaries.ts";
import * as commands from "./package-commands.ts";
import { launchOf, runScriptOrProgram, SCRIPT_OPTIONS } from "./script-commands.ts";
import { selectPackages } from "./workspaces.ts";

const INERT = `-s -D -P -O -E -T -W -A -R -i --no-* --prefer-* --ignore-engines --ignore-optional --ignore-platform
  --ignore-workspace-root-check --all --audit --cached --check-cache --check-files --dev --exact --flat --force
  --frozen-lockfile --immutable --immutable-cache --inline-builds --interactive --json --latest --non-interactive --offline
  --optional --peer --prod --production=? --pure-lockfile --recursive --refresh-lockfile --silent --tilde --top-level
  --verbose --mode= --mutex= --network-concurrency= --network-timeout= --pattern= --scope=`;

const runsEverywhere = (inert = ""): Program =>
  program({
    inert,
    stopAfter: 1,
    refine({ operands }, call) {
      const words = textOf(operands[0]) === "run" ? operands.slice(1) : operands;
      if (/^(?:npm|exec|dlx|publish|version)$/.test(textOf(words[0]) ?? "")) runYarn(words, call);
      else runScriptOrProgram({ selection: [] }, words, call);
    },
  });

function runYarn(words: readonly Value[], call: Call): void {
  call.run([known("yarn"), ...words]);
}

function inWorkspace([name, ...words]: readonly Value[], call: Call): void {
  if (!name) return;
  const packages = selectPackages([name], call);
  for (const { directory } of packages) runYarn(words, call.at(directory));
  if (packages.length > 0) return;
  const script = textOf(words[0]) === "run" ? words.slice(1) : words;
  if (/^(?:add|remove|up|upgrade|install|npm|exec|dlx|publish|version|pack)$/.test(textOf(words[0]) ?? ""))
    runYarn(words, call);
  else runScriptOrProgram({ selection: [name] }, script, call);
}

const scriptOrProgram = (): Program =>
  program({ stopAfter: 1, refine: (args, call) => runScriptOrProgram(launchOf(args), args.operands, call) });

export const yarn: Family = {
  "yarn yarnpkg": () =>
    program({
      inert: INERT,
      help: "-v -h",
      options: {
        "--registry=": packageIndex,
        ...SCRIPT_OPTIONS,
        "--cwd=": chdir,
        "--ignore-scripts": flag,
        "--cache-folder --preferred-cache-folder --modules-folder --link-folder --global-folder=": writeTree,
      },
      sharesOptions: true,
      refine: commands.installDependencies,
      subcommands: {
        "install add": commands.install(),
        "remove up upgrade upgrade-interactive rebuild unplug import autoclean patch patch-commit":
          commands.dependencyChange(),
        dedupe: commands.dedupe(),
        run: scriptOrProgram(),
        exec: program({
          stopAfter: 1,
          refine({ operands }, call) {
            const [first] = operands;
            if (first && operands.length === 1 && /\s/.test(textOf(first) ?? "")) call.shell(first);
            else runWithProjectPath(operands, call);
          },
        }),
        node: { parse: (argv, call) => call.run(["node", ...argv]) },
        dlx: program({
          inert: "-q --quiet",
          options: { "-p --package=": text },
          stopAfter: 1,
          refine: (args, call) =>
            runPackage(args.operands, call, { packages: args.values("--package"), downloads: "always" }),
        }),
        create: { parse: runInitializer },
        init: commands.init(),
        workspace: { parse: inWorkspace },
        workspaces: {
          subcommands: {
            "list info": "inspect",
            focus: "install",
            run: runsEverywhere(),
            foreach: runsEverywhere(`-A -R -W -p -t -i -v -n --all --recursive --worktree --parallel --topological
              --topological-dev --interlaced --verbose --no-private --since=? -j= --jobs= --from= --include= --exclude=`),
          },
        },
        global: loose({
          subcommands: { "list bin dir": "inspect" },
          otherSubcommand: loose({ refine: commands.changeGlobal }),
        }),
        "link unlink": commands.link(),
        publish: commands.publish(),
        pack: commands.pack(),
        version: commands.version(),
        audit: commands.audit(),
        npm: {
          subcommands: {
            publish: commands.publish(),
            "info audit whoami": "fetch",
            tag: commands.registryAdmin(),
            "login logout": "change-machine",
          },
        },
        config: {
          subcommands: {
            get: commands.configGet(),
            "list current": "inspect",
            "set delete unset": loose({
              options: { "-H --home -g --global": flag },
              refine(args, call) {
                // Yarn 2 and later keep settings in the project, and Yarn 1 in the home folder.
                if (call.exists(".yarnrc.yml") && !args.has("--home")) call.write(".yarnrc.yml", { mode: "edit" });
                else call.act("change-machine");
              },
            }),
          },
        },
        cache: commands.cache(),
        "set policies": "install",
        plugin: loose({ subcommands: { "list runtime": "inspect", import: "run-package", remove: "install" } }),
        "list why bin licenses versions help explain": "inspect",
        "info outdated search": "fetch",
        "owner tag team": commands.registryAdmin(),
        "login logout": "change-machine",
      },
      otherSubcommand: scriptOrProgram(),
    }),
};
