/** Tells whether folders have been written to. That takes one lstat a file, so other threads help with a large tree. */
import { reportFault } from "../debug.ts";

export interface Listed {
  readonly path: string;
  /** The names of its files, joined by slashes. */
  readonly files: string;
}

/** About how long a name is, to tell the number of files from their joined names. */
const NAME_LENGTH = 12;
/** A thread takes as long to start as this many files take to look at. */
const FILES_PER_THREAD = 30_000;
const MAX_THREADS = 3;

const fileCountOf = ({ files }: Listed): number => files.length / NAME_LENGTH;

/** Any write to the folder or one of its files changes the sum. Other threads get its text, so it imports nothing. */
function sumOf({ path, files }: Listed): number {
  const { lstatSync } = process.getBuiltinModule("node:fs");
  try {
    const folder = lstatSync(path);
    let sum = folder.ino + folder.ctimeMs;
    // The kernel looks up every name in a path, for each file.
    const here = `${process.cwd()}/`;
    const start = `${path.startsWith(here) ? path.slice(here.length) : path}/`;
    if (files !== "") for (const name of files.split("/")) sum += lstatSync(start + name).ctimeMs;
    return sum;
  } catch {
    return -1;
  }
}

/** All threads take folders from one queue. A sum of 0 is one that none has finished. */
const helperCode = (): string => `
  const { folders, sums, left } = require("node:worker_threads").workerData, sumOf = ${sumOf};
  for (let at; (at = Atomics.sub(left, 0, 1) - 1) >= 0; ) sums[at] ||= sumOf(folders[at]);`;

/** The present sums of these folders, for one walk. Nothing waits for a helper, so one that fails only costs time. */
export class FolderSums {
  private readonly hasHelpers: boolean;
  private readonly sums: Float64Array;
  private readonly left = new Int32Array(new SharedArrayBuffer(4));
  private readonly indexes: ReadonlyMap<Listed, number>;

  constructor(
    private readonly folders: readonly Listed[],
    private readonly spend: (entries: number) => void,
  ) {
    this.sums = new Float64Array(new SharedArrayBuffer(8 * folders.length));
    this.indexes = new Map(folders.map((folder, index) => [folder, index]));
    this.left[0] = folders.length;
    const wanted = Math.floor(folders.reduce((count, folder) => count + fileCountOf(folder), 0) / FILES_PER_THREAD);
    this.hasHelpers = wanted > 0;
    if (this.hasHelpers) this.startHelpers(folders, wanted);
  }

  private startHelpers(folders: readonly Listed[], wanted: number): void {
    const spare = process.getBuiltinModule("node:os").availableParallelism() - 1;
    const workerData = {
      folders: folders.map(({ path, files }) => ({ path, files })),
      sums: this.sums,
      left: this.left,
    };
    try {
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      for (let count = Math.min(wanted, spare, MAX_THREADS); count > 0; count--)
        new Worker(helperCode(), { eval: true, workerData, execArgv: [], env: {} }).on("error", reportFault).unref();
    } catch (error) {
      reportFault(error);
    }
  }

  of(folder: Listed): number {
    const { folders, sums, left } = this;
    const index = this.indexes.get(folder) ?? -1;
    // Going straight to the folder, this thread would often look at the same one as a helper.
    while (this.hasHelpers && sums[index] === 0) {
      const next = Atomics.sub(left, 0, 1) - 1;
      const other = folders[next];
      if (!other) break;
      this.spend(fileCountOf(other));
      sums[next] ||= sumOf(other);
    }
    if (sums[index] === 0) this.spend(fileCountOf(folder));
    sums[index] ||= sumOf(folder);
    return sums[index];
  }

  /** Lets the helpers end. */
  close(): void {
    Atomics.store(this.left, 0, 0);
  }
}
