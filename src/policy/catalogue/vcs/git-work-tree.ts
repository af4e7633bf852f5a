import {
  basename,
  type Call,
  flag,
  joinPath,
  type Program,
  read,
  type Subcommands,
  shellCode,
  textOf,
  type Value,
  VISIBLE_NAME,
  write,
  writeTree,
} from "../core/index.ts";
import { transfers } from "../files/targets.ts";
import { afterDashes, command, DRY_RUN_OPTIONS, isDryRun, pathspecFiles, plain } from "./git-command.ts";
import { history } from "./git-inspect.ts";
import { changes, currentBranch, discards, hasRef, inspects, mayReplaceBranch, operate } from "./repository.ts";

const SWITCH_OPTIONS = `-q --quiet --progress -m --merge --conflict= -d --detach -t --track=? --guess --no-* -l
  --recurse-submodules=? --overwrite-ignore --ignore-other-worktrees`;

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

const checkout = (): Program =>
  command({
    inert: `${SWITCH_OPTIONS} --overlay --ignore-skip-worktree-bits --pathspec-file-nul`,
    options: {
      "-b --orphan=": flag,
      "-B=": flag,
      "-f --force -p --patch --ours --theirs -2 -3": flag,
      "--pathspec-from-file=": read,
    },
    refine(args, call) {
      const [first, second] = args.operands;
      const mayNameFiles = !args.has("-b", "-B") && args.beforeDashes === undefined;
      const loses =
        args.has("--force", "--pathspec-from-file") ||
        afterDashes(args).length > 0 ||
        (mayNameFiles && first !== undefined && (second !== undefined || namesFiles(first, call))) ||
        resetsBranch(args.value("-B"), first, call);
      operate(call, loses ? "discard" : "change");
    },
  });

/** The files that a patch changes, where it can be read. */
function editPatchedFiles(patch: string | undefined, call: Call): void {
  for (const [, path = ""] of (patch ?? "").matchAll(/^(?:\+\+\+ [^/\s]+\/|(?:rename|copy) to )([^\t\r\n]+)/gm)) {
    call.write(path, { mode: "edit" });
  }
}

const apply = (): Program =>
  command({
    inert: `-3 -N -R -q -v -z -p= -C= --3way --index --intent-to-add --cached --reverse --reject --whitespace= --binary
      --ignore-space-change --ignore-whitespace --unidiff-zero --allow-overlap --allow-empty --verbose --quiet
      --inaccurate-eof --recount --exclude= --include= --no-add --ours --theirs --union`,
    options: {
      "--check --stat --numstat --summary": flag,
      "--apply": flag,
      "--directory=": writeTree,
      "--build-fake-ancestor=": write,
      "--unsafe-paths": (call) => call.act("unreadable", "the patch may name files anywhere"),
    },
    refine(args, call) {
      if (args.has("--check") && !args.has("--apply")) return inspects(call);
      changes(call);
      for (const file of args.operands) editPatchedFiles(call.fileText(file), call);
      if (call.stdin.kind === "text") editPatchedFiles(textOf(call.stdin.value), call);
    },
  });

const remove = (): Program =>
  command({
    inert: "-f -q --force --quiet --ignore-unmatch --sparse --pathspec-file-nul",
    options: { "-r": flag, "-n --dry-run": flag, "--cached": flag, "--pathspec-from-file=": read },
    refine(args, call) {
      if (args.has("--dry-run")) return inspects(call);
      if (args.has("--cached")) return changes(call);
      operate(call, args.has("--pathspec-from-file") ? "discard" : "change");
      for (const path of args.operands.flatMap((pathspec) => pathspecFiles(pathspec, call) ?? [])) {
        // Only tracked files go, so the folder itself and its `.git` stay.
        const isWholeFolder = /^\.\.?$/.test(textOf(basename(path)) ?? "");
        const files = isWholeFolder ? joinPath(path, VISIBLE_NAME) : path;
        call.delete(files, { recursive: args.has("-r") });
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

function stash(): Program {
  const push = command({ unlisted: "inert", inert: "-m= --message=", always: changes });
  return command({
    inert: "-m= --message=",
    unlisted: "inert",
    always: changes,
    subcommands: {
      "push save pop apply branch create store import export": push,
      "list show": history({ patches: false }),
      "drop clear": plain(discards),
    },
    // `git stash -- PATH`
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
    options: { ...DRY_RUN_OPTIONS, "--pathspec-from-file=": read },
    refine: (args, call) => operate(call, isDryRun(args) ? "inspect" : "change"),
  }),
  checkout: checkout(),
  switch: command({
    inert: `${SWITCH_OPTIONS} -c= --create= --orphan=`,
    options: { "-C --force-create=": flag, "-f --force --discard-changes": flag },
    refine(args, call) {
      const loses = args.has("--force") || resetsBranch(args.value("-C"), args.operands[0], call);
      operate(call, loses ? "discard" : "change");
    },
  }),
  restore: command({
    inert: `-s= --source= -p --patch -q --quiet --progress --no-progress --ours --theirs -m --merge --conflict=
      --ignore-unmerged --overlay --no-overlay --recurse-submodules=? --ignore-skip-worktree-bits --pathspec-file-nul`,
    options: { "-S --staged": flag, "-W --worktree --no-staged": flag, "--pathspec-from-file=": read },
    refine: (args, call) => operate(call, args.has("--staged") && !args.has("--worktree") ? "change" : "discard"),
  }),
  reset: command({
    inert: `-q --quiet --soft --mixed --keep -p --patch -N --intent-to-add --refresh --no-* --recurse-submodules=?
      --pathspec-file-nul`,
    options: { "--hard --merge": flag, "--pathspec-from-file=": read },
    refine: (args, call) => operate(call, args.has("--hard") ? "discard" : "change"),
  }),
  // Whether `-f` is needed depends on config, so only a dry run is harmless.
  clean: command({
    inert: "-d -f -i -q -x -X -e= --force --interactive --quiet --exclude=",
    options: DRY_RUN_OPTIONS,
    refine: (args, call) => operate(call, isDryRun(args) ? "inspect" : "discard"),
  }),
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
  "update-index": plain(changes),
  "read-tree": command({
    inert:
      "-m -i -n -q -v --empty --trivial --aggressive --prefix= --dry-run --quiet --verbose --no-* --recurse-submodules=?",
    options: { "-u": flag, "--reset": flag, "--index-output=": write },
    refine: (args, call) => operate(call, args.has("-u") && args.has("--reset") ? "discard" : "change"),
  }),
  "checkout-index": command({
    inert: "-a -n -q -u -z --all --quiet --index --no-create --stdin --temp --stage= --ignore-skip-worktree-bits",
    options: { "-f --force": flag, "--prefix=": writeTree },
    refine: (args, call) => operate(call, args.has("--force") && !args.has("--prefix") ? "discard" : "change"),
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
    options: { "--tool-help": flag },
    refine: (args, call) => operate(call, args.has("--tool-help") ? "inspect" : "change"),
  }),
  "merge-index": command({ inert: "-a -o -q", operands: [shellCode, flag], always: changes }),
});
