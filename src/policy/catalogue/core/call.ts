import type {
  Action,
  Credential,
  Filter,
  Parse,
  ReadUse,
  Stream,
  Text,
  Value,
  VcsOperation,
  WriteMode,
} from "../../effects/index.ts";
import type { Repository } from "../../repository/index.ts";
import type { Language, Languages } from "./languages.ts";

export interface ReadOptions {
  readonly recursive?: boolean;
  /** Default: `show`. */
  readonly use?: ReadUse;
  /** The files in which a search would find a secret, from `secretsSought`. The disk is asked whether there is one. */
  readonly seeks?: Filter | false;
}

export interface RequestOptions {
  readonly changes?: boolean;
  /** What code puts in its headers or body. Those among a program's words are followed without being named. */
  readonly credentials?: readonly Credential[];
}

export interface WriteOptions {
  /** Anything below the path may be written. */
  readonly recursive?: boolean;
  /** Another tree is put into the folder. The files that it has no name for are left alone. */
  readonly merges?: boolean;
  /** Default: `replace`. */
  readonly mode?: WriteMode;
  /** A link at the path is itself changed, not its target. */
  readonly noFollow?: boolean;
  /** What the file held is thrown away, and not edited or replaced by the program's own output: `truncate`, `patch -R`. */
  readonly discards?: boolean;
  /** Files that git does not track are left alone. */
  readonly onlyTracked?: boolean;
  /** The path is a folder, and the files of an archive take the place of those in it. */
  readonly unpacks?: Unpacking;
  /** What is left alone below the path, as in `.gitignore`. Only plain patterns are followed. */
  readonly excludes?: readonly string[];
}

export interface Unpacking {
  readonly archive: Stream;
  /** How many folders are cut from the start of each name. `NaN` if the names are changed in another way. */
  readonly strips?: number;
  /** Only this file or folder of the archive is unpacked, and it is what is written. */
  readonly member?: string;
  /** Files that are there stay. */
  readonly keepExisting?: boolean;
}

export interface DeleteOptions extends Pick<WriteOptions, "excludes"> {
  readonly recursive?: boolean;
  /** No work is lost: the files go into the trash or an archive, or the program refuses those that hold any. */
  readonly keeps?: boolean;
  /** With `keeps`: the archive or folder that they go into. They are lost after all if a later step destroys that. */
  readonly into?: Value;
  /** Files that git does not track are left alone. */
  readonly onlyTracked?: boolean;
}

export type Part = "tracked" | "untracked" | "ignored";

/** What a git command does with the changes in a work tree. */
export interface WorkTreeUse {
  /**
   * An `abort` gives up a merge or rebase, and `unstage` drops entries of the index. Both are routine, so what they lose
   * is only saved, as for an edit.
   */
  readonly kind: "revert" | "abort" | "unstage" | "clean" | "add" | "commit" | "stash" | "drop";
  readonly parts: readonly Part[];
  readonly paths: readonly Value[];
  /** A commit takes what has been staged, and not only these paths. */
  readonly takesIndex?: boolean;
  /** The commit that files are taken from. Without it they come from the index, so what is staged stays. */
  readonly source?: Value;
  /** Only the `paths` are taken from that commit. When `replacing`, a tracked file that it lacks is deleted. */
  readonly picks?: "adding" | "replacing";
  /** The branch is moved to that commit. */
  readonly movesBranch?: boolean;
  /** It may also lose what is not looked at: the commits of a branch, or the changes in submodules. */
  readonly losesMore?: boolean;
  /** It picks one side of a conflict. */
  readonly resolves?: boolean;
  /** `clean` goes into folders that git does not track, takes `nested` repositories, and leaves what `excludes` match. */
  readonly entersFolders?: boolean;
  readonly nested?: boolean;
  readonly excludes?: readonly string[];
}

export interface CopyOptions extends Pick<WriteOptions, "excludes"> {
  readonly recursive?: boolean;
  /** The source is removed. */
  readonly move?: boolean;
  /** An existing target is left alone. */
  readonly keepExisting?: boolean;
  /** What the target held is not lost: the program makes a backup, or refuses. */
  readonly keeps?: boolean;
}

export interface RunOptions {
  /** Variables set for the inner command; `undefined` unsets one. */
  readonly env?: Readonly<Record<string, Text | undefined>>;
  readonly clearEnv?: boolean;
  /** Default: this program's own input. */
  readonly stdin?: Stream;
  /** This program's exit status and output are not simply the inner command's: `find -exec`, `xargs`, `watch`. */
  readonly detached?: boolean;
}

export interface ShellOptions extends RunOptions {
  /** `$0`, `$1` and so on. */
  readonly args?: readonly Text[];
  /** Names for `set -o` or `shopt -s`, such as `errexit`. */
  readonly settings?: readonly string[];
  /** Default: bash. */
  readonly dialect?: "zsh";
  /** The script is run as a program, so its first line names the shell. */
  readonly followsShebang?: boolean;
  /** `UNKNOWN_MARK` in the code stands for text that is known only at run time. */
  readonly holdsUnknown?: boolean;
}

export interface ScriptContext {
  /** How the reason's chain names the script: `package.json script "deploy"`. */
  readonly label: string;
  /** The script is the project's own check, so project code inside it counts as verifying. */
  readonly verifies?: boolean;
  /** Running it has been reported, which covers its own code and its temp files. So a check stays a check. */
  readonly isReported?: boolean;
}

/** A file or folder of this machine, and where a container sees it. Both are absolute. */
export interface Mount {
  readonly source: string;
  readonly target: string;
}

/** What a command in a container on this machine can reach. */
export interface Container {
  readonly mounts: readonly Mount[];
  /** Its folders whose data outlives it. */
  readonly volumes: readonly string[];
  readonly workdir: Text;
  /** It is there already, so a command that only reads changes nothing. */
  readonly isRunning: boolean;
}

/** The part of the command's budget that one reader of code may use. */
export interface Share {
  readonly used: number;
  /** Returns whether the work still fits. */
  charge(work: number): boolean;
  /** Ends the `attempt` in hand if the work does not fit. */
  spend(work: number): void;
  /** Returns false if `body` ran out. */
  attempt(body: () => void): boolean;
}

/** One run of a program, as its catalogue entry sees it. Relative paths start at `cwd`. */
export interface Call {
  /** The program's name, without its folder. */
  readonly name: string;
  /** The word that named the program, such as `.venv/bin/pip`. */
  readonly invokedAs: Value;
  readonly cwd: Value;
  readonly workspace: string | undefined;
  readonly stdin: Stream;
  readonly platform: NodeJS.Platform;
  /** The command has started a job in the background. */
  readonly hasJobs: boolean;

  /** An environment variable as the program would see it. */
  variable(name: string): Value | undefined;
  /** Whether the command has taken away a variable that the caller has. */
  hasUnset(name: string): boolean;
  /** `~/path`, for files that the program finds by itself. */
  home(path?: string): Value;
  temp(): Value;
  absolute(path: Text): Value;
  /** The absolute path with its links resolved. */
  realPath(path: Text): Value;
  /** Whether the path lies in the workspace or temp. */
  isLocal(path: Text): boolean;
  /** On disk, or made earlier in the command. */
  exists(path: Text): boolean;
  isDirectory(path: Text): boolean;
  /** The absolute paths on disk that a shell glob matches. */
  matches(pattern: string): readonly string[];
  /** A small text file as the program would find it, including one written earlier in the command. */
  fileText(path: Text): string | undefined;
  /** Each text that the command itself may have put in the file. What was on disk is left out. */
  written(path: Text): readonly Value[];
  /** Each text that a file of the project's code may have, with what was on disk. Of a large file, the start. */
  sources(path: Text): readonly string[];
  /** The git repository around `cwd`, as it is before the command. */
  repository(): Repository | undefined;
  /** One of git's settings in `cwd`, which need not be in a repository. */
  gitSetting(key: string): string | undefined;
  /** What a stream holds; a file behind it is read. */
  contents(stream: Stream): Value;

  /** A view of this call that works in another directory. */
  at(directory: Text): Call;
  /** Moves this call to another directory, as `git -C` does. */
  chdir(directory: Text): void;

  read(path: Text, options?: ReadOptions): void;
  write(path: Text, options?: WriteOptions): void;
  delete(path: Text, options?: DeleteOptions): void;
  /** With `isBare`, the program puts nothing in it. */
  makeDirectory(path: Text, options?: { readonly isBare?: boolean }): void;
  /** Makes the folder of a new work tree. One of the workspace's repository, beside it, counts as workspace from now on. */
  addWorkTree(path: Text): void;
  /** Writes a file whose contents are this stream, so that running it later is judged by them. */
  save(path: Text, contents: Stream, options?: { readonly append?: boolean }): void;
  /** Notes what a file holds whose write has been reported. */
  fill(path: Text, contents: Stream, append: boolean): void;
  /** `target` is the final path of the copy, not the folder it goes into. */
  copy(source: Text, target: Text, options?: CopyOptions): void;
  /** Makes a symbolic link at `path` whose text is `target`. */
  symlink(target: Text, path: Text, options?: Pick<WriteOptions, "discards">): void;
  /** Prints what is in an archive: the members that these patterns name, or else all, apart from `excludes`. */
  printMembers(archive: Stream, patterns: readonly Value[], excludes?: readonly Value[]): void;
  /** An operation on the repository at `cwd`. With `use`, a `discard` is judged by what it would lose. */
  vcs(operation: VcsOperation, subject?: Text, use?: WorkTreeUse): void;
  /** A push of new commits from the repository at `cwd`, to a branch of one of its remotes. */
  push(destination: { readonly remote: string; readonly branch: string; readonly isDefault: boolean }): void;
  /** Says which branches the program's pushes and remote changes may reach, for the user's `push` rules. */
  reaches(branches: readonly string[]): void;
  /** A remote change that only opens, edits or comments on a pull request or issue of the workspace's repository. */
  discuss(): void;
  /** Leaves a fact for the later steps of the command, such as the branch that git has switched to. */
  record(key: string, value: Value, options?: { readonly mayFail?: boolean }): void;
  /** Each value that a fact may have by now. Undefined stands for the state before the command. */
  recorded(key: string): readonly (Value | undefined)[];
  /** `subject` defaults to the program and its subcommands. For `unreadable` it is a clause that gives the cause. */
  act(action: Action, subject?: Text): void;
  /** A secret is printed in these lines of standard error, which a redirect or a filter may keep off the screen. */
  showInMessages(action: "show-secrets" | "show-credential", subject: string, lines: readonly string[]): void;
  /** Signals the processes with these ids, whose origins say how they were picked. */
  stop(targets: readonly Value[]): void;
  /** A request to a URL or host. One that `changes` is project work on loopback and a remote change elsewhere. */
  request(url: Text, options?: RequestOptions): void;
  /**
   * Names a host that the program talks to, as a URL, `user@host:path` or bare name, for the user's host rules. It
   * changes no built-in verdict. Say it before the action, which an allow for the host may then lift.
   */
  contact(address: Text): void;
  /** A check that `body` reports can exit zero without having passed, as with `--exit-zero`. */
  unproven(body: () => void): void;
  /** Adds a word to the default subject. The parser does this for subcommands. */
  enter(subcommand: string): void;

  /** `body` reports one of several tasks, as in `make build deploy`. A user's allow for one does not cover the next. */
  task(name: Text, body: () => void): void;
  /** Notes how arguments were read, for the user's command rules. The parser does this. */
  parsed(args: Parse): void;

  /** Says what the program prints. Without it, the output is unknown. */
  print(output: Stream): void;

  /** Runs another program, as a wrapper does, and returns what that prints. */
  run(argv: readonly Text[], options?: RunOptions): Stream;
  /** Hands code to the reader of its language, which reports what it does. */
  interpret<Name extends Language>(language: Name, ...given: Parameters<Languages[Name]>): ReturnType<Languages[Name]>;
  /** A share of the budget, which holds `size` units of the reader's own. Each costs the command, or its scripts, `stepsEach`. */
  share(size: number, stepsEach: number, options?: { readonly ofScripts?: boolean }): Share;
  /** Short for handing text to bash. */
  shell(code: Text, options?: ShellOptions): void;
  /** Hands a file to bash, or standard input if the path names that. `args` start at `$1`. */
  shellScript(path: Text, options?: ShellOptions): void;
  /** Runs or loads a file of code that is not read: project code if it is local, otherwise unknown. */
  runFile(path: Text): void;
  /**
   * The text of code about to be run, with samples for run-time numbers and file names. Where it cannot
   * be known, this reports why (a download, the terminal, a run-time value) and returns undefined.
   */
  code(source: Value | Stream): string | undefined;
  /** Reports what a script or inline code does. In there, what is unknown or unreadable is project code. */
  inside(context: ScriptContext, body: (call: Call) => void): void;
  /** A command in a local container. What it does to the container's own files and processes is left out. */
  inContainer(container: Container, body: (call: Call) => void): void;
  /** A command on another machine: a `fetch` if `body` only reads, else `otherwise`. A secret that it prints is shown. */
  elsewhere(subject: Text, otherwise: Action, body: (call: Call) => void): void;
}
