import {
  type Arguments,
  type Behaviour,
  type Call,
  chdir,
  type Family,
  flag,
  joinPath,
  loose,
  mayStartWith,
  type OptionRoles,
  onTempFile,
  type Program,
  type Role,
  read,
  remoteShell,
  shellCode,
  shellLine,
  splitAt,
  text,
  textOf,
  type VcsOperation,
  vcs,
  write,
  writeTree,
} from "../core/index.ts";
import { transfers } from "../files/targets.ts";
import { cloneFolder, createRepository, isRemoteAddress, plain } from "./git-command.ts";

const always = (operation: VcsOperation): Program => plain(vcs(operation));

/** Prints the contents or changes of the files that it is given. */
const showsFiles = (inert: string): Program =>
  loose({
    inert,
    options: { "-o --output=": write, "--diff-cmd --tool=": shellCode },
    operands: [(file, call) => (isRemoteAddress(file) ? call.request(file) : read(file, call))],
    always: vcs("inspect"),
  });

/** Loses nothing, unless one of these options is given. */
const unless = (options: string, then: Behaviour, otherwise: Behaviour = vcs("change")): Program =>
  loose({
    options: { [options]: flag },
    refine: (args: Arguments, call) => (args.has(...options.split(" ")) ? then : otherwise)(call),
  });

const clones = (inert: string): Program =>
  loose({
    inert,
    refine({ operands: [source, directory] }, call) {
      if (!source) return;
      if (isRemoteAddress(source)) call.request(source);
      createRepository(directory ?? cloneFolder(source), call);
    },
  });

const initialises = (options?: OptionRoles): Program =>
  loose({
    options,
    refine: ({ operands: [directory] }, call) => (directory ? createRepository(directory, call) : call.vcs("change")),
  });

/** Subversion commits at once when it is given a URL. */
function changesPathsOrServer(args: Arguments<never>, call: Call, change: () => void): void {
  if (args.operands.some((path) => isRemoteAddress(path) || mayStartWith(path, "^/"))) call.act("change-remote");
  else change();
}

const removesFiles = (keep: string): Program =>
  loose({
    inert: "-m= --message=",
    options: { [keep]: flag },
    refine: (args: Arguments, call) =>
      changesPathsOrServer(args, call, () => {
        call.vcs("change");
        if (args.has(...keep.split(" "))) return;
        for (const path of args.operands) call.delete(path, { recursive: call.isDirectory(path) });
      }),
  });

const transfersFiles = (move: boolean): Program =>
  loose({
    inert: "-m= -r= --message= --revision=",
    refine: (args, call) =>
      changesPathsOrServer(args, call, () => {
        call.vcs("change");
        for (const [source, target] of transfers(args.operands, {}, call)) call.copy(source, target, { move });
      }),
  });

const changesRemote: Behaviour = (call) => call.act("change-remote");

const hgSetting: Role = (setting, call) => {
  const [name, value] = splitAt(setting, "=") ?? [];
  if (name === undefined || /^(?:alias|extdiff|merge-tools)\./.test(name)) {
    call.act("unreadable", "an hg setting can change what the command runs");
  } else if (value && name === "ui.editor") onTempFile(value, call);
  else if (value && name === "ui.ssh") remoteShell(value, call);
  else if (value && /^(?:hooks\.|pager\.pager$)/.test(name)) shellLine(value, call);
  else if (value && name.startsWith("extensions.") && !/^!?$/.test(textOf(value) ?? "?")) call.runFile(value);
};

const hg = (): Program => ({
  inert: "-q -v -y --quiet --verbose --noninteractive --debug --color= --pager= --hidden --encoding= --traceback",
  options: {
    "-R --repository --cwd=": chdir,
    "--config=": hgSetting,
    "--ssh=": remoteShell,
    "--remotecmd=": "change-remote",
  },
  sharesOptions: true,
  subcommands: {
    "identify id": loose({ options: { "-e=": remoteShell }, always: vcs("inspect") }),
    [`status st log history summary sum heads tip parents branches tags root paths files manifest locate
        grep help version verify smartlog`]: always("inspect"),
    "diff cat export": showsFiles("-r= -c= -U= -I= -X= --rev= --change="),
    "annotate blame": showsFiles("-r= -I= -X= --rev="),
    "config showconfig": unless(
      "-e --edit -l --local -g --global",
      (call) => call.write(call.home(".hgrc"), { mode: "edit" }),
      vcs("inspect"),
    ),
    "incoming in outgoing out": loose({ options: { "-e=": remoteShell, "--bundle=": write }, always: "fetch" }),
    "branch bookmark bookmarks phase": loose({
      refine: ({ operands }, call) => call.vcs(operands.length > 0 ? "change" : "inspect"),
    }),
    [`add addremove forget commit ci amend merge graft rebase histedit backout tag import resolve unshelve
        unbundle absorb uncommit recover`]: always("change"),
    pull: loose({ options: { "-e=": remoteShell }, always: vcs("change") }),
    "update up checkout co goto": unless("-C --clean", vcs("discard")),
    shelve: unless("-d --delete --cleanup", vcs("discard")),
    "revert strip rollback prune": unless("-n --dry-run", vcs("inspect"), vcs("discard")),
    "purge clean": unless("-p --print", vcs("inspect"), vcs("discard")),
    push: unless("-f --force", changesRemote, vcs("push")),
    "remove rm": removesFiles("-A --after"),
    "rename move mv": transfersFiles(true),
    "copy cp": transfersFiles(false),
    "archive bundle": loose({
      inert: "-r= -t= -p= --rev= --type= --prefix= --base=",
      options: { "-e=": remoteShell },
      operands: [writeTree, text],
    }),
    clone: { ...clones("-r= -b= -u= --rev= --branch= --updaterev="), options: { "-e=": remoteShell } },
    init: initialises({ "-e=": remoteShell }),
    serve: loose({ options: { "-A --accesslog -E --errorlog --pid-file=": write }, always: "run" }),
  },
});

const svn = (): Program => ({
  inert: "-q --quiet --non-interactive --username= --password= --no-auth-cache --trust-server-cert --config-dir=",
  options: { "--diff-cmd --diff3-cmd --editor-cmd=": shellCode },
  sharesOptions: true,
  subcommands: {
    "status st stat info log list ls proplist pl propget pg mergeinfo help": always("inspect"),
    "diff di cat blame praise annotate": showsFiles("-r= -c= -x= --revision= --change= --extensions="),
    "add update up switch sw merge resolve resolved patch upgrade relocate changelist cl": always("change"),
    "propset ps propdel pd propedit pe": unless("--revprop", changesRemote),
    cleanup: unless("--remove-unversioned --remove-ignored", vcs("discard")),
    revert: always("discard"),
    "commit ci import lock unlock": "change-remote",
    "checkout co export": clones("-r= --revision= --depth="),
    "delete del remove rm": removesFiles("--keep-local"),
    "move mv rename ren": transfersFiles(true),
    "copy cp": transfersFiles(false),
    mkdir: loose({
      inert: "-m= --message=",
      refine: (args, call) =>
        changesPathsOrServer(args, call, () => {
          for (const path of args.operands) call.makeDirectory(path);
        }),
    }),
    auth: unless("--show-passwords", (call) => call.act("show-credential"), vcs("inspect")),
  },
});

const listsOrChanges = (): Program => ({
  subcommands: { "list l root": always("inspect") },
  otherSubcommand: always("change"),
});

const jj = (): Program => ({
  inert: `--no-pager --quiet --color= --ignore-working-copy --ignore-immutable --at-op= --at-operation= --debug`,
  options: { "-R --repository=": chdir },
  sharesOptions: true,
  always: vcs("inspect"),
  subcommands: {
    "status st log show evolog obslog interdiff root version help": always("inspect"),
    diff: showsFiles("-r= -f= -t= --revisions= --from= --to= --context="),
    [`new commit ci describe desc edit next prev squash split rebase duplicate absorb resolve revert backout parallelize
        undo redo diffedit metaedit sign simplify-parents`]: always("change"),
    "abandon restore": always("discard"),
    fix: "run",
    "bookmark b branch tag sparse": listsOrChanges(),
    workspace: {
      subcommands: {
        "list root": always("inspect"),
        add: loose({
          inert: "-r= --revision= --name=",
          operands: [(path, call) => call.makeDirectory(path)],
          always: vcs("worktree"),
        }),
      },
      otherSubcommand: always("change"),
    },
    file: {
      subcommands: { "show annotate": showsFiles("-r= --revision="), "list search": always("inspect") },
      otherSubcommand: always("change"),
    },
    "operation op": {
      subcommands: {
        "log show diff": always("inspect"),
        "undo revert restore": always("change"),
        abandon: always("discard"),
      },
    },
    config: {
      subcommands: { "list l get g path p": "inspect" },
      otherSubcommand: plain((call) => call.write(joinPath(call.home(".config"), "jj/config.toml"), { mode: "edit" })),
    },
    git: {
      subcommands: {
        "fetch import export": always("change"),
        remote: listsOrChanges(),
        // It moves and deletes remote bookmarks without being forced.
        push: unless("--dry-run", (call) => call.act("fetch"), changesRemote),
        clone: clones("--remote= --depth="),
        init: initialises(),
      },
    },
  },
});

export const otherSystems: Family = { "hg chg": hg, svn, jj };
