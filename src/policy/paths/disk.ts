import { concatTwo, mergeOrigins, type Stream, UNKNOWN_STREAM, withOrigin } from "../effects/index.ts";
import type { EntryKind, FileSystem } from "./file-system.ts";
import { ignoresCase } from "./machine.ts";
import { Resolver, type Start } from "./resolver.ts";
import { isWithin, nameOf, parentOf } from "./text.ts";

/** A stretch of the command that may be skipped. While it is open, all that it has done so far has happened. */
export interface Branch {
  open: boolean;
  readonly outer?: Branch;
  /** It follows `&&`: the steps of the journal from this one on have succeeded. */
  succeededFrom?: number;
}

export type Change =
  | { readonly kind: "directory" | "removed" }
  | { readonly kind: "file"; readonly contents: Stream; readonly keepsOld: boolean }
  /** Without text, the link could lead anywhere. */
  | { readonly kind: "link"; readonly text: string | undefined }
  | { readonly kind: "copy"; readonly source: string };

type Recorded = Change & { readonly branch: Branch; readonly path: string };

const MAX_FILE_BYTES = 256 * 1024;
const MAX_COPIES_FOLLOWED = 8;

/** The file system as one command would find it: what is there, and what the command has done so far. */
export class Disk extends Resolver {
  private readonly changes = new Map<string, Recorded[]>();
  /** The command has saved something from the network. */
  holdsDownloads = false;
  private hasLinks = false;
  private hasCopies = false;
  private removedByPattern = false;
  private readonly ignoresCase: boolean;

  constructor(fileSystem: FileSystem, machine: Start, spend?: Resolver["spend"]) {
    super(fileSystem, machine, spend);
    this.ignoresCase = ignoresCase(machine);
  }

  private keyOf(path: string): string {
    return this.ignoresCase ? path.toLowerCase() : path;
  }

  private changesAt(path: string): readonly Recorded[] | undefined {
    return this.changes.size === 0 ? undefined : this.changes.get(this.keyOf(path));
  }

  /** Every place it may lead now. A link that the command makes may or may not be there. */
  resolve(path: string, follow = true): readonly (string | undefined)[] {
    const before = this.resolveBefore(path, follow);
    if (!this.hasLinks && !this.hasCopies) return [before];
    const now = this.walk(undefined, path, follow, (next) => this.madeLink(next));
    return now === before ? [before] : [now, before];
  }

  private madeLink(path: string, copies = 0): { readonly text: string | undefined } | undefined {
    const texts = new Set(this.changesAt(path)?.flatMap((change) => (change.kind === "link" ? [change.text] : [])));
    if (texts.size > 0) return { text: texts.size === 1 ? [...texts][0] : undefined };
    const source = copies < MAX_COPIES_FOLLOWED ? this.copiedFrom(path) : undefined;
    if (source === undefined) return undefined;
    return this.kindBefore(source) === "link"
      ? { text: this.fileSystem.linkText(source) }
      : this.madeLink(source, copies + 1);
  }

  /** The original of a path that lies in a copied or moved tree. */
  private copiedFrom(path: string): string | undefined {
    if (!this.hasCopies) return undefined;
    this.spend(1);
    for (let root = path; root !== parentOf(root); root = parentOf(root)) {
      const copy = this.changesAt(root)?.findLast((change) => change.kind === "copy");
      if (copy?.kind === "copy") return copy.source + path.slice(root.length);
    }
    return undefined;
  }

  record(path: string, change: Change, branch: Branch): void {
    this.hasLinks ||= change.kind === "link";
    this.holdsDownloads ||= change.kind === "file" && change.contents.origin?.download === true;
    this.hasCopies ||= change.kind === "copy";
    const earlier = this.changesAt(path) ?? [];
    // Only the latest few matter, and a loop must not make the history long.
    this.changes.set(this.keyOf(path), [
      ...earlier.filter((old, index) => old.kind === "link" || index >= earlier.length - 16),
      { ...change, branch, path },
    ]);
  }

  /** Whether the command has written this path. */
  wasChanged(path: string): boolean {
    return this.changesAt(path) !== undefined;
  }

  /** Every path that the command has written or removed. */
  changedPaths(): string[] {
    return [...this.changes.values()].flatMap(([first]) => first?.path ?? []);
  }

  /** Whether a resolved path holds something before the command or at any time during it. */
  everHolds(path: string): boolean {
    return this.kindBefore(path) !== undefined || this.wasChanged(path) || this.kind(path) !== undefined;
  }

  /** After this, a folder that was on disk may be gone. */
  noteRemovalByPattern(): void {
    this.removedByPattern = true;
  }

  private mayBeRemoved(path: string): boolean {
    if (this.changes.size === 0) return false;
    for (let root = path; root !== parentOf(root); root = parentOf(root)) {
      const last = this.changesAt(root)?.at(-1);
      if (last?.kind === "removed") return true;
      if (root === path && last?.branch.open) return false;
    }
    return false;
  }

  /** The kind of entry that may be at a resolved path now. */
  kind(path: string, copies = 0, wasMoved = false): EntryKind | undefined {
    const changes = this.changesAt(path);
    const last = wasMoved ? changes?.findLast(({ kind }) => kind !== "removed") : changes?.at(-1);
    if (last?.kind === "removed" && last.branch.open) return undefined;
    if (last?.kind === "directory" || last?.kind === "link") return last.kind;
    const source = copies < MAX_COPIES_FOLLOWED ? this.copiedFrom(path) : undefined;
    return (
      this.kindBefore(path) ??
      ((source && (this.kindBefore(source) ?? this.kind(source, copies + 1, last?.kind === "copy"))) || undefined) ??
      (last && "file")
    );
  }

  /** Whether changing into this resolved path is sure to work. */
  isSurelyDirectory(path: string): boolean {
    if (this.mayBeRemoved(path)) return false;
    const last = this.changesAt(path)?.at(-1);
    if ((last?.kind === "directory" && last.branch.open) || isWithin(path, this.realCwd)) return true;
    return !this.removedByPattern && this.kindBefore(path) === "directory";
  }

  /** The names in a resolved folder, with those that the command has made there. */
  names(directory: string): readonly string[] {
    const names = this.namesBefore(directory);
    this.spend(this.changes.size / 4);
    const made = [...this.changes]
      .flatMap(([key, [first]]) => (first && parentOf(key) === this.keyOf(directory) ? first.path : []))
      .filter((path) => !this.kindBefore(path));
    return made.length > 0 ? [...names, ...made.map(nameOf)] : names;
  }

  /** Every version of a file's contents that may be there now. */
  versions(path: string, mayOpen: boolean, copies = 0): Stream[] {
    const source = copies < MAX_COPIES_FOLLOWED ? this.copiedFrom(path) : undefined;
    const text = mayOpen ? this.textBefore(path, MAX_FILE_BYTES) : undefined;
    let versions: Stream[] = source === undefined ? [] : this.versions(source, mayOpen, copies + 1);
    if (this.kindBefore(path))
      versions.push(text === undefined ? UNKNOWN_STREAM : { kind: "text", value: { kind: "known", text } });
    for (const change of this.changesAt(path) ?? []) {
      if (change.kind !== "file") continue;
      const written =
        change.keepsOld && versions.length > 0
          ? versions.map((old) => appended(old, change.contents))
          : [change.contents];
      // After an edit that is not understood, what was there before is still the best guide.
      const replaces = change.branch.open && (!change.keepsOld || written.every((version) => version.kind === "text"));
      versions = replaces ? written : [...versions, ...written].slice(-MAX_COPIES_FOLLOWED);
    }
    return versions;
  }
}

function appended(old: Stream, added: Stream): Stream {
  const origin = mergeOrigins(old.origin, added.origin);
  if (old.kind !== "text" || added.kind !== "text")
    return withOrigin(added.kind === "text" ? added : UNKNOWN_STREAM, origin);
  return { kind: "text", value: concatTwo(old.value, added.value), origin };
}
