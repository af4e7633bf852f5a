import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileNameFor, writeAtomically } from "../config/index.ts";
import { reportFault } from "../debug.ts";
import { childOf, type FileSystem, nameOf, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Finding, Repository } from "../policy/repository/index.ts";
import { isSettled } from "./disk.ts";
import type { Site } from "./site.ts";

type Entries = ReturnType<FileSystem["list"]>;

/** A folder whose own files held no only copy. Names are joined by slashes, which is much quicker to load. */
interface Clean {
  readonly path: string;
  readonly files: string;
  readonly folders: readonly string[];
  readonly sum: number;
}

interface Stored {
  readonly version: 1;
  /** HEAD when they were clean. */
  readonly commit: string;
  readonly folders: readonly Clean[];
}

const [UNCHECKED, SAME, CHANGED] = [0, 1, 2];
/** A thread takes about as long to start as this many files take to check. */
const FILES_PER_THREAD = 25_000;
const MAX_HELPERS = 3;
/** About how long a name is, to tell the number of files from their joined names. */
const NAME_LENGTH = 12;

/** Any write to the folder or one of its files changes the sum. Helper threads get this function as text. */
function sumOf(lstat: typeof lstatSync, { path, files }: Pick<Clean, "path" | "files">): number {
  try {
    const folder = lstat(path);
    let sum = folder.ino + folder.ctimeMs;
    if (files !== "") for (const name of files.split("/")) sum += lstat(`${path}/${name}`).ctimeMs;
    return sum;
  } catch {
    return Number.NaN;
  }
}

/** It works from the end of the list, and the walk from the start. */
const helperCode = () => `
const { folders, states, first, step } = require("node:worker_threads").workerData;
const [sumOf, { lstatSync }] = [${sumOf}, require("node:fs")];
for (let at = first; at >= 0; at -= step)
  if (Atomics.load(states, at) === ${UNCHECKED})
    Atomics.store(states, at, sumOf(lstatSync, folders[at]) === folders[at].sum ? ${SAME} : ${CHANGED});`;

export const cleanFoldersIn = (store: string): string => join(store, "clean");

/**
 * Spares a prompt most of its walk. A folder that held no only copy still holds none if nothing in it has been written
 * and HEAD has the same for it. That takes one lstat a file, and no listing, index entry or ignore rule.
 */
export class CleanFolders {
  private readonly file: string;
  private readonly commit: string | undefined;
  private readonly stored: Stored | undefined;
  private readonly positions: ReadonlyMap<string, number>;
  private readonly states: Uint8Array;
  private readonly found = new Set<Clean>();
  /** The folder that the walk is in, until it turns out to hold an only copy. */
  private open: { path: string; files: string[]; folders: string[]; sum: number } | undefined;

  constructor(
    site: Site,
    private readonly repository: Repository | undefined,
    private readonly spend: (entries: number) => void,
  ) {
    this.file = join(cleanFoldersIn(site.saves.store), `${fileNameFor(site.workspace)}.json`);
    this.stored = repository && this.read();
    const folders = this.stored?.folders ?? [];
    this.positions = new Map(folders.map(({ path }, position) => [path, position]));
    this.states = new Uint8Array(new SharedArrayBuffer(folders.length));
    this.startHelpers(folders);
    this.commit = repository?.commit("HEAD");
  }

  private read(): Stored | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.file, "utf8"));
      return stored.version === 1 && Array.isArray(stored.folders) ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  /** The walk never waits for them, so one that fails only makes it slower. */
  private startHelpers(folders: readonly Clean[]): void {
    const wanted = Math.floor(
      folders.reduce((sum, { files }) => sum + files.length / NAME_LENGTH, 0) / FILES_PER_THREAD,
    );
    const os = wanted > 0 ? process.getBuiltinModule("node:os") : undefined;
    // On a busy machine a thread only adds work.
    const idleCores = os ? os.availableParallelism() - 1 - Math.floor(os.loadavg()[0] ?? 0) : 0;
    const step = Math.min(wanted, MAX_HELPERS, idleCores);
    try {
      for (let helper = 1; helper <= step; helper++) {
        const { Worker } = process.getBuiltinModule("node:worker_threads");
        const workerData = { folders, states: this.states, first: folders.length - helper, step };
        new Worker(helperCode(), { eval: true, workerData, execArgv: [], env: {} }).on("error", reportFault).unref();
      }
    } catch (error) {
      reportFault(error);
    }
  }

  private stillClean(path: string): Clean | undefined {
    const { stored, commit, repository, states } = this;
    const position = this.positions.get(path) ?? -1;
    const clean = stored?.folders[position];
    if (!stored || !clean || !commit) return undefined;
    if (this.found.has(clean)) return clean;
    this.spend(clean.files.length / NAME_LENGTH);
    if (Atomics.load(states, position) === UNCHECKED)
      Atomics.store(states, position, sumOf(lstatSync, clean) === clean.sum ? SAME : CHANGED);
    if (Atomics.load(states, position) !== SAME) return undefined;
    const treeIn = (one: string) => repository?.folderId(one, path);
    if (stored.commit !== commit && (treeIn(commit) ?? "none") !== treeIn(stored.commit)) return undefined;
    this.found.add(clean);
    return clean;
  }

  private close(): void {
    if (this.open) this.found.add({ ...this.open, files: this.open.files.join("/") });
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

  /** Every folder below is checked, in the order that the helpers expect. */
  private isCleanBelow(path: string): boolean {
    const below = this.stillClean(path)?.folders.map((name) => this.isCleanBelow(childOf(path, name)));
    return below?.every(Boolean) ?? false;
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

  /** `isWhole`: the walk has ended by itself, and not in the middle of a folder. */
  keep(isWhole: boolean): void {
    const { commit, stored, found, states } = this;
    states.fill(CHANGED);
    if (isWhole) this.close();
    const isKnown = (clean: Clean) => stored?.folders[this.positions.get(clean.path) ?? -1] === clean;
    if (!commit || (commit === stored?.commit && [...found].every(isKnown))) return;
    try {
      writeAtomically(this.file, JSON.stringify({ version: 1, commit, folders: [...found] } satisfies Stored));
    } catch (error) {
      reportFault(error);
    }
  }
}
