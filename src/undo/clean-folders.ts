import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileNameFor, writeAtomically } from "../config/index.ts";
import { reportFault } from "../debug.ts";
import { childOf, type FileSystem, nameOf, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Finding, Repository } from "../policy/repository/index.ts";
import { isSettled } from "./disk.ts";
import { FolderSums, type Listed } from "./folder-sums.ts";
import type { Site } from "./site.ts";

type Entries = ReturnType<FileSystem["list"]>;

/** A folder whose own files held no only copy. Names are joined by slashes, which is much quicker to load. */
interface Clean extends Listed {
  readonly folders: readonly string[];
  readonly sum: number;
  readonly note?: unknown;
}

/** For a caller with a file of its own, in which it keeps something about each clean folder. */
interface Notes<Note> {
  readonly file: string;
  /** Asked once the walk has seen all of the folder's files. */
  of(folder: string): Note;
}

interface Stored {
  readonly version: 1;
  /** HEAD when they were clean. */
  readonly commit: string;
  readonly folders: readonly Clean[];
}

export const cleanFoldersIn = (store: string): string => join(store, "clean");

/**
 * Spares a prompt most of its walk. A folder that held no only copy still holds none if nothing in it has been written
 * and HEAD has the same for it. That takes one lstat a file, and no listing, index entry or ignore rule.
 */
export class CleanFolders<Note = never> {
  private readonly file: string;
  private readonly commit: string | undefined;
  private readonly stored: Stored | undefined;
  /** Each is taken out when it has been checked. */
  private readonly unchecked: Map<string, Clean>;
  private readonly sums: FolderSums;
  private readonly found = new Map<string, Clean>();
  private hasNews = false;
  /** The folder that the walk is in, until it turns out to hold an only copy. */
  private open: { path: string; files: string[]; folders: string[]; sum: number } | undefined;

  constructor(
    site: Site,
    private readonly repository: Repository | undefined,
    spend: (entries: number) => void,
    private readonly notes?: Notes<Note>,
  ) {
    this.file = notes?.file ?? join(cleanFoldersIn(site.saves.store), `${fileNameFor(site.workspace)}.json`);
    this.commit = repository?.commit("HEAD");
    this.stored = this.commit ? this.read() : undefined;
    this.unchecked = new Map(this.stored?.folders.map((clean) => [clean.path, clean]));
    this.sums = new FolderSums(this.stored?.folders ?? [], spend);
  }

  private read(): Stored | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.file, "utf8"));
      return stored.version === 1 && Array.isArray(stored.folders) ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  private stillClean(path: string): Clean | undefined {
    const { stored, commit, repository } = this;
    const clean = this.unchecked.get(path);
    if (!stored || !clean || !commit) return this.found.get(path);
    this.unchecked.delete(path);
    const treeIn = (one: string) => repository?.idAt(one, path);
    const isSameInHead = stored.commit === commit || (treeIn(commit) ?? "none") === treeIn(stored.commit);
    if (!isSameInHead || this.sums.of(clean) !== clean.sum) return undefined;
    this.found.set(path, clean);
    return clean;
  }

  private close(): void {
    if (this.open)
      this.found.set(this.open.path, {
        ...this.open,
        files: this.open.files.join("/"),
        note: this.notes?.of(this.open.path),
      });
    this.hasNews ||= this.open !== undefined;
    this.open = undefined;
  }

  /** What the walk has to look at in a folder. `isOurs` is false in a repository inside the workspace's. */
  entriesOf(path: string, isOurs: boolean): Entries {
    this.close();
    if (!isOurs || !this.commit) return realFileSystem.list(path);
    const clean = this.stillClean(path);
    const entries = clean?.folders.map((name) => ({ name, kind: "directory" as const })) ?? this.listAnew(path);
    return entries?.filter(({ name, kind }) => kind !== "directory" || !this.isCleanBelow(childOf(path, name)));
  }

  private isCleanBelow(path: string): boolean {
    return this.stillClean(path)?.folders.every((name) => this.isCleanBelow(childOf(path, name))) ?? false;
  }

  private listAnew(path: string): Entries {
    const status = realFileSystem.status(path);
    const entries = realFileSystem.list(path);
    const folders = entries?.flatMap(({ name, kind }) => (kind === "directory" ? name : []));
    if (folders && status && isSettled(status))
      this.open = { path, files: [], folders, sum: status.ino + status.ctimeMs };
    return entries;
  }

  /** For every finding of the walk, also what git can restore. */
  see({ path, kind, state, status }: Finding): void {
    if (!this.open || kind === "directory" || parentOf(path) !== this.open.path) return;
    if (status && isSettled(status) && (state === "restorable" || state === "regenerable")) {
      this.open.files.push(nameOf(path));
      this.open.sum += status.ctimeMs;
    } else this.open = undefined;
  }

  /** After `keep`: the note of each clean folder, whether the walk has entered it or not. */
  noted(): [string, Note][] {
    return [...this.found.values()].map(({ path, note }) => [path, note as Note]);
  }

  /** `isWhole`: the walk has ended by itself, and not in the middle of a folder. */
  keep(isWhole: boolean): void {
    const { commit, stored, found } = this;
    this.sums.close();
    if (isWhole) this.close();
    if (!commit || (commit === stored?.commit && !this.hasNews)) return;
    try {
      writeAtomically(this.file, JSON.stringify({ version: 1, commit, folders: [...found.values()] } satisfies Stored));
    } catch (error) {
      reportFault(error);
    }
  }
}
