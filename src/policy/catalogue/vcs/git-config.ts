import type { Remote } from "../../repository/index.ts";
import {
  type Arguments,
  type Call,
  concat,
  dropPrefix,
  flag,
  isOneOf,
  joinPath,
  known,
  mayStartWith,
  onTempFile,
  type Program,
  prefixOf,
  type Role,
  remoteShell,
  shellCode,
  shellLine,
  splitAt,
  type Text,
  textOf,
  toValue,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { command, readBlob } from "./git-command.ts";
import { recordSetting } from "./git-state.ts";
import { addressOf, isSameAddress } from "./own-repository.ts";
import { changes, gitFile, inspects, overridesOf, repositoryOf } from "./repository.ts";

/** Keys whose value is a command line, without their subsection. From git-config(1). */
const COMMAND_KEYS = `core.pager core.editor core.sshcommand core.askpass core.fsmonitor core.gitproxy
  core.alternaterefscommand sequence.editor diff.external diff.command diff.textconv merge.driver filter.clean
  filter.smudge filter.process difftool.cmd difftool.path mergetool.cmd mergetool.path gpg.program
  gpg.defaultkeycommand interactive.difffilter remote.uploadpack remote.receivepack uploadpack.packobjectshook
  browser.cmd browser.path man.cmd man.path guitool.cmd trailer.cmd trailer.command tar.command imap.tunnel
  sendemail.sendmailcmd sendemail.tocmd sendemail.cccmd sendemail.headercmd instaweb.httpd hook.command`;
/** Keys that bring in more config or hooks. */
const INCLUDE_KEYS = "include.path includeif.path init.templatedir";
/** Keys that hold a command only after a `!`. */
const MARKED_KEYS = "credential.helper submodule.update";
/** Keys that change where later commands write, or turn a later push into a forced one. */
const REDIRECTING_KEYS = "core.worktree core.hookspath remote.mirror remote.push protocol.allow";

/** Editors and pagers, with no argument that could make them run something. */
const PLAIN_VIEWER = /^(?:cat|more|less(?: -[FRSXr]+)*|vi|n?vim|nano|emacs|delta|(?:code|subl|zed) (?:-w|--wait))$/;

/** `diff.Tex.textconv` as `diff.textconv`. */
function withoutSubsection(key: string): string {
  const parts = key.toLowerCase().split(".");
  return `${parts[0]}.${parts.at(-1)}`;
}

const holdsCommand = (key: string) => isOneOf(key, COMMAND_KEYS) || key.startsWith("pager.");
const isSwitch = (value: Value) => /^(?:true|false|yes|no|on|off|0|1|)$/i.test(textOf(value) ?? "?");

export const remoteNamed = (name: Text | undefined, call: Call): Remote | undefined =>
  repositoryOf(call)
    ?.remotes()
    ?.find((remote) => name !== undefined && textOf(toValue(name)) === remote.name);

/** Whether a remote that exists gets the URL of another repository. Going from https to ssh is no such change. */
export function pointsElsewhere(name: Text, url: Value, call: Call): boolean {
  const repository = repositoryOf(call);
  if (toValue(name).kind !== "known" || (repository && !repository.remotes())) return true;
  const old = remoteNamed(name, call);
  return old !== undefined && old.url !== textOf(url) && !isSameAddress(addressOf(old.url), addressOf(textOf(url)));
}

/** `url.BASE.insteadOf START` may only swap one way to a server for another. */
function rewritesElsewhere(base: string, start: Value): boolean {
  const [from, to] = [textOf(start), base].map((url) => addressOf(url && `${url}-`));
  return !isSameAddress(from, to);
}

function steersLaterCommands(name: Value, value: Value, call: Call): boolean {
  if (name.kind !== "known") return true;
  const key = withoutSubsection(name.text);
  if (/^(?:core\.(?:pager|editor)$|sequence\.editor$|pager\.)/.test(key))
    return !isSwitch(value) && !PLAIN_VIEWER.test(textOf(value) ?? "");
  if (holdsCommand(key)) return !isSwitch(value);
  const subsection = name.text.slice(name.text.indexOf(".") + 1, name.text.lastIndexOf("."));
  if (key === "remote.url" || key === "remote.pushurl")
    return prefixOf(value).startsWith("ext::") || pointsElsewhere(subsection, value, call);
  if (key === "url.insteadof" || key === "url.pushinsteadof") return rewritesElsewhere(subsection, value);
  if (key === "submodule.update") return mayStartWith(value, "!");
  return key.startsWith("alias.") || isOneOf(key, `${INCLUDE_KEYS} ${MARKED_KEYS} ${REDIRECTING_KEYS}`);
}

export const hooksFolder: Role = (folder, call) => {
  if (textOf(folder) !== "" && textOf(folder) !== "/dev/null") call.runFile(joinPath(folder, "post-checkout"));
};

/** Git adds operands to most of these commands. Filters and merge drivers name theirs, as in `%f`. */
function runSetting(key: string, command: Value, call: Call): void {
  if (key.endsWith(".editor")) onTempFile(command, call);
  else if (key === "core.sshcommand") remoteShell(command, call);
  else if (!/^(?:filter\.|merge\.driver$|(?:diff|merge)tool\.cmd$|interactive\.)/.test(key)) shellCode(command, call);
  else if (command.kind !== "known" || !/%[fOABP]/.test(command.text)) shellLine(command, call);
  else shellCode({ ...command, text: `${command.text.replace(/%[fOABP]/g, '"$1"')}\n:` }, call);
}

function applySetting(name: string, value: Value, call: Call): void {
  const key = withoutSubsection(name);
  overridesOf(call).set(key, value);
  recordSetting(name, call, value);
  if (holdsCommand(key) && !isSwitch(value)) runSetting(key, value, call);
  else if (key === "core.hookspath") hooksFolder(value, call);
  else if (isOneOf(key, INCLUDE_KEYS) && textOf(value) !== "") {
    call.act("unreadable", `git takes settings that can run programs from ${name}`);
  } else if (isOneOf(key, MARKED_KEYS) && mayStartWith(value, "!", "/")) {
    shellCode(prefixOf(value).startsWith("!") ? dropPrefix(value, 1) : value, call);
  }
}

/** `-c name=value`. */
export const setting: Role = (word, call) => {
  const pair = splitAt(word, "=");
  if (pair) applySetting(...pair, call);
  else if (word.kind === "known") applySetting(word.text, known("true"), call);
  else call.act("unreadable", "the name of a git setting is known only at run time");
};

/** `--config-env name=VARIABLE`. */
export const settingFromVariable: Role = (word, call) => {
  const [name, variable] = splitAt(word, "=") ?? [];
  setting(name === undefined ? word : concat(name, "=", call.variable(textOf(variable) ?? "") ?? UNKNOWN), call);
};

export function findAlias(name: string, call: Call): Value | undefined {
  const key = `alias.${name.toLowerCase()}`;
  const given = overridesOf(call).get(key);
  const alias = given ? undefined : (repositoryOf(call)?.config()?.get(key) ?? call.gitSetting(key));
  return alias === undefined ? given : known(alias);
}

function namedFile(args: Arguments, call: Call): Value | undefined {
  if (args.has("--system")) return known("/etc/gitconfig");
  if (args.has("--global")) return call.variable("GIT_CONFIG_GLOBAL") ?? call.home(".gitconfig");
  return args.value("--file") ?? call.variable("GIT_CONFIG");
}

const VERBS = ["get", "list", "set", "unset", "edit", "rename-section", "remove-section"];

export const config = (): Program =>
  command({
    inert: `--local --worktree --add --replace-all --fixed-value -t= --type= --no-type --bool --int --bool-or-int
      --bool-or-str --path --expiry-date -z --null --name-only --includes --no-includes --show-origin --show-scope
      --show-names --default= --all --regexp --value= --url= --append --comment=`,
    options: {
      "--global": flag,
      "--system": flag,
      "-f --file=": flag,
      "--blob=": readBlob,
      "-l --list --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool": flag,
      "--unset --unset-all --remove-section": flag,
      "-e --edit --rename-section": flag,
    },
    refine(args, call) {
      const verb = VERBS.find((word) => word === textOf(args.operands[0]));
      const [name, value] = args.operands.slice(verb ? 1 : 0);
      const removes = args.has("--unset") || verb === "unset" || verb === "remove-section";
      const rewrites = args.has("--edit") || verb === "edit" || verb === "rename-section";
      const sets = value !== undefined && !args.has("--get") && verb !== "get" && verb !== "list";
      const file = namedFile(args, call);
      if (name && (removes || sets)) recordSetting(name, call, value);
      if (!removes && !rewrites && !sets) {
        inspects(call);
        for (const path of args.values("--file")) call.read(path);
      } else if (file) call.write(file, { mode: "edit" });
      else if (rewrites || (!removes && name && value && steersLaterCommands(name, value, call))) {
        call.write(gitFile(call, "config"), { mode: "edit" });
      } else changes(call);
    },
  });
