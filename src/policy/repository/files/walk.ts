import { childOf, type EntryKind, type FileStatus, type FileSystem, isWithin } from "../../paths/index.ts";
import { ifReadable, type Reader } from "../reader.ts";
import { MODE } from "../storage/objects.ts";
import { Folder } from "./folder.ts";

/** Why a file is an only copy. */
export type Reason =
  /** It differs from the index. It may have staged changes too. */
  | "modified"
  /** It is as in the index, which differs from HEAD. */
  | "staged"
  | "conflicted"
  | "untracked"
  | "ignored"
  /** It is in a `.git` folder, or in a work tree whose `.git` folder goes with it. */
  | "repository"
  | "outside-git"
  /** It, its folder or its repository cannot be read. */
  | "unreadable";

export type State = "restorable" | "regenerable" | Reason;

/** A file or link. It is a folder only if that is regenerable as a whole, or cannot be listed. */
export interface Finding {
  readonly path: string;
  readonly kind: EntryKind;
  readonly state: State;
  /** Size, mode and times. Undefined if the system does not give them. */
  readonly status: FileStatus | undefined;
  /** When the contents were last written, in milliseconds since 1970. In doubt, it is too early rather than too late. */
  readonly changedAt: number;
}

export interface WalkOptions {
  /** Also give what is restorable or regenerable. */
  readonly all?: boolean;
  /** Leaves out a file, or a folder with all that is in it, before any work is spent on it. */
  readonly skip?: (path: string, kind: EntryKind) => boolean;
  /** Lists each folder in place of the disk. A folder's findings all come before the next is listed. */
  readonly entriesOf?: FileSystem["list"];
}

/**
 * What one git command reaches. `tracked` is for `reset --hard`, `checkout` and `restore`, and includes whatever is in
 * the way of a file of the index or HEAD. `untracked` is for `clean`, and `ignored` for `clean -X`.
 */
export type Part = "tracked" | "untracked" | "ignored";

export interface Plan extends WalkOptions {
  readonly part?: Part;
  /** With a part: whether repositories inside the work tree are reached, as by `git clean -ff`. */
  readonly nested?: boolean;
  /** Every `.git` stays, so it is left out and goes on keeping the files of its work tree. */
  readonly keepsGit?: boolean;
}

/** A folder to look into, and what holds for everything in it. */
interface Visit {
  readonly folder: Folder;
  readonly part: Part | undefined;
  /** The state of every file that is not regenerable, where git has no say. */
  readonly state: Reason | undefined;
  readonly isInGitFolder?: boolean;
}

/**
 * Writing sets both times at once. If they differ, the file has since been moved, given a mode or given a time, and
 * then it counts as no newer than its creation.
 */
function changedAt({ mtimeMs, ctimeMs, birthtimeMs }: FileStatus): number {
  if (mtimeMs === ctimeMs) return mtimeMs;
  if (birthtimeMs > 0) return Math.min(mtimeMs, birthtimeMs);
  return mtimeMs < ctimeMs ? mtimeMs : 0;
}

export function findingAt(path: string, kind: EntryKind, state: State, status: FileStatus | undefined): Finding {
  return { path, kind, state, status, changedAt: status ? changedAt(status) : 0 };
}

const isGitName = (name: string): boolean => name.length === 4 && name.toLowerCase() === ".git";

/** One walk over a file, or over everything below a folder. */
export class Walk {
  constructor(
    private readonly reader: Reader,
    /** The folder at the root of a work tree, or at the root of the file system. */
    private readonly rootAt: (path: string) => Folder,
    /** The target, or such a root above it. */
    private readonly root: string,
    private readonly target: string,
    private readonly plan: Plan,
  ) {}

  *findings(): Generator<Finding> {
    const { root } = this;
    const kind = this.reader.kind(this.target);
    if (!kind) return;
    let visit: Visit | undefined = this.atRoot(root, this.plan.part);
    const names = this.target.slice(root.length).split("/").filter(Boolean);
    const fileName = kind === "directory" ? undefined : names.pop();
    for (const name of names) visit &&= this.enter(visit, name);
    if (!visit || this.plan.skip?.(this.target, kind)) return;
    if (fileName === undefined) yield* this.below(visit);
    else {
      const finding = this.file(visit, fileName, kind);
      if (finding) yield finding;
    }
  }

  private *below(first: Visit): Generator<Finding> {
    const { skip, all, entriesOf } = this.plan;
    const pending = [first];
    for (let visit = pending.pop(); visit; visit = pending.pop()) {
      const { folder } = visit;
      const isOutput = !visit.isInGitFolder && folder.isRegenerable();
      const entries = isOutput ? undefined : entriesOf ? entriesOf(folder.path) : this.reader.list(folder.path);
      if (!entries && (all || !isOutput))
        yield findingAt(
          folder.path,
          "directory",
          isOutput ? "regenerable" : "unreadable",
          this.reader.status(folder.path),
        );
      for (const { name, kind } of entries ?? []) {
        if (skip?.(childOf(folder.path, name), kind)) continue;
        if (kind === "directory") {
          const inner = this.enter(visit, name);
          if (inner) pending.push(inner);
        } else {
          const finding = this.file(visit, name, kind);
          if (finding) yield finding;
        }
      }
      for (const tracked of folder.tracked) tracked.release();
    }
  }

  private atRoot(path: string, part: Part | undefined): Visit {
    const folder = this.rootAt(path);
    const kind = this.reader.kind(childOf(path, ".git"));
    if (!kind) return { folder, part: undefined, state: "outside-git" };
    const store = folder.checkout?.store.commonFolder ?? (kind === "directory" && childOf(path, ".git"));
    const goesToo = store && !part && !this.plan.keepsGit && isWithin(this.target, store);
    if (goesToo) return { folder, part, state: "repository" };
    return folder.checkout ? { folder, part, state: undefined } : { folder, part: undefined, state: "unreadable" };
  }

  /** Git's commands leave their own `.git` alone. One that is asked about by name is answered. */
  private leavesGit({ folder, isInGitFolder }: Visit, path: string): boolean {
    if (isInGitFolder) return false;
    return this.plan.part ? folder.path === this.root : this.plan.keepsGit === true && !isWithin(path, this.target);
  }

  /** Undefined if nothing in the folder is asked for. */
  private enter(outer: Visit, name: string): Visit | undefined {
    const path = childOf(outer.folder.path, name);
    const withoutGit = (state: Reason) => ({ folder: Folder.root(this.reader, path), part: undefined, state });
    if (outer.isInGitFolder || isGitName(name))
      return this.leavesGit(outer, path) ? undefined : { ...withoutGit("repository"), isInGitFolder: true };
    const folder = ifReadable(() => outer.folder.child(name));
    const reach = folder && ifReadable(() => this.reachInto(outer, folder, name));
    if (!reach) return withoutGit("unreadable");
    if (reach === "nothing") return undefined;
    if (!this.reader.kind(childOf(path, ".git")))
      return { folder, part: reach === "all" ? undefined : outer.part, state: outer.state };
    // To the outer repository's commands, an inner one is a single entry.
    const isReached = reach === "all" || (this.plan.nested && outer.part === partOf(ifReadable(folder.isIgnored)));
    if (isReached) return this.atRoot(path, undefined);
    return folder.tracked.length > 0 ? { folder, part: outer.part, state: outer.state } : undefined;
  }

  private reachInto({ part, folder: outer }: Visit, folder: Folder, name: string): "all" | "part" | "nothing" {
    if (!part) return "all";
    const mode = outer.trackedFile(name)?.entry.mode;
    if (mode === MODE.submodule) return "nothing";
    if (part !== "tracked") return part === "untracked" && folder.isIgnored() ? "nothing" : "part";
    if (mode !== undefined) return "all";
    if (folder.tracked.length > 0 && outer.tracked.every((tracked) => tracked.isCommitted())) return "part";
    const modes = outer.committed(name).map((entry) => entry.mode);
    if (modes.some((mode) => mode !== MODE.folder && mode !== MODE.submodule)) return "all";
    return folder.tracked.length > 0 || modes.includes(MODE.folder) ? "part" : "nothing";
  }

  private file(visit: Visit, name: string, kind: EntryKind): Finding | undefined {
    const path = childOf(visit.folder.path, name);
    if (isGitName(name) && this.leavesGit(visit, path)) return undefined;
    if (visit.part && ifReadable(() => isInPart(visit, name)) === false) return undefined;
    const status = this.reader.status(path);
    const type = (status?.mode ?? MODE.file) & MODE.kind;
    // A pipe, socket or device holds nothing.
    if (type !== MODE.file && type !== MODE.link) return undefined;
    const state = (status && ifReadable(() => stateOf(visit, name, path, status))) ?? "unreadable";
    const isSafe = state === "restorable" || state === "regenerable";
    return isSafe && !this.plan.all ? undefined : findingAt(path, kind, state, status);
  }
}

const partOf = (isIgnored: boolean | undefined): Part => (isIgnored ? "ignored" : "untracked");

function isInPart({ folder, part }: Visit, name: string): boolean {
  if (folder.trackedFile(name)) return part === "tracked";
  if (part !== "tracked") return part === partOf(folder.ignores(name));
  return folder.trackedFolders(name).length > 0 || folder.committed(name).length > 0;
}

function stateOf({ folder, state, isInGitFolder }: Visit, name: string, path: string, status: FileStatus): State {
  if (isInGitFolder) return "repository";
  const tracked = folder.trackedFile(name);
  if (!tracked && folder.isRegenerableFile(name)) return "regenerable";
  if (state) return state;
  // This `.git` only says where the repository is.
  if (name === ".git") return "regenerable";
  if (!tracked) return folder.ignores(name) ? "ignored" : "untracked";
  if (tracked.entry.isConflicted) return "conflicted";
  if (folder.checkout?.isModified(path, status, tracked.entry)) return "modified";
  return tracked.folder.isStaged(tracked.name, tracked.entry) ? "staged" : "restorable";
}
