import {
  ANY_BRANCH,
  type Arguments,
  basename,
  branchesNamed,
  type Call,
  concat,
  display,
  flag,
  joinWith,
  known,
  linesStream,
  mayStartWith,
  type Program,
  prefixOf,
  type Role,
  type Subcommands,
  send,
  shellCode,
  text,
  textOf,
  UNKNOWN,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import {
  cloneFolder,
  command,
  createRepository,
  isDryRun,
  plain,
  readPathspec,
  remote,
  unlessDryRun,
} from "./git-command.ts";
import { hooksFolder, pointsElsewhere, remoteNamed, setting } from "./git-config.ts";
import { MERGE_OPTIONS } from "./git-history.ts";
import { push, rewrites } from "./git-push.ts";
import { isRedirected, recordRef, recordSetting, recordWorkTree } from "./git-state.ts";
import {
  changes,
  discards,
  gitFile,
  inspects,
  mayReplaceBranch,
  operate,
  overridesOf,
  refName,
  repositoryOf,
  STORED,
} from "./repository.ts";

const DEPTH_OPTIONS = `-4 -6 -q -v --ipv4 --ipv6 --quiet --verbose --progress --depth= --shallow-since= --shallow-exclude=
  --filter= --server-option= --recurse-submodules=? -j= --jobs= --tags --no-*`;
const FETCH_OPTIONS = `${DEPTH_OPTIONS} -a -k -n -p -P -t -u -o= --all --append --atomic --multiple --prefetch --prune
  --prune-tags --keep --update-head-ok --deepen= --unshallow --refetch --update-shallow --refmap= --set-upstream
  --negotiation-tip= --show-forced-updates --porcelain --write-fetch-head --auto-gc --auto-maintenance --stdin
  --negotiate-only --write-commit-graph`;

/** Whether a fetched refspec such as `+main:main` is forced onto a local branch. */
function forcesLocalBranch(refspec: Value, forced: boolean, call: Call): boolean {
  const target = textOf(refspec)
    ?.split(":")[1]
    ?.replace(/^refs\/heads\//, "");
  if (!target || target.startsWith("refs/") || !(forced || mayStartWith(refspec, "+"))) return false;
  return target.includes("*") || mayReplaceBranch(call, known(target));
}

const CHANGES_MORE = {
  "-u --update-head-ok --set-upstream -P --prune-tags --stdin": flag,
  "--refmap --depth --shallow-since=": flag,
} as const;

/** Whether a fetch changes only what the repository knows of its remotes. */
function onlyTracks(args: Arguments<"-u" | "--refmap">, call: Call): boolean {
  const namesTarget = (refspec: Value) => refspec.kind === "unknown" || /:(?!refs\/remotes\/|$)/.test(display(refspec));
  return overridesOf(call).size === 0 && !args.has("-u", "--refmap") && !args.operands.slice(1).some(namesTarget);
}

const fetches = (inert: string, { merges = false } = {}): Program =>
  command({
    inert,
    options: { "--upload-pack=": shellCode, "-f --force": flag, "--dry-run": flag, "--no-d*": flag, ...CHANGES_MORE },
    operands: [remote, text],
    refine(args, call) {
      if (isDryRun(args) || (!merges && onlyTracks(args, call))) return call.act("fetch");
      const loses = args.operands.slice(1).some((refspec) => forcesLocalBranch(refspec, args.has("--force"), call));
      operate(call, loses ? "discard" : "change");
    },
  });

const template: Role = (folder, call) => {
  if (textOf(folder) !== "") hooksFolder(concat(folder, "/hooks"), call);
};

export const clone = (): Program =>
  command({
    inert: `${DEPTH_OPTIONS} -l -n -s -b= -o= --branch= --origin= --bare --mirror --local --shared --recursive --sparse
      --reference= --reference-if-able= --dissociate --single-branch --shallow-submodules --remote-submodules --revision=
      --reject-shallow --also-filter-submodules --bundle-uri= --ref-format= --checkout --hardlinks`,
    options: {
      "-u --upload-pack=": shellCode,
      "-c --config=": setting,
      "--template=": template,
      "--separate-git-dir=": writeTree,
    },
    operands: [remote, text],
    refine({ operands: [source, directory] }, call) {
      if (source) createRepository(directory ?? cloneFolder(source), call);
    },
  });

/** Git refuses a name that is taken, unless an earlier step has freed it. */
const replacesRemote = (name: Value, url: Value, call: Call): boolean =>
  isRedirected(textOf(name) ?? "", call) && pointsElsewhere(name, url, call);

/** A subcommand of `git remote`. One that `redirects` sends the later pushes to a remote somewhere else. */
const changesRemote = (redirects?: (args: Arguments<never>, call: Call) => boolean): Program =>
  command({
    unlisted: "inert",
    inert: "-t= -m= --track= --master=",
    options: { "--mirror=?": flag },
    refine(args, call) {
      changes(call);
      const runsLater = args.operands.some((url) => prefixOf(url).startsWith("ext::"));
      if (runsLater || args.has("--mirror") || redirects?.(args, call))
        call.write(gitFile(call, "config"), { mode: "edit" });
      // The second operand is a name only for `rename`.
      for (const name of args.operands.filter((word, at) => at === 0 || word.kind === "known"))
        recordSetting(concat("remote.", name, ".url"), call);
    },
  });

const remoteCommand = (): Program =>
  command({
    options: { "-v --verbose": flag },
    refine(args, call) {
      inspects(call);
      if (!args.has("-v")) call.print(linesStream([refName()]));
    },
    subcommands: {
      "get-url": plain(inspects),
      show: "fetch",
      "set-branches update": plain(changes),
      "remove rm set-head": changesRemote(),
      rename: changesRemote(({ operands: [old, name] }, call) => {
        const url = remoteNamed(old, call)?.url;
        return name !== undefined && replacesRemote(name, url === undefined ? UNKNOWN : known(url), call);
      }),
      prune: unlessDryRun("change"),
      add: changesRemote(({ operands: [name, url] }, call) => !!name && !!url && replacesRemote(name, url, call)),
      "set-url": changesRemote(
        ({ operands: [name, url] }, call) => !!name && !!url && pointsElsewhere(name, url, call),
      ),
    },
  });

function changesUnlessForced(args: Arguments<"--force">, call: Call): void {
  operate(call, args.has("--force") ? "discard" : "change");
}

const submodule = (): Program =>
  command({
    inert: "-q --quiet --cached",
    always: inspects,
    subcommands: {
      "status summary": plain(inspects),
      "init sync absorbgitdirs set-url set-branch": plain(changes),
      add: command({
        inert: "-f -q -b= --force --quiet --branch= --name= --reference= --depth= --progress --dissociate",
        operands: [remote, (path, call) => call.makeDirectory(path)],
        always: changes,
      }),
      "update deinit": command({
        inert: `${DEPTH_OPTIONS} -N --init --recursive --remote --checkout --rebase --merge --all --reference=
          --single-branch --recommend-shallow`,
        options: { "-f --force": flag },
        refine: changesUnlessForced,
      }),
      foreach: command({
        inert: "-q --quiet --recursive",
        stopAfter: 1,
        refine({ operands }, call) {
          inspects(call);
          const [first, ...rest] = operands;
          if (!first) return;
          const env = { name: refName(), sm_path: refName(), displaypath: refName(), sha1: refName() };
          // The first word is shell code, and the others are its arguments.
          const code = joinWith(rest.length > 0 ? [first, '"$@"'] : [first], " ");
          call.at(refName()).shell(code, { detached: true, env, args: ["git", ...rest] });
        },
      }),
    },
  });

/** Git takes a work tree's path, or the last names in it if no other ends so. */
function workTreeNamed(name: Value, call: Call): string | undefined {
  const roots = repositoryOf(call)?.workTrees()?.linked ?? [];
  const [only, another] = roots.filter((root) => root.endsWith(`/${textOf(name)}`));
  return only && !another ? only : roots.find((root) => root === textOf(call.realPath(name)));
}

const worktree = (): Program =>
  command({
    subcommands: {
      list: plain(inspects),
      "lock unlock repair": plain(changes),
      prune: unlessDryRun("change"),
      add: command({
        inert: "-d -f -q --detach --force --quiet --checkout --lock --reason= --orphan --track --guess-remote --no-*",
        options: { "-b=": flag, "-B=": flag },
        refine(args, call) {
          const [path, start] = args.operands;
          if (path) {
            call.addWorkTree(path);
            call.write(path, { recursive: true, mode: "create" });
            const created = args.values("-b", "-B").at(-1);
            if (created) recordRef(concat("heads/", created), call);
            recordWorkTree(path, created ?? start ?? basename(path), call);
          }
          operate(call, "worktree");
          if (args.values("-B").some((name) => mayReplaceBranch(call, name))) discards(call);
        },
      }),
      move: command({
        inert: "-f --force",
        refine({ operands: [source, target] }, call) {
          changes(call);
          if (source && target) call.copy(source, target, { move: true, recursive: true, keepExisting: true });
        },
      }),
      remove: command({
        options: { "-f --force": flag },
        refine(args, call) {
          for (const name of args.operands) {
            const root = workTreeNamed(name, call);
            call.delete(root ?? name, { recursive: true });
            // What one of git's own work trees would lose is found by looking at it.
            operate(call, root === undefined && args.has("--force") ? "discard" : "change");
          }
        },
      }),
    },
  });

export const lfs = (): Program =>
  command({
    subcommands: {
      "env ls-files status version logs pointer ext help": plain(inspects),
      locks: "fetch",
      "pull checkout untrack dedup": plain(changes),
      "fetch fsck prune": unlessDryRun("change"),
      track: command({
        unlisted: "inert",
        refine: (args, call) => operate(call, args.operands.length > 0 ? "change" : "inspect"),
      }),
      clone: clone(),
      push: plain((call) => {
        call.reaches([]);
        operate(call, "push");
      }),
      "lock unlock": "change-remote",
      "install uninstall update": command({
        unlisted: "inert",
        options: { "-l --local -w --worktree": flag },
        refine(args, call) {
          call.write(args.has("--local") ? gitFile(call, "hooks/pre-push") : call.home(".gitconfig"), { mode: "edit" });
        },
      }),
      migrate: command({ subcommands: { info: plain(inspects), "import export": plain(discards) } }),
    },
  });

export const remoteCommands = (): Subcommands => ({
  fetch: fetches(FETCH_OPTIONS),
  pull: fetches(`${FETCH_OPTIONS} ${MERGE_OPTIONS} -r --rebase=?`, { merges: true }),
  push: push(),
  "send-pack http-push": plain((call) => {
    call.reaches([ANY_BRANCH]);
    call.act("change-remote");
  }),
  clone: clone(),
  init: command({
    inert: "-q -b= --quiet --bare --shared=? --initial-branch= --object-format= --ref-format=",
    options: { "--template=": template, "--separate-git-dir=": writeTree },
    refine: ({ operands: [directory] }, call) => (directory ? createRepository(directory, call) : changes(call)),
  }),
  remote: remoteCommand(),
  submodule: submodule(),
  worktree: worktree(),
  subtree: command({
    inert:
      "-q --quiet -d -P= -m= -b= --prefix= --message= --branch= --squash --rejoin --annotate= --onto= --ignore-joins",
    refine({ operands: [verb, ...rest] }, call) {
      if (textOf(verb) !== "push") return changes(call);
      call.reaches(branchesNamed(textOf(rest.at(-1))?.replace(/^.*:|^\+/, "") ?? ""));
      if (rest.some(rewrites)) call.act("change-remote");
      else operate(call, "push");
    },
  }),
  lfs: lfs(),
  archive: command({
    inert: "-# -l -v --list --verbose --format= --prefix= --worktree-attributes --mtime= --add-virtual-file=",
    options: { "-o --output=": write, "--remote=": remote, "--exec=": shellCode, "--add-file=": readPathspec },
    operands: [text, readPathspec],
    always(call) {
      inspects(call);
      call.print(STORED);
    },
  }),
  "format-patch": command({
    unlisted: "inert",
    options: {
      "-o --output-directory=": writeTree,
      "--output=": write,
      "--stdout": flag,
      "--signature-file=": readPathspec,
    },
    refine: (args, call) => operate(call, args.has("-o", "--output", "--stdout") ? "inspect" : "change"),
  }),
  bundle: command({
    subcommands: {
      create: command({ unlisted: "inert", operands: [write, text], always: inspects }),
      "verify list-heads": plain(inspects),
      unbundle: plain(changes),
    },
  }),
  "bugreport diagnose": command({
    inert: "-s= --suffix= --mode= --diagnose=?",
    options: { "-o --output-directory=": writeTree },
    always: changes,
  }),
  "send-email imap-send": command({ unlisted: "inert", operands: [send], always: "change-remote" }),
  "svn p4": command({
    subcommands: {
      "dcommit submit branch tag set-tree commit-diff": "change-remote",
      "clone init fetch rebase sync": plain(changes),
      "log info blame find-rev show-ignore": plain(inspects),
    },
  }),
  "daemon instaweb": command({
    unlisted: "inert",
    options: { "--access-hook --httpd=": shellCode },
    always: "change-machine",
  }),
});
