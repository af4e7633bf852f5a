import {
  type Arguments,
  bareProgram,
  type Call,
  display,
  flag,
  isOneOf,
  known,
  loose,
  ParsedArguments,
  type Program,
  prefixOf,
  program,
  text,
  textOf,
  type Value,
  writeTree,
} from "../core/index.ts";
import { indexesFrom, newFolder, packageSource, projectCode } from "../toolchain/index.ts";
import { runInitializer } from "./binaries.ts";
import { readManifest } from "./manifest.ts";
import { runLifecycle } from "./scripts.ts";

/* Subcommands that npm, pnpm, Yarn and Bun have in common. Each expects its parent to share its options. */

const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare"];
const PACK_SCRIPTS = ["prepack", "prepare", "postpack"];

function isGlobal(args: Arguments, call: Call): boolean {
  const settings = (name: string) => [
    ...args.values(`--${name}`),
    ...[`npm_config_${name}`, `NPM_CONFIG_${name.toUpperCase()}`].flatMap((variable) => call.variable(variable) ?? []),
  ];
  return (
    settings("global").some((value) => !isOneOf(value, "false")) ||
    settings("location").some((place) => !isOneOf(place, "project user"))
  );
}

function lifecycle(names: readonly string[], args: Arguments, call: Call): void {
  if (!args.isOn("--ignore-scripts")) runLifecycle(names, call);
}

/** This guard as a name, an alias, a tarball, a repository or a folder. */
const isGuard = (spec: Value, call: Call): boolean =>
  /(?:^|^[^@].*\/)omx-policy(?:[@#].*|\.git.*|-\d.*\.tgz)?$/.test(display(spec).slice(0, 500)) ||
  (/^[./]/.test(prefixOf(spec)) && readManifest(display(call.absolute(spec)), call)?.fields.name === "omx-policy");

/** Removing or replacing a package for the whole machine. */
export function changeGlobal({ operands }: Arguments, call: Call): void {
  call.act(operands.some((spec) => isGuard(spec, call)) ? "change-policy" : "change-machine");
}

export function changeDependencies(args: Arguments, call: Call): void {
  if (args.isOn("--dry-run")) call.act("fetch");
  else if (isGlobal(args, call)) changeGlobal(args, call);
  else {
    call.act("install");
    // That copy may be the one that is running.
    const installed = "node_modules/omx-policy/package.json";
    if (args.operands.some((spec) => isGuard(spec, call)) && call.exists(installed))
      call.write(installed, { mode: "edit" });
  }
}

export function installDependencies(args: Arguments, call: Call): void {
  changeDependencies(args, call);
  // An operand may be the value of an unlisted option, and not a package.
  const installsAll = args.operands.length === 0 || (args instanceof ParsedArguments && args.unlisted !== undefined);
  if (installsAll && !isGlobal(args, call) && !args.isOn("--dry-run")) lifecycle(INSTALL_SCRIPTS, args, call);
}

/** Every setting of a manager, and of the packages that it builds, is also an option. Only those listed have effects. */
function dependencyCommand(inert: string, change: typeof changeDependencies): Program {
  return loose({
    inert,
    options: {
      "--git --node-gyp=": bareProgram,
      "--pnpmfile --global-pnpmfile=": projectCode,
      "--cache-dir --state-dir --global-dir --global-bin-dir --global-folder --link-folder --preferred-cache-folder=":
        writeTree,
    },
    operands: [packageSource],
    refine(args, call) {
      indexesFrom("npm_config_registry NPM_CONFIG_REGISTRY", call);
      if (args instanceof ParsedArguments && args.uncertain)
        call.act("unreadable", `an argument of ${call.name} is known only at run time and could be an option`);
      change(args, call);
    },
  });
}

export const install = (inert = ""): Program => dependencyCommand(inert, installDependencies);
export const dependencyChange = (inert = ""): Program => dependencyCommand(inert, changeDependencies);

export const dedupe = (): Program =>
  program({
    inert: "-s= --strategy=",
    options: { "--check": flag },
    refine: (args, call) => (args.has("--check") ? call.act("fetch") : changeDependencies(args, call)),
  });

/** Without a package, `link` registers this one for the whole machine. */
export const link = (): Program =>
  program({
    refine(args, call) {
      if (args.operands.length === 0) call.act(isGuard(known("."), call) ? "change-policy" : "change-machine");
      else changeDependencies(args, call);
    },
  });

export const publish = (): Program =>
  loose({
    refine(args: Arguments, call) {
      const isDry = args.isOn("--dry-run");
      call.act(isDry ? "run" : "change-remote");
      lifecycle(["prepublishOnly", ...PACK_SCRIPTS, "publish", "postpublish"], args, call);
    },
  });

export const pack = (): Program =>
  program({
    options: { "--pack-destination --destination --out -o --filename=": writeTree },
    refine(args: Arguments, call) {
      if (!args.isOn("--dry-run") && !args.has("--out")) newFolder(call.cwd, call);
      if (args.operands.length > 0) call.act("fetch");
      else lifecycle(PACK_SCRIPTS, args, call);
    },
  });

export const version = (): Program =>
  program({
    inert: "-m= --message= --preid= --allow-same-version --sign-git-tag --git-tag-version=? --commit-hooks=?",
    options: { "--major --minor --patch --prerelease": flag, "--new-version=": text, "--no-git-tag-version": flag },
    refine(args, call) {
      if (args.operands.length === 0 && !args.has("--major", "--new-version")) return;
      lifecycle(["preversion", "version", "postversion"], args, call);
      call.write("package.json", { mode: "edit" });
      if (!args.has("--no-git-tag-version")) call.vcs("change");
    },
  });

export const audit = (): Program =>
  loose({
    options: { "--fix": flag },
    refine(args, call) {
      if (args.has("--fix") || args.operands.some((word) => textOf(word) === "fix")) changeDependencies(args, call);
      else call.act("fetch");
    },
  });

export const init = (): Program =>
  loose({
    refine({ operands }, call) {
      if (operands.length > 0) runInitializer(operands, call);
      else call.write("package.json", { mode: "edit" });
    },
  });

/** A registry command such as `owner` or `dist-tag`, of which only the listing forms change nothing. */
export const registryAdmin = (): Program =>
  loose({
    refine({ operands: [verb] }, call) {
      const lists = !verb || /^(?:ls|list|get|ls-packages|ls-collaborators)$/.test(textOf(verb) ?? "");
      call.act(lists ? "fetch" : "change-remote");
    },
  });

const isCredentialKey = (key: Value): boolean => /auth|password|token/i.test(prefixOf(key));

export const configGet = (): Program =>
  loose({
    refine({ operands }, call) {
      if (operands.some(isCredentialKey)) call.act("show-credential", "a registry token");
    },
  });

export const configSet = (): Program =>
  loose({
    refine(args: Arguments, call) {
      if (textOf(args.value("--location")) === "project") call.write(known(".npmrc"), { mode: "edit" });
      else call.act("change-machine");
    },
  });

export const config = (): Program => ({
  subcommands: { get: configGet(), "list ls": "inspect", "set delete del rm unset edit fix": configSet() },
  sharesOptions: true,
});

/** The manager's own download cache or store. */
export const cache = (): Program =>
  loose({
    subcommands: {
      "ls list dir path status view": "inspect",
      npx: { subcommands: { "ls info": "inspect" }, otherSubcommand: "install" },
    },
    otherSubcommand: "install",
  });
