import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { newEntryId, unlessMissing } from "../audit/index.ts";
import type { FileStatus } from "../policy/paths/index.ts";

/** Gives contents piece by piece, and may be asked again. A piece is valid only until the next. */
export type Source = () => Iterable<Buffer>;

const PIECE_BYTES = 2 ** 20;
const LONGEST_TICK_MS = 2000;

export const isLink = ({ mode }: { readonly mode: number }): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;
export const isFile = ({ mode }: { readonly mode: number }): boolean => (mode & constants.S_IFMT) === constants.S_IFREG;
export const isFolder = ({ mode }: FileStatus): boolean => (mode & constants.S_IFMT) === constants.S_IFDIR;

/** It differs once a file has been written or replaced. */
export const stampOf = ({ size, mtimeMs, ctimeMs, ino }: FileStatus): string => `${size} ${mtimeMs} ${ctimeMs} ${ino}`;

/** Until then, it could be written again within one tick of its file system's clock, and keep its stamp. */
export const isSettled = ({ ctimeMs }: FileStatus): boolean => Date.now() - ctimeMs > LONGEST_TICK_MS;

export const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

/** The file may have become a link or a pipe since it was looked at. */
export function* piecesOf(path: string): Generator<Buffer> {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error(`${path} is not a regular file`);
    const buffer = Buffer.allocUnsafe(Math.min(status.size, PIECE_BYTES));
    // It ends where the file did, even if something keeps adding to it.
    for (let left = status.size, length = 1; left > 0 && length > 0; left -= length) {
      length = readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null);
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The contents of a link are its text. */
export const sourceAt = (path: string, status: FileStatus): Source =>
  isLink(status) ? () => [readlinkSync(path, "buffer")] : () => piecesOf(path);

/** The SHA-256 of the pieces, each of which is also handed to `use`. */
export function hashOf(pieces: Iterable<Buffer>, use?: (piece: Buffer) => void): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const piece of pieces) {
    hash.update(piece);
    use?.(piece);
  }
  return hash.digest("hex");
}

/** Writes a new private file, and gives its hash. It fails if anything is at the path, also a link. */
export function writeNew(path: string, pieces: Iterable<Buffer>): string {
  const descriptor = openSync(path, "wx", 0o600);
  try {
    return hashOf(pieces, (piece) => writeFileSync(descriptor, piece));
  } finally {
    closeSync(descriptor);
  }
}

/** Writes beside `near` and then renames, so that a reader or a kill never meets half a file. */
export function writeWhole(near: string, pieces: Source, pathFor: (hash: string) => string = () => near): string {
  const draft = `${near}.${newEntryId()}.draft`;
  try {
    let hash = unlessMissing(() => writeNew(draft, pieces()));
    if (hash === undefined) mkdirSync(dirname(near), { recursive: true, mode: 0o700 });
    hash ??= writeNew(draft, pieces());
    renameSync(draft, pathFor(hash));
    return hash;
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
