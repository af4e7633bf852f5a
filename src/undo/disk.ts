import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { newEntryId, unlessMissing } from "../audit/index.ts";
import type { FileStatus } from "../policy/paths/index.ts";

/** Gives contents piece by piece, and may be asked again. A piece is valid only until the next. */
export type Source = () => Iterable<Buffer>;

export const PIECE_BYTES = 2 ** 20;
const LONGEST_TICK_MS = 2000;

export const isLink = ({ mode }: { readonly mode: number }): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;
export const isFile = ({ mode }: { readonly mode: number }): boolean => (mode & constants.S_IFMT) === constants.S_IFREG;
export const isFolder = ({ mode }: FileStatus): boolean => (mode & constants.S_IFMT) === constants.S_IFDIR;

/** It differs once a file has been written or replaced. */
export const stampOf = ({ size, mtimeMs, ctimeMs, ino }: FileStatus): string => `${size} ${mtimeMs} ${ctimeMs} ${ino}`;

/** Until then, it could be written again within one tick of its file system's clock, and keep its stamp. */
export const isSettled = ({ ctimeMs }: FileStatus): boolean => Date.now() - ctimeMs > LONGEST_TICK_MS;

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

/** Hands out contents, and gives a result such as their hash. */
type Filler<Result> = (write: (piece: Buffer) => void) => Result;

/** Writes a new private file. It fails if anything is at the path, also a link. */
export function writeNew<Result>(path: string, fill: Filler<Result>): Result {
  const descriptor = openSync(path, "wx", 0o600);
  try {
    return fill((piece) => writeFileSync(descriptor, piece));
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a draft and gives it the name that `fill` returns, so that a reader or a kill never meets half a file. */
export function writeWhole(folder: string, draftName: string, fill: Filler<string>): string {
  const draft = `${folder}/${draftName}.${newEntryId()}.draft`;
  try {
    let name = unlessMissing(() => writeNew(draft, fill));
    if (name === undefined) mkdirSync(folder, { recursive: true, mode: 0o700 });
    name ??= writeNew(draft, fill);
    renameSync(draft, `${folder}/${name}`);
    return name;
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
