import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
} from "node:fs";

const KERNEL_BYTES = 32 * 1024;

export type EntryKind = "file" | "directory" | "link";

/** What lstat(2) says. */
export type FileStatus = Readonly<
  Pick<Stats, "mode" | "size" | "ino" | "nlink" | "mtimeMs" | "ctimeMs" | "birthtimeMs">
>;

/** The questions that the boundary asks. Each answers undefined where the system gives an error. */
export interface FileSystem {
  /** Does not follow a link at the path. Anything that is not a folder or a link is a file. */
  kind(path: string): EntryKind | undefined;
  realPath(path: string): string | undefined;
  linkText(path: string): string | undefined;
  list(directory: string): readonly { readonly name: string; readonly kind: EntryKind }[] | undefined;
  /** Only of a regular file of at most this size. */
  readText(path: string, maxBytes: number): string | undefined;
  /** Does not follow a link at the path. */
  status(path: string): FileStatus | undefined;
  /** Only of a regular file. There are fewer bytes than `length` where the file ends. */
  readBytes(path: string, start: number, length: number): Buffer | undefined;
  /** The start of a file in `/proc`, which reports no size. */
  kernelText(path: string): string | undefined;
}

function attempt<Result>(ask: () => Result): Result | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

const kindOf = (entry: { isSymbolicLink(): boolean; isDirectory(): boolean }): EntryKind =>
  entry.isSymbolicLink() ? "link" : entry.isDirectory() ? "directory" : "file";

function readRegularFile<Result>(path: string, read: (descriptor: number, size: number) => Result): Result | undefined {
  if (!lstatSync(path).isFile()) return undefined;
  // The file could have become a pipe since, and opening that would block.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    return stats.isFile() ? read(descriptor, stats.size) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Windows PowerShell saves scripts as UTF-16, and reads them by their byte order mark. */
const ENCODINGS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

export const decodeText = (bytes: Buffer): string =>
  new TextDecoder(ENCODINGS[bytes.toString("hex", 0, 2)]).decode(bytes);

const readText = (path: string, maxBytes: number): string | undefined =>
  readRegularFile(path, (descriptor, size) => {
    if (size > maxBytes) return undefined;
    // Kernel files report no size, and some never end.
    return size === 0 ? "" : decodeText(readFileSync(descriptor));
  });

const readBytes = (path: string, start: number, length: number): Buffer | undefined =>
  readRegularFile(path, (descriptor, size) => {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
    return readSync(descriptor, bytes, 0, bytes.length, start) === bytes.length ? bytes : undefined;
  });

const kernelText = (path: string): string | undefined =>
  readRegularFile(path, (descriptor) => {
    const bytes = Buffer.allocUnsafe(KERNEL_BYTES);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  });

const NO_THROW = { throwIfNoEntry: false } as const;

export const realFileSystem: FileSystem = {
  kind(path) {
    const stats = attempt(() => lstatSync(path, NO_THROW));
    return stats && kindOf(stats);
  },
  realPath: (path) => attempt(() => realpathSync.native(path)),
  linkText: (path) => attempt(() => readlinkSync(path)),
  list: (directory) =>
    attempt(() =>
      readdirSync(directory, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
    ),
  readText: (path, maxBytes) => attempt(() => readText(path, maxBytes)),
  status: (path) => attempt(() => lstatSync(path, NO_THROW)),
  readBytes: (path, start, length) => attempt(() => readBytes(path, start, length)),
  kernelText: (path) => attempt(() => kernelText(path)),
};

const nothing = () => undefined;

/** For another platform's commands, whose paths are judged from their text alone. */
export const absentFileSystem: FileSystem = {
  kind: nothing,
  realPath: nothing,
  linkText: nothing,
  list: nothing,
  readText: nothing,
  status: nothing,
  readBytes: nothing,
  kernelText: nothing,
};
