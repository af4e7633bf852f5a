import {
  byName,
  type Call,
  chdir,
  concat,
  dropPrefix,
  type Family,
  known,
  type Program,
  prefixOf,
  shellLine,
  textOf,
  type Value,
} from "../core/index.ts";
import { command } from "./git-command.ts";
import { config, findAlias, setting, settingFromVariable } from "./git-config.ts";
import { filterRepo, historyCommands } from "./git-history.ts";
import { history, inspectingCommands } from "./git-inspect.ts";
import { lfs, remoteCommands } from "./git-remotes.ts";
import { gitTools } from "./git-tools.ts";
import { workTreeCommands } from "./git-work-tree.ts";
import { overridesOf, setsVariable, topLevel } from "./repository.ts";

const HELPERS = "store cache osxkeychain libsecret manager manager-core wincred gnome-keyring netrc";
const helperNames = (start: string) => HELPERS.replace(/\S+/g, `${start}credential-$&`);

const credentials = (): Program =>
  command({
    inert: "--file= --timeout= --socket=",
    subcommands: { "fill get": "show-credential", exit: "inspect" },
    otherSubcommand: "change-machine",
  });

function runAlias(name: string, alias: Value, rest: readonly Value[], call: Call): void {
  const settings = [...overridesOf(call)].filter(([key]) => key !== `alias.${name.toLowerCase()}`);
  const env = Object.fromEntries(settings.filter(([key]) => key.startsWith("GIT_")));
  if (prefixOf(alias).startsWith("!")) {
    call
      .at(topLevel(call))
      .shell(concat(dropPrefix(alias, 1), rest.length > 0 ? ' "$@"' : ""), { env, args: [name, ...rest] });
    return;
  }
  // An alias may name another one that was given with `-c`.
  const options = settings.flatMap(([key, value]) => (key.startsWith("alias.") ? ["-c", concat(key, "=", value)] : []));
  const words = [...(textOf(alias) ?? "").matchAll(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g)].map(([word]) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
  call.run(["git", ...options, ...(alias.kind === "known" ? words : [alias]), ...rest], { env });
}

const aliasOrUnknown: Program = {
  parse([first, ...rest], call) {
    const name = textOf(first);
    if (name === undefined) return call.act("unreadable", "the subcommand of git is known only at run time");
    if (byName(gitTools, `git-${name}`)) return call.run([`git-${name}`, ...rest]);
    const alias = findAlias(name, call);
    if (alias) return runAlias(name, alias, rest, call);
    call.enter(name);
    call.act("unknown-program");
  },
};

export const git: Family = {
  git: () => ({
    inert: `-p -P -v -h --paginate --no-pager --bare --no-replace-objects --no-lazy-fetch --no-optional-locks --no-advice
        --literal-pathspecs --glob-pathspecs --noglob-pathspecs --namespace= --attr-source= --version
        --help --html-path --man-path --info-path --list-cmds=`,
    options: {
      "-C=": (directory, call) => textOf(directory) !== "" && chdir(directory, call),
      "-c=": setting,
      "--config-env=": settingFromVariable,
      "--icase-pathspecs": (call) => overridesOf(call).set("GIT_ICASE_PATHSPECS", known("1")),
      "--git-dir=": setsVariable("GIT_DIR"),
      "--work-tree=": setsVariable("GIT_WORK_TREE"),
      "--exec-path=?": (folder, call) => textOf(folder) !== "" && call.runFile(concat(folder, "/git")),
    },
    subcommands: {
      ...inspectingCommands(),
      ...workTreeCommands(),
      ...historyCommands(),
      ...remoteCommands(),
      config: config(),
      [`credential ${helperNames("")}`]: credentials(),
    },
    otherSubcommand: aliasOrUnknown,
  }),
  "git-lfs": lfs,
  "git-filter-repo bfg": filterRepo,
  [helperNames("git-")]: credentials,
  "tig gitk": () => {
    const log = history({ patches: false });
    return { ...log, options: { ...log.options, "--argscmd=": shellLine } };
  },
};
