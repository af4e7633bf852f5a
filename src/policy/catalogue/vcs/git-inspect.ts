import {
  type Arguments,
  asOperand,
  type Call,
  type Filter,
  filtered,
  flag,
  isOneOf,
  known,
  lineStream,
  linesStream,
  lineWithFields,
  load,
  NUMBER,
  type Part,
  type Program,
  read,
  readUnpaired,
  type Subcommands,
  secretsSought,
  shellCode,
  shellWith,
  text,
  textOf,
  under,
  type Value,
  write,
} from "../core/index.ts";
import {
  afterDashes,
  command,
  otherLongOption,
  pathspecFiles,
  plain,
  readBlob,
  readPathspec,
  remote,
} from "./git-command.ts";
import { currentBranchName } from "./git-state.ts";
import { gitDirectory, hash, inspects, refName, STORED, topLevel } from "./repository.ts";

/** The options of git-log(1) and git-diff(1) that are short or take a separate value. */
const HISTORY_OPTIONS = `-# -n= -a -b -g -i -m -q -r -t -v -w -z -D -E -F -P -R -W -B=? -C=? -M=? -X=? -l= -G=
  -I= -O= -S= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep= --date=
  --diff-filter= --exclude= --glob= --encoding= --ignore-matching-lines= --src-prefix= --dst-prefix= --anchored=
  --diff-algorithm= --word-diff-regex= --find-object= --group=`;

const TRACKED: Filter = { enters: ({ name }) => name !== ".git", omits: ["untracked", "ignored"] };
const CHANGED: Filter = { ...TRACKED, isLoose: true };

/** Prints the files that these pathspecs cover. */
function printFiles(pathspecs: readonly Value[], call: Call, filter: Filter = CHANGED): void {
  const paths = pathspecs.flatMap((pathspec) => pathspecFiles(pathspec, call) ?? []);
  const files = paths.map((path) => (path.kind === "known" && call.isDirectory(path) ? under(path) : path));
  call.print(linesStream((files.length > 0 ? files : [under(".")]).map((file) => filtered(file, filter, call))));
}

/** Without `--`, git takes a word for a path only if it exists or has a wildcard. */
function pathOperands(args: Arguments<never>, operands: readonly Value[], call: Call): readonly Value[] {
  if (args.beforeDashes !== undefined) return afterDashes(args);
  return operands.filter((word) =>
    word.kind === "glob" ? word.source !== "generated" : call.exists(word) || /\*|^:[/!^(]/.test(textOf(word) ?? ""),
  );
}

const SELECTS_COMMITS =
  /^(?:all|reverse|(?:no-)?merges|first-parent|follow|decorate|no-decorate|abbrev-commit|reflog)$/;

/** Whether each line that is printed starts with a commit's id and a space. */
function startsWithHash(args: Arguments<"--*" | "--stat" | "-L">, format: string): boolean {
  const addsLines =
    args.has("--stat", "-L") || !args.values("--*").every((name) => SELECTS_COMMITS.test(textOf(name) ?? ""));
  return !addsLines && /^(?:oneline|%[hH](?: %(?:s|d|[ac][ndeit]))+)$/.test(format);
}

const REVISION_END = /^(?:[~^]\d*)*(?:\.{2,3}[\w@]|:\w|[~^]\d*$)(?!.*\.\.)/;

/** A word such as `"$base"...HEAD`. As an option, it could at most make a file whose name has that ending. */
const asRevision = (word: Value): Value =>
  word.kind === "unknown" && REVISION_END.test(word.suffix.slice(0, 300)) ? asOperand(word) : word;

/** `log`, `diff`, `show` and their kin. They differ in whether a patch, or one line a commit, is printed unasked. */
export function history({
  patches,
  oneLine = false,
}: {
  readonly patches: boolean;
  readonly oneLine?: boolean;
}): Program {
  return command({
    parse: (argv, call, usual) => usual(argv.map(asRevision), call),
    inert: HISTORY_OPTIONS,
    options: {
      "--*": otherLongOption,
      "--output=": write,
      "-U --unified=?": flag,
      "--oneline": flag,
      "-c -p -u --patch --cc --patch-with-stat --patch-with-raw --word-diff --color-words --binary": flag,
      "-s --no-patch --quiet --stat --numstat --shortstat --name-status --summary --raw --compact-summary": flag,
      "--name-only": flag,
      "--no-index": flag,
      "--format --pretty=?": flag,
      "-L=": readBlob,
    },
    refine(args, call) {
      inspects(call);
      const others = args.operands.slice(0, args.beforeDashes).filter((word) => !readBlob(word, call));
      if (others.length < args.operands.slice(0, args.beforeDashes).length) call.print(STORED);
      const paths = args.has("--no-index") ? args.operands : pathOperands(args, others, call);
      const showsPatch = args.has("--patch", "--unified") || (patches && !args.has("--stat", "--name-only"));
      const format = textOf(args.value("--format"))?.replace(/^t?format:/, "");
      if (showsPatch && args.has("--no-index")) readUnpaired(paths, {}, call);
      if (showsPatch) for (const path of paths) readPathspec(path, call);
      else if (args.has("--name-only")) {
        if (patches || format === "") printFiles(paths, call);
      } else if (/^%[hHtTpP]$/.test(format ?? "")) call.print(linesStream([hash()]));
      else if (/^%[ac]t$/.test(format ?? "")) call.print(linesStream([NUMBER]));
      else if (startsWithHash(args, format ?? (oneLine || args.has("--oneline") ? "oneline" : "")))
        call.print(linesStream([lineWithFields(" ", hash())]));
    },
  });
}

const printsName = (name: () => Value): Program =>
  plain((call) => {
    inspects(call);
    call.print(lineStream(name()));
  });

/** Prints the names of refs if that is all that the format holds. */
export function printRefs(format: Value | undefined, call: Call): void {
  if (/^%\((?:refname|objectname)(?::[\w=]+)?\)$/.test(textOf(format) ?? "")) call.print(linesStream([refName()]));
}

const revParse = (): Program =>
  command({
    unlisted: "inert",
    inert: "-q --quiet --verify --short=? --path-format=",
    options: {
      "--show-toplevel": flag,
      "--git-dir --absolute-git-dir --git-common-dir": flag,
      "--abbrev-ref": flag,
      "--symbolic-full-name": flag,
      "--*": flag,
    },
    refine(args, call) {
      inspects(call);
      const [revision, ...more] = args.operands;
      if (args.has("--*") || more.length > 0 || revision?.kind === "unknown") return;
      if (args.has("--git-dir")) {
        // In a linked work tree, `.git` is a file that names a folder elsewhere.
        const folder = gitDirectory(call);
        if (!revision && !args.has("--show-toplevel") && call.isDirectory(folder))
          call.print(lineStream(call.absolute(folder)));
      } else if (isOneOf(revision, "HEAD @") && args.has("--abbrev-ref") && !args.has("--show-toplevel"))
        call.print(lineStream(currentBranchName(call)));
      else if (revision && !args.has("--show-toplevel"))
        call.print(lineStream(args.has("--abbrev-ref", "--symbolic-full-name") ? refName() : hash()));
      else if (!revision && args.has("--show-toplevel")) call.print(lineStream(topLevel(call)));
    },
  });

const grep = (): Program =>
  command({
    inert: `-# -a -h -n -o -p -r -v -w -z -E -F -G -H -I -P -W -A= -B= -C= -m= --cached --no-* --text
      --exclude-standard --recurse-submodules --invert-match --word-regexp --textconv --recursive
      --max-depth= --extended-regexp --basic-regexp --fixed-strings --perl-regexp --line-number --column --full-name
      --null --only-matching --color=? --break --heading --context= --before-context= --after-context= --threads=
      --show-function --function-context --and --or --not --all-match --max-count=`,
    options: {
      "-e=": flag,
      "-f=": load,
      "--no-index": flag,
      "--untracked": flag,
      "--no-exclude-standard": flag,
      "-i --ignore-case": flag,
      "-l -L --files-with-matches --files-without-match --name-only": flag,
      "-c -q --count --quiet": flag,
      "-O --open-files-in-pager=?": shellCode,
    },
    refine(args, call) {
      inspects(call);
      const others = args.operands.slice(args.has("-e", "-f") ? 0 : 1);
      const paths = pathOperands(args, others, call);
      if (args.has("-l")) printFiles(paths, call);
      if (args.has("-l", "-c")) return;
      for (const word of others) readBlob(word, call);
      const takesAll = args.has("--no-index", "--no-exclude-standard");
      const omits = takesAll
        ? []
        : args.has("--untracked")
          ? (["ignored"] as const)
          : (["untracked", "ignored"] as const);
      const patterns = args.has("-e", "-f") ? args.values("-e") : args.operands.slice(0, 1);
      const seeks = !args.has("-f") && secretsSought(patterns, args.has("-i"), { omits });
      const searched = paths.length === 0 && (seeks || args.has("--no-index")) ? [known(".")] : paths;
      for (const path of searched.flatMap((one) => pathspecFiles(one, call) ?? []))
        call.read(path, { recursive: call.isDirectory(path), seeks });
    },
  });

export const inspectingCommands = (): Subcommands => ({
  [`status show-ref show-branch name-rev cherry count-objects check-ignore check-attr check-mailmap check-ref-format
    verify-commit verify-tag verify-pack var version help stripspace patch-id column show-index get-tar-commit-id
    merge-tree pack-redundant fmt-merge-msg last-modified repo`]: plain(inspects),
  "log whatchanged shortlog diff-tree diff-index diff-files": history({ patches: false }),
  "diff show range-diff": history({ patches: true }),
  "rev-parse": revParse(),
  "merge-base": printsName(hash),
  describe: printsName(refName),
  "rev-list": command({
    inert: HISTORY_OPTIONS,
    options: {
      "--*": otherLongOption,
      "--output=": write,
      "--count": flag,
      "--objects --format --pretty --header --oneline --left-right --boundary --graph --cherry-mark": flag,
    },
    refine(args, call) {
      inspects(call);
      if (!args.has("--objects")) call.print(args.has("--count") ? lineStream(NUMBER) : linesStream([hash()]));
    },
  }),
  "for-each-ref": command({
    unlisted: "inert",
    options: { "--format=": printRefs },
    always: inspects,
  }),
  "ls-files": command({
    unlisted: "inert",
    inert: "-x= -X= --exclude= --exclude-from= --exclude-per-directory= --with-tree=",
    options: {
      "-s -t -u -v -f --stage --unmerged --eol --debug": flag,
      "--format=": flag,
      "-c --cached": flag,
      "-o --others": flag,
      "-m --modified": flag,
      "-d --deleted": flag,
      "-i --ignored": flag,
      "--exclude-standard": flag,
    },
    refine(args, call) {
      inspects(call);
      const omits: Part[] = args.has("-c", "-m") || !args.has("-o", "-d") ? [] : ["tracked"];
      if (!args.has("-o") || (args.has("-i") && args.has("--exclude-standard"))) omits.push("untracked");
      if (!args.has("-o") || (!args.has("-i") && args.has("--exclude-standard"))) omits.push("ignored");
      const filter = { ...TRACKED, omits, isLoose: args.has("-m", "-i") };
      if (!args.has("--stage", "--format")) printFiles(args.operands, call, filter);
    },
  }),
  "ls-tree": command({
    unlisted: "inert",
    options: { "--name-only --name-status": flag },
    refine(args, call) {
      inspects(call);
      if (args.has("--name-only")) printFiles(args.operands.slice(1), call);
    },
  }),
  grep: grep(),
  "blame annotate": command({
    unlisted: "inert",
    inert: "-L= -S= -C=? -M=? --date= --since= --ignore-rev= --encoding=",
    options: { "--contents --ignore-revs-file=": read, "--output=": write },
    refine(args, call) {
      inspects(call);
      const file = args.operands.find((word) => call.exists(word)) ?? args.operands.at(-1);
      if (file) call.read(file);
    },
  }),
  "cat-file": command({
    unlisted: "inert",
    options: { "-e -s -t": flag },
    refine(args, call) {
      inspects(call);
      if (!args.has("-e")) for (const object of args.operands) readBlob(object, call);
      call.print(STORED);
    },
  }),
  "ls-remote": command({
    inert: `-q -t -h -b --quiet --tags --heads --branches --refs --get-url --sort= --exit-code --symref -o=
      --server-option=`,
    options: { "--upload-pack --exec=": shellCode },
    operands: [remote, text],
    always: "fetch",
  }),
  "request-pull": plain((call) => call.act("fetch")),
  difftool: command({
    inert: "-y -d -g --no-* --prompt --dir-diff --gui --cached --staged --tool-help --trust-exit-code -t= --tool=",
    options: {
      // It is given the two versions of each file, one of which may be the file itself.
      "-x --extcmd=": (code, call) => shellWith(code, [under(topLevel(call))], call),
    },
    always: inspects,
  }),
});
