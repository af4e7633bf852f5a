import { NO_FILE, patchedFiles, stripName } from "../../../parser/patch/headers.ts";
import {
  type Arguments,
  basename,
  type Call,
  flag,
  isDash,
  joinPath,
  known,
  mapPath,
  type Program,
  read,
  type Subcommands,
  shellCode,
  text,
  textOf,
  type Value,
  VISIBLE_NAME,
  write,
  writeTree,
} from "../core/index.ts";
import { transfers } from "../files/targets.ts";
import { discardChanges, HEAD, keepChanges, unstages } from "./git-changes.ts";
import { afterDashes, command, DRY_RUN_OPTIONS, isDryRun, pathspecFiles, plain } from "./git-command.ts";
import { history } from "./git-inspect.ts";
import { recordSwitch } from "./git-state.ts";
import {
  changes,
  currentBranch,
  discards,
  hasRef,
  inspects,
  mayReplaceBranch,
  operate,
  repositoryOf,
} from "./repository.ts";

const SWITCH_OPTIONS = `-q --quiet --progress -m --merge --conflict= -d --detach --guess --no-* -l
  --overwrite-ignore --ignore-other-worktrees`;

/** By git-check-ref-format(1), no revision is spelled like this. */
const NOT_A_REVISION = /^[/.]|\/\.|^:(?!\/.)|[*?[\\]|\/$|\.lock$/;

/** The usual first parts of branch names, whose last part may look like a file's: `fix/next.js`. */
const BRANCH_FOLDER = /^(?:origin|upstream|feature|feat|fix|bugfix|hotfix|chore|dependabot|renovate)\//;

/** Whether `git checkout WORD` overwrites files. A branch wins over a file of the same name. */
function namesFiles(word: Value, call: Call): boolean {
  if (word.kind !== "known") return word.kind === "glob" && word.source !== "generated";
  if (NOT_A_REVISION.test(word.text)) return true;
  if (word.text === currentBranch(call) || hasRef(call, `heads/${word.text}`)) return false;
  if (call.exists(word)) return true;
  if (BRANCH_FOLDER.test(word.text)) return false;
  // A deleted file comes back the same way, and so do files in a folder that is not known.
  const hasExtension =
    /\.[a-z][a-z\d]{0,5}$/i.test(word.text) && !/\d\.(?:x|rc\d*|dev\d*|post\d*|[ab]\d+)$/.test(word.text);
  return hasExtension && !hasRef(call, `tags/${word.text}`) && !hasRef(call, `remotes/origin/${word.text}`);
}

/** `checkout -B` and `switch -C` move a branch that exists. */
function resetsBranch(name: Value | undefined, start: Value | undefined, call: Call): boolean {
  if (!name || (!start && name.kind === "known" && name.text === currentBranch(call))) return false;
  return mayReplaceBranch(call, name);
}

/** With `--track origin/topic`, the new branch is `topic`. */
function switches(created: Value | undefined, reset: Value | undefined, args: Arguments<"--track">, call: Call): void {
  const [start] = args.operands;
  const tracked =
    start && args.has("--track")
      ? mapPath(start, (name) => name.replace(/^(?:refs\/)?(?:remotes\/)?[^/]+\//, ""))
      : undefined;
  const target = created ?? reset ?? tracked ?? start;
  if (target) recordSwitch(target, call, { creates: (created ?? tracked) !== undefined, resets: reset !== undefined });
}

const checkout = (): Program =>
  command({
    inert: `${SWITCH_OPTIONS} --overlay --ignore-skip-worktree-bits --pathspec-file-nul`,
    options: {
      "-b --orphan=": flag,
      "-B=": flag,
      "-t --track=?": flag,
      "-f --force": flag,
      "-p --patch": flag,
      "--ours --theirs -2 -3": flag,
      "--recurse-submodules=?": flag,
      "--pathspec-from-file=": read,
    },
    refine(args, call) {
      const [first, second] = args.operands;
      const mayNameFiles = !args.has("-b", "-B") && args.beforeDashes === undefined;
      const startsWithFile = mayNameFiles && first !== undefined && namesFiles(first, call);
      const hasPaths = afterDashes(args).length > 0 || startsWithFile || (mayNameFiles && second !== undefined);
      const resets = resetsBranch(args.value("-B"), first, call);
      if (!hasPaths && !args.has("--patch", "--ours", "--pathspec-from-file"))
        switches(args.value("-b"), args.value("-B"), args, call);
      if (args.has("--pathspec-from-file")) return discards(call);
      if (!hasPaths && !args.has("--force", "--patch", "--ours")) return resets ? discards(call) : changes(call);
      const resolves = args.has("--ours");
      const revision = startsWithFile || resolves || args.beforeDashes === 0 ? undefined : first;
      // A word that is not surely a revision may be the first of the paths.
      const isUnsure = mayNameFiles && hasPaths && revision && !repositoryOf(call)?.commit(textOf(revision) ?? "");
      const paths = args.operands.slice(revision && !isUnsure ? 1 : 0);
      const source = revision ?? (hasPaths || resolves ? undefined : HEAD);
      const picks = hasPaths ? "adding" : undefined;
      discardChanges(call, paths, { source, picks, resolves, losesMore: resets || args.has("--recurse-submodules") });
    },
  });

/** The files that a patch changes, where it can be read. */
function editPatchedFiles(patch: string | undefined, args: Arguments<"-p" | "-R">, call: Call): void {
  const strip = Number(textOf(args.value("-p")) ?? 1);
  const headers = patchedFiles(patch ?? "").flatMap(({ before, after }) => [before, after]);
  // Only these lines hold the whole of a renamed file's name, if it has spaces.
  const renamed = patch?.match(/(?<=^(?:rename from|rename to|copy to) )[^"\r\n]+/gm) ?? [];
  for (const path of new Set([
    ...headers.flatMap((name) => (name === NO_FILE ? [] : stripName(name, strip))),
    ...renamed,
  ]))
    if (path) call.write(path, { mode: "edit", discards: args.has("-R") });
  // A patch that is not read is most likely what `git diff` has just printed.
  if (patch === undefined) call.write(".", { mode: "edit", recursive: true, discards: true, onlyTracked: true });
}

const apply = (): Program =>
  command({
    inert: `-3 -N -q -v -z -C= --3way --index --intent-to-add --reject --whitespace= --binary
      --ignore-space-change --ignore-whitespace --unidiff-zero --allow-overlap --allow-empty --verbose --quiet
      --inaccurate-eof --recount --exclude= --include= --no-add --ours --theirs --union`,
    options: {
      "--check --stat --numstat --summary": flag,
      "--apply": flag,
      "--cached": flag,
      "-p=": flag,
      "-R --reverse": flag,
      "--directory=": writeTree,
      "--build-fake-ancestor=": write,
      "--unsafe-paths": (call) => call.act("unreadable", "the patch may name files anywhere"),
    },
    refine(args, call) {
      if (args.has("--check") && !args.has("--apply")) return inspects(call);
      changes(call);
      if (args.has("--cached")) return;
      const patches = args.operands.map((file) =>
        isDash(file) ? textOf(call.contents(call.stdin)) : call.fileText(file),
      );
      for (const patch of patches.length > 0 ? patches : [textOf(call.contents(call.stdin))])
        if (patch !== undefined || args.has("-R")) editPatchedFiles(patch, args, call);
    },
  });

const remove = (): Program =>
  command({
    inert: "-q --quiet --ignore-unmatch --sparse --pathspec-file-nul",
    options: { "-r": flag, "-f --force": flag, "-n --dry-run": flag, "--cached": flag, "--pathspec-from-file=": read },
    refine(args, call) {
      if (args.has("--dry-run")) return inspects(call);
      if (args.has("--cached")) return unstages(call);
      (args.has("--pathspec-from-file") ? discards : unstages)(call);
      for (const path of args.operands.flatMap((pathspec) => pathspecFiles(pathspec, call) ?? [])) {
        // Only tracked files go, so the folder itself and its `.git` stay.
        const isWholeFolder = /^\.\.?$/.test(textOf(basename(path)) ?? "");
        const files = isWholeFolder ? joinPath(path, VISIBLE_NAME) : path;
        call.delete(files, { recursive: args.has("-r"), keeps: !args.has("-f"), onlyTracked: true });
      }
    },
  });

const move = (): Program =>
  command({
    inert: "-k -v --verbose --sparse",
    options: { "-f --force": flag, "-n --dry-run": flag },
    refine(args, call) {
      if (args.has("--dry-run")) return inspects(call);
      changes(call);
      for (const [source, target] of transfers(args.operands, {}, call)) {
        call.copy(source, target, { move: true, keepExisting: !args.has("--force") });
      }
    },
  });

/** Whether `-f` is needed depends on config, so only a dry run is harmless. */
const clean = (): Program =>
  command({
    inert: "-i -q --interactive --quiet",
    options: { ...DRY_RUN_OPTIONS, "-d": flag, "-f --force": flag, "-x": flag, "-X": flag, "-e --exclude=": flag },
    refine(args, call) {
      if (isDryRun(args)) return inspects(call);
      const patterns = args.values("-e").map((pattern) => textOf(pattern) ?? "!");
      // These add to the ignore rules, so with `-X` or a `!` they make more files go.
      const widens = patterns.some((pattern) => args.has("-X") || pattern.startsWith("!"));
      const named = args.operands.filter((pathspec) => pathspecFiles(pathspec, call));
      discardChanges(call, named.length > 0 ? named : [known(".")], {
        kind: "clean",
        parts: args.has("-x") || widens ? ["untracked", "ignored"] : [args.has("-X") ? "ignored" : "untracked"],
        entersFolders: args.has("-d", "-X") || args.operands.length > 0,
        nested: args.values("-f").length > 1,
        excludes: widens ? [] : patterns,
      });
    },
  });

function stash(): Program {
  const saving = (takesPaths: boolean) =>
    ({
      inert: "-m= --message=",
      unlisted: "inert",
      options: {
        "-u --include-untracked": flag,
        "-a --all": flag,
        "-k --keep-index": flag,
        "-p --patch -S --staged --pathspec-from-file": flag,
      },
      refine(args: Arguments, call: Call) {
        if (args.has("-p")) return changes(call);
        const others = args.has("-a")
          ? (["untracked", "ignored"] as const)
          : args.has("-u")
            ? (["untracked"] as const)
            : [];
        const source = args.has("-k") ? undefined : HEAD;
        keepChanges(call, "stash", takesPaths ? args.operands : [], ["tracked", ...others], source);
      },
    }) as const;
  return command({
    ...saving(true),
    parse(argv, call, usual) {
      const isPush = textOf(argv[0])?.startsWith("-") && argv.some((word) => textOf(word) === "--");
      usual(isPush ? [known("push"), ...argv] : argv, call);
    },
    subcommands: {
      push: command(saving(true)),
      save: command(saving(false)),
      branch: command({
        operands: [(name, call) => recordSwitch(name, call, { creates: true }), text],
        always: changes,
      }),
      "pop apply create store import export": command({
        unlisted: "inert",
        inert: "-m= --message=",
        always: changes,
      }),
      "list show": history({ patches: false }),
      "drop clear": plain(discards),
    },
    otherSubcommand: {
      parse([first], call) {
        if (first?.kind === "unknown") call.act("unreadable", "the subcommand of git stash is known only at run time");
        changes(call);
      },
    },
  });
}

export const workTreeCommands = (): Subcommands => ({
  "add stage": command({
    unlisted: "inert",
    options: {
      ...DRY_RUN_OPTIONS,
      "--pathspec-from-file=": read,
      "-A --all": flag,
      "-u --update": flag,
      "-f --force": flag,
      "-p --patch -i --interactive -e --edit -N --intent-to-add --refresh": flag,
    },
    refine(args, call) {
      if (isDryRun(args)) inspects(call);
      else if (args.has("-p", "--pathspec-from-file") || (args.operands.length === 0 && !args.has("-A", "-u")))
        changes(call);
      else
        keepChanges(
          call,
          "add",
          args.operands,
          args.has("-u") ? ["tracked"] : ["tracked", "untracked", ...(args.has("-f") ? ["ignored" as const] : [])],
        );
    },
  }),
  checkout: checkout(),
  switch: command({
    inert: SWITCH_OPTIONS,
    options: {
      "-c --create --orphan=": flag,
      "-t --track=?": flag,
      "-C --force-create=": flag,
      "-f --force --discard-changes": flag,
      "--recurse-submodules=?": flag,
    },
    refine(args, call) {
      const [source] = args.operands;
      const resets = resetsBranch(args.value("-C"), source, call);
      if (!args.has("--force")) operate(call, resets ? "discard" : "change");
      else discardChanges(call, [], { source: source ?? HEAD, losesMore: resets || args.has("--recurse-submodules") });
      switches(args.value("-c"), args.value("-C"), args, call);
    },
  }),
  restore: command({
    inert: `-p --patch -q --quiet --progress --no-progress -m --merge --conflict=
      --ignore-unmerged --overlay --no-overlay --ignore-skip-worktree-bits --pathspec-file-nul`,
    options: {
      "-S --staged": flag,
      "-W --worktree --no-staged": flag,
      "-s --source=": flag,
      "--ours --theirs": flag,
      "--recurse-submodules=?": flag,
      "--pathspec-from-file=": read,
    },
    refine(args, call) {
      const source = args.value("--source") ?? (args.has("--staged") ? HEAD : undefined);
      if (args.has("--staged") && !args.has("--worktree")) unstages(call);
      else if (args.has("--pathspec-from-file")) discards(call);
      else
        discardChanges(call, args.operands, {
          source,
          picks: "replacing",
          resolves: args.has("--ours"),
          losesMore: args.has("--recurse-submodules"),
        });
    },
  }),
  reset: command({
    inert: `-q --quiet --soft --mixed --keep -p --patch -N --intent-to-add --refresh --no-* --pathspec-file-nul`,
    options: { "--hard --merge": flag, "--recurse-submodules=?": flag, "--pathspec-from-file=": read },
    refine(args, call) {
      if (!args.has("--hard")) unstages(call);
      else
        discardChanges(call, [], {
          source: args.operands[0] ?? HEAD,
          movesBranch: true,
          losesMore: args.has("--recurse-submodules"),
        });
    },
  }),
  clean: clean(),
  stash: stash(),
  apply: apply(),
  rm: remove(),
  mv: move(),
  "sparse-checkout": command({
    subcommands: {
      "list check-rules": plain(inspects),
      "init set add reapply disable": plain(changes),
      clean: plain(discards),
    },
  }),
  "update-index": plain(unstages),
  "read-tree": command({
    inert: "-m -i -n -q -v --empty --trivial --aggressive --prefix= --dry-run --quiet --verbose --no-*",
    options: { "-u": flag, "--reset": flag, "--recurse-submodules=?": flag, "--index-output=": write },
    refine(args, call) {
      if (!args.has("-u") || !args.has("--reset")) unstages(call);
      else if (args.operands.length !== 1 || args.has("--recurse-submodules")) discards(call);
      else discardChanges(call, [], { source: args.operands[0] });
    },
  }),
  "checkout-index": command({
    inert: "-a -n -q -u -z --all --quiet --index --no-create --stdin --temp --stage= --ignore-skip-worktree-bits",
    options: { "-f --force": flag, "--prefix=": writeTree },
    refine: (args, call) =>
      args.has("--force") && !args.has("--prefix") ? discardChanges(call, args.operands, {}) : changes(call),
  }),
  "merge-file": command({
    inert: "-q -L= --quiet --ours --theirs --union --diff3 --zdiff3 --marker-size= --diff-algorithm=",
    options: { "-p --stdout": flag },
    operands: [read],
    refine(args, call) {
      const [current] = args.operands;
      if (current && !args.has("--stdout")) call.write(current, { mode: "edit" });
    },
  }),
  mergetool: command({
    unlisted: "inert",
    inert: "-t= --tool=",
    options: { "--tool-help": flag },
    refine: (args, call) => operate(call, args.has("--tool-help") ? "inspect" : "change"),
  }),
  "merge-index": command({ inert: "-a -o -q", operands: [shellCode, flag], always: changes }),
});
