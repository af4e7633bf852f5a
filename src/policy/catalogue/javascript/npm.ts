import {
  type Arguments,
  bareProgram,
  type Call,
  chdir,
  type Family,
  flag,
  isOneOf,
  joinPath,
  joinWith,
  known,
  load,
  loose,
  type Program,
  program,
  splitAt,
  text,
  textOf,
  textStream,
  type Value,
  writeTree,
} from "../core/index.ts";
import { asObject, packageIndex, pathQuery, unprovenIf } from "../toolchain/index.ts";
import { runPackage } from "./binaries.ts";
import { findManifest } from "./manifest.ts";
import * as commands from "./package-commands.ts";
import { launchOf, runIn, SCRIPT_OPTIONS } from "./script-commands.ts";
import { inPackages, type Selection } from "./workspaces.ts";

const INERT = `-d -dd -ddd -s -q -f -l -a -D -E -O -P -S -B -y --no-* --save* --prefer-* --fetch-* --init-*
  --all --audit --bin-links --color=? --dev --engine-strict --force --foreground-scripts --fund
  --include-workspace-root --install-links --json --legacy-bundling --legacy-peer-deps --link --long --offline --optional
  --package-lock --package-lock-only --parseable --prod --production --progress --provenance --quiet --silent
  --strict-peer-deps --strict-ssl --timing --unsafe-perm --update-notifier --verbose --yes
  --access= --audit-level= --auth-type= --before= --cpu= --depth= --include= --install-strategy= --libc=
  --lockfile-version= --loglevel= --maxsockets= --node-options= --omit= --only= --os= --otp= --proxy= --https-proxy=
  --scope= --tag= --build-from-source --ignore-engines --ignore-optional --install-peers --optional-deps --peer
  --python= --arch= --platform= --target_arch= --msvs_version= --cafile= --noproxy= --min-release-age=`;

const SHARED_OPTIONS = {
  ...SCRIPT_OPTIONS,
  "-C --prefix=": chdir,
  "-g --global": flag,
  "--registry=": packageIndex,
  "-L --location=": text,
  "-w --workspace=": text,
  "-ws --ws --workspaces": flag,
  "--dry-run": flag,
  "--ignore-scripts": flag,
  "--script-shell=": bareProgram,
  "--cache --logs-dir=": writeTree,
  "--userconfig --globalconfig=": load,
};

const selectionOf = (args: Arguments): Selection | undefined =>
  args.has("--workspace") || (args.has("--workspaces") && !isOneOf(args.value("--workspaces"), "false"))
    ? args.values("--workspace")
    : undefined;

function runNamed(name: Value, extra: readonly Value[], args: Arguments, call: Call): void {
  runIn({ ...launchOf(args, selectionOf(args)), skipHooks: args.isOn("--ignore-scripts") }, [name, ...extra], call);
}

// npm turns an option that it does not know into an environment variable for the script.
const script = (name: string): Program =>
  loose({ refine: (args, call) => runNamed(known(name), args.operands, args, call) });

/** npm accepts any start of a command's name that is long enough to be unique. */
const abbreviated = (name: string, shortest: number): string =>
  [...name]
    .map((_letter, index) => name.slice(0, index + 1))
    .slice(shortest - 1)
    .join(" ");

const EXEC_OPTIONS = { "-p --package=": text, "-c --call=": text, "--no --no-install": flag };

function execute(args: Arguments, call: Call): void {
  inPackages(selectionOf(args), call, (inner) => {
    const downloads = args.has("--no-install") ? "never" : "if-missing";
    const run = () => runPackage(args.operands, inner, { packages: args.values("--package"), downloads });
    unprovenIf(args.has("--help"), call, run);
    for (const code of args.values("--call")) inner.shell(code);
  });
}

/** Keeps the new scripts, so that running one later in the same command is judged by its text. */
function setFields({ operands }: Arguments, call: Call): void {
  const manifest = findManifest(call);
  if (!manifest) {
    call.write("package.json", { mode: "edit" });
    return;
  }
  const scripts = { ...asObject(manifest.fields.scripts) };
  for (const operand of operands) {
    const [key, value] = splitAt(operand, "=") ?? [];
    if (key?.startsWith("scripts.")) scripts[key.slice("scripts.".length)] = textOf(value);
  }
  call.save(`${manifest.directory}/package.json`, textStream(JSON.stringify({ ...manifest.fields, scripts })));
}

export const packageFields = (): Program =>
  loose({ subcommands: { get: "inspect", "set delete fix": loose({ refine: setFields }) } });

export const npm: Family = {
  npm: () => ({
    inert: INERT,
    options: SHARED_OPTIONS,
    sharesOptions: true,
    subcommands: {
      "run run-script rum urn": loose({
        refine(args, call) {
          const [name, ...extra] = args.operands;
          if (name) runNamed(name, extra, args, call);
        },
      }),
      "test t tst": script("test"),
      start: script("start"),
      stop: script("stop"),
      restart: script("restart"),
      "install i in ins inst insta instal isnt isntall add ci clean-install ic install-clean": commands.install(),
      "install-test it install-ci-test cit": program({
        refine(args, call) {
          commands.installDependencies(args, call);
          runNamed(known("test"), [], args, call);
        },
      }),
      "uninstall unlink remove rm r un update up upgrade udpate dedupe ddp prune rebuild rb shrinkwrap":
        commands.dependencyChange(),
      "link ln": commands.link(),
      "exec x": program({ options: EXEC_OPTIONS, refine: execute }),
      "init create innit": commands.init(),
      explore: program({
        refine({ operands: [name, ...command] }, call) {
          if (name && command.length > 0) call.at(joinPath("node_modules", name)).shell(joinWith(command, " "));
        },
      }),
      edit: "install",
      [abbreviated("publish", 2)]: commands.publish(),
      pack: commands.pack(),
      "version verison": commands.version(),
      audit: commands.audit(),
      pkg: packageFields(),
      "config c": commands.config(),
      get: commands.configGet(),
      set: commands.configSet(),
      cache: commands.cache(),
      "root prefix": pathQuery(/^(?:-g|--global)$/, "npm_config_prefix NPM_CONFIG_PREFIX PREFIX"),
      "ls list la ll explain why query bin fund sbom help help-search completion find-dupes": "inspect",
      "view info show v search s se find outdated ping whoami doctor diff docs home repo bugs stars": "fetch",
      "owner author dist-tag dist-tags access team org profile token hook trust": commands.registryAdmin(),
      [`${abbreviated("unpublish", 3)} ${abbreviated("deprecate", 3)} undeprecate star unstar`]: "change-remote",
      "login adduser add-user logout": "change-machine",
    },
  }),

  npx: () => program({ inert: INERT, options: { ...SHARED_OPTIONS, ...EXEC_OPTIONS }, stopAfter: 1, refine: execute }),
};
