import type { Span } from "../../parser/index.ts";
import type { Stream } from "./stream.ts";
import type { Value } from "./value.ts";

/** Where a path really leads, and what is special about it. */
export interface Place {
  /** Absolute, with links resolved. It keeps its wildcards, and `…` marks a part that is not known. */
  readonly path: string;
  /** `terminal` is the agent's own screen and `void` is `/dev/null`. `unbounded` could be anywhere. */
  readonly zone: "workspace" | "temp" | "outside" | "terminal" | "void" | "disk" | "unbounded";
  readonly secret?: "project" | "credential";
  /** `steering` files run later or instruct the agent; `policy` files are this guard's own. */
  readonly protection?: "steering" | "policy";
  /** The place is, or its wildcard covers all of, a folder whose loss is not an ordinary delete. */
  readonly whole?: "vital" | "workspace-contents";
  /** It is taken with everything below it, and the user's credentials lie somewhere in there. */
  readonly holdsCredentials?: boolean;
  /** Whether something is there already. Only looked up for secrets. */
  readonly exists?: boolean;
  /** The root of the other repository that it lies in. Only looked up for changes outside the workspace. */
  readonly repository?: string;
}

/**
 * - `show`: the contents may reach the agent.
 * - `load`: the program uses the contents without printing them.
 * - `send`: the contents leave the machine.
 */
export type ReadUse = "show" | "load" | "send";

/**
 * - `replace`: old contents are lost.
 * - `edit`: contents are changed in place or added to.
 * - `create`: what already exists keeps its contents.
 * - `permissions`: the mode or owner changes.
 */
export type WriteMode = "replace" | "edit" | "create" | "permissions";

/** `change` loses nothing; `discard` loses work; `push` only adds commits to a remote. */
export type VcsOperation = "inspect" | "change" | "worktree" | "discard" | "push";

/** The branch that a push adds commits to, on a remote that was set up before the command. */
export interface Destination {
  readonly remote: string;
  readonly branch: string;
  /** It is the remote's default branch, or one of `protectedBranches`. */
  readonly isProtected: boolean;
}

/** What a command can do that is not a matter of one path. */
export type Action =
  /** Look at the machine, or only compute and print. */
  | "inspect"
  /** Read from the network or a remote service, sending nothing local. */
  | "fetch"
  /** Run the project's tests, type check, linter or format check, with no fix, update or output flag. */
  | "verify"
  /** Run project code: a build, a dev server, a script, a request that changes a loopback server. */
  | "run"
  /** Install the project's dependencies, with the package manager's own cache and environments. */
  | "install"
  /** Stop a job that this command started. */
  | "stop-job"
  /** Stop a dev server, or another process of the project. */
  | "stop-dev-process"
  /** Start, stop or use a container on this machine that has no privileges. Its volumes stay. */
  | "use-container"
  /** Download a package and run it. */
  | "run-package"
  /** Change something remote: deploy, publish, force push, upload, write to a database server. */
  | "change-remote"
  /** Change the machine: root, global packages, services, users, containers, other processes. */
  | "change-machine"
  /** Print the whole environment, or the secrets of a project or cluster. */
  | "show-secrets"
  /** Print the user's credentials: a keychain, a password store, an access token. */
  | "show-credential"
  | "send-secret"
  /** Give one token or password to a host that is not its vendor's. */
  | "send-credential"
  | "run-download"
  /** Format or overwrite a disk. */
  | "wipe-disk"
  | "fork-bomb"
  /** Change this guard's own config, state, log or hooks. */
  | "change-policy"
  /** A program or subcommand that the catalogue does not know. */
  | "unknown-program"
  | "unknown-option"
  /** A program name, option or code that is known only at run time. */
  | "unreadable"
  | "syntax-error"
  | "limit";

/** How the argv parser read some of an invocation's words. */
export interface Parse {
  readonly argv: readonly Value[];
  readonly operands: readonly Value[];
  readonly given: readonly { readonly names: readonly string[] }[];
  readonly unlisted: string | undefined;
}

/** One run of a program, builtin or function. */
export interface Invocation {
  readonly argv: readonly Value[];
  readonly span: Span;
  /** The wrapper, function or script runner that started it. */
  readonly parent?: Invocation;
  /** Its words hold values from the caller's environment. */
  readonly concealed: boolean;
  /** The scripts that it was found in. */
  readonly via?: readonly string[];
  readonly parses?: Parse[];
  /** Where it starts. The shell's own builtins and functions have none of these three. */
  readonly cwd?: Value;
  readonly stdin?: Stream;
  readonly variables?: { passedOn(): ReadonlyMap<string, Value | undefined> };
  /** It, or a command that it runs, acts on what is typed later. So its words do not tell what it does. */
  isInteractive?: boolean;
  /** The tasks that it is given to run, as in `make build deploy`, each with its own effects. */
  tasks?: { readonly name: string; readonly effects: readonly Effect[] }[];
  /** The branches of a remote that it may change. A push that does not say may change any. */
  branches?: readonly string[];
}

/** A file whose present contents git does not have, and that no build makes again. */
export interface OnlyCopy {
  readonly path: string;
  /** In bytes. */
  readonly size: number;
  /** It was last changed after the option `since`. */
  readonly isOwn: boolean;
  /** Destroying it loses nothing, as when the command has just copied, stashed or committed it. */
  readonly isKept: boolean;
}

/** What an effect could lose, by the state of the disk. */
export interface Stake {
  readonly files: readonly OnlyCopy[];
  /** They are deleted, emptied, reverted or replaced by other files, and not edited or given new contents. */
  readonly destroys: boolean;
  /** The budget ended before all files were found. */
  readonly isPartial: boolean;
  /**
   * What else is lost: a file that the command has just `moved` there, `staged` changes that are not on disk, `commits`,
   * what an `earlier` step may have changed, or what is `unknown` because the repository cannot be read.
   */
  readonly more?: "moved" | "staged" | "commits" | "earlier" | "unknown";
}

export type EffectDetail =
  | { readonly kind: "read"; readonly place: Place; readonly recursive: boolean; use: ReadUse }
  | { readonly kind: "write"; readonly place: Place; readonly recursive: boolean; readonly mode: WriteMode }
  /** `moved`: it lives on under another name in the workspace. */
  | { readonly kind: "delete"; readonly place: Place; readonly recursive: boolean; readonly moved: boolean }
  | {
      readonly kind: "vcs";
      readonly place: Place;
      readonly operation: VcsOperation;
      readonly subject: string;
      /** Absent for tags, and wherever it cannot be told. */
      readonly destination?: Destination;
      /** It drops entries of git's index, whose contents may be nowhere else. */
      readonly unstages?: true;
    }
  | {
      readonly kind: Action;
      /** The command, host or cause in a few words, for the reason. */
      readonly subject: string;
      readonly host?: string;
      /** The URL or name that the host was taken from. */
      readonly address?: Value;
      /** The remote change only opens, edits or comments on a pull request or issue of the workspace's repository. */
      readonly isDiscussion?: boolean;
      /** What tells it from others of its kind: the program, option, package, credential's name or command line. */
      readonly identity?: string;
      /** The lines in which a secret is printed among the program's error messages, and nowhere else. */
      readonly messages?: readonly string[];
      /** What suggests that an unknown program does harm, as a clause. */
      readonly sign?: string;
      /** What an unknown program would do if it ran the rest of its arguments as a command. */
      readonly wrapped?: readonly Effect[];
    };

export type Effect = EffectDetail & {
  /** The part of the judged text that causes it. */
  readonly span: Span;
  /** The scripts it was found through, outermost first. */
  readonly via: readonly string[];
  readonly invocation?: Invocation;
  /** Set once the whole command has been followed, if the disk was asked. */
  stake?: Stake;
};
