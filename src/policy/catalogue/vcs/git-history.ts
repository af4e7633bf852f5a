import {
  type Arguments,
  applyProgram,
  type Call,
  concat,
  edit,
  flag,
  generated,
  known,
  lineStream,
  linesStream,
  lineWithFields,
  load,
  type Program,
  read,
  type Subcommands,
  shellLine,
  textOf,
  UNKNOWN,
  type Value,
  VISIBLE_NAME,
  write,
  writeTree,
} from "../core/index.ts";
import { changeOrGiveUp, GIVES_UP, keepChanges } from "./git-changes.ts";
import { changesExcept, command, isDryRun, plain, unlessDryRun } from "./git-command.ts";
import { history, printRefs } from "./git-inspect.ts";
import { currentBranchName, recordRef, recordSwitch, recordUpstream } from "./git-state.ts";
import { changes, currentBranch, discards, hash, inspects, mayReplaceBranch, operate, refName } from "./repository.ts";

/** Options of the commands that make commits out of other commits. */
export const MERGE_OPTIONS = `-e -n -q -v -s= -X= -S=? --continue --quit --edit --commit --quiet --verbose
  --stat --summary --compact-summary --log=? --squash --ff --ff-only --cleanup= --strategy= --strategy-option= --signoff
  --gpg-sign=? --verify --verify-signatures --rerere-autoupdate --autostash --allow-unrelated-histories --progress --no-*`;

const LISTING_OPTIONS =
  "-i --ignore-case --sort= --color=? --column=? --omit-empty --no-color --no-column --create-reflog";

/** `branch -M OLD NEW` and `-C` overwrite NEW. */
function replacesOther(operands: readonly Value[], call: Call): boolean {
  const target = operands.at(-1);
  if (!target) return false;
  const source = operands.length > 1 ? textOf(operands[0]) : currentBranch(call);
  return (source === undefined || source !== textOf(target)) && mayReplaceBranch(call, target);
}

const CURRENT_MARK: Value = VISIBLE_NAME;

const branch = (): Program =>
  command({
    inert: `${LISTING_OPTIONS} -q --quiet -t --track=? --no-track --abbrev=? --no-abbrev --recurse-submodules -a --all`,
    options: {
      "-r --remotes": flag,
      "-v --verbose": flag,
      "-l --list --contains --no-contains --merged --no-merged --points-at": flag,
      "--show-current": (call) => call.print(lineStream(currentBranchName(call))),
      "--format=": printRefs,
      "-d --delete": flag,
      "-D": flag,
      "-f --force": flag,
      "-m --move": flag,
      "-c --copy": flag,
      "-M": flag,
      "-C": flag,
      "-u --set-upstream-to=": flag,
      "--unset-upstream --edit-description": flag,
    },
    refine(args, call) {
      const renames = args.has("-m", "-M", "-c", "-C");
      const forced = args.has("-D", "-M", "-C", "--force");
      const edits = renames || args.has("-d", "-D", "-u", "--unset-upstream");
      if (!edits && (args.has("--list") || args.operands.length === 0)) {
        // The shell expands the `*` that marks the current branch.
        const words = args.has("-r") ? [refName()] : [refName(), CURRENT_MARK];
        if (!args.has("-v", "--format", "--show-current")) call.print(linesStream(words));
        return inspects(call);
      }
      const name = args.operands.at(renames ? -1 : 0);
      if (args.has("-u")) recordUpstream(call);
      else if (name && !args.has("-d", "-D")) recordRef(concat("heads/", name), call);
      const isCurrent = args.operands.length === 1 || textOf(args.operands[0]) === textOf(currentBranchName(call));
      if (name && args.has("-m", "-M") && isCurrent) recordSwitch(name, call, { resets: args.has("-M") });
      operate(call, forced && (!renames || replacesOther(args.operands, call)) ? "discard" : "change");
    },
  });

const tag = (): Program =>
  command({
    inert: `${LISTING_OPTIONS} -a -e -s -m= -u= --annotate --edit --sign --no-sign --message= --local-user= --cleanup=
      --trailer=`,
    options: {
      "-l --list --contains --no-contains --merged --no-merged --points-at": flag,
      "-n -v --verify=?": flag,
      "--format=": printRefs,
      // Tags have no reflog to recover one from.
      "-d --delete -f --force": flag,
      "-F --file=": read,
    },
    refine(args, call) {
      for (const name of args.has("--list") ? [] : args.operands.slice(0, 1)) recordRef(concat("tags/", name), call);
      if (args.has("--delete")) return discards(call);
      if (args.operands.length > 0 && !args.has("--list", "-n")) return changes(call);
      inspects(call);
      if (!args.has("-n", "--format")) call.print(linesStream([refName()]));
    },
  });

export const filterRepo = (): Program =>
  command({
    unlisted: "inert",
    options: {
      "--analyze --dry-run": flag,
      "--target=": (directory, call) => call.at(directory).vcs("discard"),
      "--report-dir=": writeTree,
    },
    refine: (args, call) => operate(call, args.has("--analyze") ? "change" : "discard"),
  });

/** Without a subcommand it takes the options of `log`. */
function reflog(): Program {
  const [expire, show] = [unlessDryRun("discard"), history({ patches: false, oneLine: true })];
  return {
    handsTo: () => ({ "expire|delete|drop": expire, "": show }),
    parse: (argv, call) =>
      applyProgram(/^(?:expire|delete|drop)$/.test(textOf(argv[0]) ?? "") ? expire : show, argv, call),
  };
}

function changesUnlessShowing(args: Arguments<"--show-current-patch" | "--abort">, call: Call): void {
  if (args.has("--show-current-patch")) inspects(call);
  else changeOrGiveUp(args, call);
}

const makesObject = (): Program =>
  plain((call) => {
    changes(call);
    call.print(lineStream(hash()));
  });

export const historyCommands = (): Subcommands => ({
  commit: command({
    unlisted: "inert",
    inert: `-m= -c= -C= -S=? -u=? --message= --author= --date= --reedit-message= --reuse-message= --fixup= --squash=
      --trailer= --cleanup=`,
    options: {
      "-F --file -t --template --pathspec-from-file=": read,
      "--dry-run": flag,
      "--no-d*": flag,
      "-a --all": flag,
      "-p --patch --interactive -o --only": flag,
    },
    refine(args, call) {
      if (isDryRun(args)) inspects(call);
      else if (args.has("-p")) changes(call);
      else keepChanges(call, "commit", args.operands, args.has("-a") || args.operands.length > 0 ? ["tracked"] : []);
    },
  }),
  merge: command({
    inert: `${MERGE_OPTIONS} -m= --message= --into-name= --overwrite-ignore`,
    options: { ...GIVES_UP, "-F --file=": read },
    refine: changeOrGiveUp,
  }),
  rebase: command({
    inert: `${MERGE_OPTIONS} -f -i -k -m -p -r -C= --interactive --onto= --keep-base --fork-point --autosquash
      --update-refs --rebase-merges=? --preserve-merges --apply --merge --empty= --keep-empty --force-rebase --edit-todo
      --committer-date-is-author-date --reset-author-date --ignore-date --ignore-whitespace
      --whitespace= --allow-empty-message --reschedule-failed-exec --reapply-cherry-picks`,
    options: { ...GIVES_UP, "-x --exec=": shellLine, "--show-current-patch": flag, "--root": flag },
    refine(args, call) {
      changesUnlessShowing(args, call);
      const branch = args.operands[args.has("--root") ? 0 : 1];
      if (branch) recordSwitch(branch, call);
    },
  }),
  "cherry-pick revert": command({ unlisted: "inert", options: GIVES_UP, refine: changeOrGiveUp }),
  "replay backfill": plain(changes),
  rerere: changesExcept("status diff remaining"),
  am: command({
    unlisted: "inert",
    options: { ...GIVES_UP, "--directory=": writeTree, "--show-current-patch": flag },
    refine: changesUnlessShowing,
  }),
  branch: branch(),
  tag: tag(),
  bisect: command({
    subcommands: {
      "log terms help visualize view": plain(inspects),
      run: {
        parse(argv, call) {
          changes(call);
          if (argv.length > 0) call.run(argv, { detached: true });
        },
      },
    },
    // `start`, `good`, `reset` and any terms of the user's own.
    otherSubcommand: command({ inert: "--term-* --no-checkout --first-parent", always: changes }),
  }),
  reflog: reflog(),
  notes: command({
    inert: "--ref=",
    always: inspects,
    subcommands: {
      "list show get-ref": plain(inspects),
      prune: unlessDryRun("change"),
      "add append copy edit merge remove": command({
        unlisted: "inert",
        inert: "-m= --message=",
        options: { "-F --file=": read },
        always: changes,
      }),
    },
  }),
  replace: command({
    unlisted: "inert",
    options: { "-l --list": flag },
    refine: (args, call) => operate(call, args.has("--list") || args.operands.length === 0 ? "inspect" : "change"),
  }),
  "filter-branch": command({
    unlisted: "inert",
    options: {
      "--setup --env-filter --index-filter --parent-filter --msg-filter --commit-filter --tag-name-filter --tree-filter=":
        shellLine,
      "-d=": writeTree,
    },
    always: discards,
  }),
  "filter-repo": filterRepo(),
  gc: command({
    inert: "-q --quiet --aggressive --auto --force --cruft --keep-largest-pack --detach --no-*",
    options: { "--prune=?": flag },
    refine(args, call) {
      const keepsRecent = args.values("--prune").every((age) => /^(?:never)?$/.test(textOf(age) ?? "?"));
      operate(call, keepsRecent ? "change" : "discard");
    },
  }),
  prune: unlessDryRun("discard"),
  "pack-refs update-server-info": plain(changes),
  "prune-packed unpack-objects": unlessDryRun("change"),
  "commit-graph multi-pack-index refs": changesExcept("verify list exists"),
  repack: command({
    unlisted: "inert",
    inert: "--cruft",
    options: { "--unpack-unreachable --cruft-expiration=": flag, "--expire-to --filter-to=": writeTree },
    refine: (args, call) => operate(call, args.has("--unpack-unreachable") ? "discard" : "change"),
  }),
  "index-pack": command({ unlisted: "inert", options: { "-o=": write }, always: changes }),
  "pack-objects": command({
    unlisted: "inert",
    operands: [(base, call) => call.write(concat(base, "-", generated("*")))],
    always: inspects,
  }),
  "unpack-file": plain((call) => call.write(generated(".merge_file_*"), { mode: "create" })),
  mailinfo: command({ unlisted: "inert", operands: [write] }),
  mailsplit: command({ unlisted: "inert", options: { "-o=": writeTree }, operands: [load] }),
  maintenance: command({
    subcommands: { run: plain(changes), "start stop register unregister": plain((call) => call.act("change-machine")) },
  }),
  "fsck fsck-objects": command({
    unlisted: "inert",
    options: { "--lost-found": flag },
    refine(args, call) {
      operate(call, args.has("--lost-found") ? "change" : "inspect");
      // Such as `dangling commit ID`.
      call.print(linesStream([lineWithFields(" ", refName(), refName(), hash())]));
    },
  }),
  "update-ref": command({
    inert: "-m= -z --deref --no-deref --create-reflog",
    options: { "-d --stdin": flag },
    refine(args, call) {
      const [ref = known(""), target] = args.operands;
      const branchName = textOf(ref)?.replace(/^refs\/heads\//, "");
      const moves = branchName === undefined || branchName === "HEAD" || mayReplaceBranch(call, known(branchName));
      operate(call, args.has("-d") || moves || /^0*$/.test(textOf(target) ?? "?") ? "discard" : "change");
    },
  }),
  "symbolic-ref": command({
    inert: "-q -m= --quiet --recurse --no-recurse",
    options: { "-d --delete": flag, "--short": flag },
    refine(args, call) {
      operate(call, args.has("-d") || args.operands.length > 1 ? "change" : "inspect");
      const [name, target] = args.operands;
      if (target && textOf(name) === "HEAD") recordSwitch(UNKNOWN, call);
      call.print(lineStream(args.has("--short") && textOf(name) === "HEAD" ? currentBranchName(call) : refName()));
    },
  }),
  "write-tree commit-tree mktree mktag": makesObject(),
  "hash-object": command({
    inert: "-t= --stdin --stdin-paths --filters --no-filters --literally --path=",
    options: { "-w": flag },
    refine(args, call) {
      operate(call, args.has("-w") ? "change" : "inspect");
      // Once stored, a file can be printed by its id.
      for (const file of args.operands) (args.has("-w") ? read : load)(file, call);
      call.print(lineStream(hash()));
    },
  }),
  "fast-export": command({ unlisted: "inert", options: { "--export-marks --output=": write }, always: inspects }),
  "fast-import": command({
    inert: "--quiet --stats --done --date-format= --import-marks=",
    options: { "--force": (call) => discards(call), "--export-marks=": write },
    always: changes,
  }),
  "interpret-trailers": command({
    unlisted: "inert",
    inert: "--trailer= --where= --if-exists= --if-missing=",
    options: { "--in-place": flag },
    refine(args, call) {
      for (const file of args.operands) (args.has("--in-place") ? edit : read)(file, call);
    },
  }),
  hook: command({ subcommands: { run: plain((call) => call.act("run")) } }),
});
