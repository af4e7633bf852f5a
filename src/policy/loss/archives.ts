// The layouts are in tar(5) and in PKWARE's APPNOTE.TXT.
import { constants, gunzipSync } from "node:zlib";
import type { Unpacking } from "../catalogue/index.ts";
import { textOf } from "../effects/index.ts";
import type { Analysis } from "../evaluate/index.ts";
import { childOf, isWithin, nameOf } from "../paths/index.ts";

type Read = (start: number, length: number) => Buffer | undefined;

const MAX_PACKED_BYTES = 2 * 2 ** 20;
const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
const MAX_MEMBERS = 2000;
const BLOCK = 512;
/** Enough of a gzipped archive for its first names. It cannot unpack to more than the cap. */
const START_BYTES = 4096;
/** The record that ends a zip file, with the longest comment. */
const ZIP_END_BYTES = 22 + 0xffff;
/** A name with a version in it, such as `zlib-1.3.tar.xz`. */
const RELEASE = /^(.*\d\.\d.*?)(?:\.tar)?\.\w+$/;

const textAt = (bytes: Buffer, start: number, length: number): string =>
  bytes.toString("utf8", start, start + length).split("\0", 1)[0] ?? "";

/** With `wanted`, only that many names, of folders too. */
function tarNames(read: Read, wanted?: number): string[] | undefined {
  const names: string[] = [];
  let longName: string | undefined;
  for (let at = 0, count = 0; count < MAX_MEMBERS; count++) {
    const header = read(at, BLOCK);
    if (header?.length !== BLOCK) return undefined;
    if (header[0] === 0) return names;
    const size = Number.parseInt(textAt(header, 124, 12), 8);
    if (!textAt(header, 257, 6).startsWith("ustar") || !(size >= 0)) return undefined;
    const type = textAt(header, 156, 1);
    if (type === "L" || type === "x") {
      const extra = read(at + BLOCK, Math.min(size, 16 * BLOCK))?.toString() ?? "";
      longName = type === "L" ? extra.split("\0", 1)[0] : /^\d+ path=(.*)$/m.exec(extra)?.[1];
    } else if (type !== "g" && type !== "K") {
      const prefix = textAt(header, 257, 6) === "ustar" ? textAt(header, 345, 155) : "";
      if (type !== "5" || wanted) names.push(longName ?? (prefix && `${prefix}/`) + textAt(header, 0, 100));
      if (names.length === wanted) return names;
      longName = undefined;
    }
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return undefined;
}

function zipNames(read: Read, size: number): string[] | undefined {
  const tail = read(Math.max(0, size - ZIP_END_BYTES), ZIP_END_BYTES);
  const end = tail?.lastIndexOf("PK\x05\x06") ?? -1;
  if (!tail || end < 0 || end + 22 > tail.length || tail.readUInt16LE(end + 10) > MAX_MEMBERS) return undefined;
  const directory = read(tail.readUInt32LE(end + 16), Math.min(tail.readUInt32LE(end + 12), MAX_PACKED_BYTES));
  const names: string[] = [];
  for (let at = 0, left = tail.readUInt16LE(end + 10); left > 0; left--) {
    if (!directory || at + 46 > directory.length || textAt(directory, at, 4) !== "PK\x01\x02") return undefined;
    const length = directory.readUInt16LE(at + 28);
    names.push(textAt(directory, at + 46, length));
    at += 46 + length + directory.readUInt16LE(at + 30) + directory.readUInt16LE(at + 32);
  }
  return names.filter((name) => !name.endsWith("/"));
}

function unzipped(bytes: Buffer | undefined): Buffer | undefined {
  try {
    return bytes && gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}

const readerOf =
  (bytes: Buffer | undefined): Read =>
  (start, length) =>
    bytes?.subarray(start, start + length);

/** An archive that is on disk, and that the command leaves as it is. */
function opened({ archive }: Unpacking, analysis: Analysis) {
  const { boundary } = analysis;
  const written = archive.kind === "file" ? textOf(archive.path) : undefined;
  const path = written && boundary.disk.resolve(written)[0];
  if (!path || boundary.disk.wasChanged(path) || boundary.isSecret(path)) return undefined;
  const { fileSystem } = boundary.disk;
  const size = boundary.disk.kindBefore(path) && fileSystem.status(path)?.size;
  if (!size) return undefined;
  const read: Read = (start, length) => {
    analysis.spend(8 + length / 2048);
    return fileSystem.readBytes(path, start, length);
  };
  return { path, size, read, isGzipped: read(0, 2)?.toString("latin1") === "\x1f\x8b" };
}

/** Whether an archive that cannot be listed seems to bring a folder of its own into `folder`, as a release does. */
export function bringsOwnFolder(unpacking: Unpacking, folder: string, analysis: Analysis): boolean {
  const { archive, member, strips = 0 } = unpacking;
  if (strips > 0 || member !== undefined || archive.origin?.stored) return false;
  if (archive.kind !== "file") return archive.origin?.download === true;
  const file = opened(unpacking, analysis);
  // The command is still to fetch or build it.
  if (!file || Number.isNaN(strips)) return true;
  const { path, read, isGzipped } = file;
  const first = tarNames(isGzipped ? readerOf(unzipped(read(0, START_BYTES))) : read, 1)?.[0];
  const name = first === undefined ? RELEASE.exec(nameOf(path))?.[1] : /^(?:\.\/)?([^/]+)\//.exec(first)?.[1];
  return name !== undefined && name !== "." && !analysis.boundary.disk.kindBefore(childOf(folder, name));
}

/** The rest of each name that is a member or lies in it. Undefined if there is none, since tar has other ways to match. */
function below(member: string, names: readonly string[]): string[] | undefined {
  const plain = (name: string) =>
    name
      .split("/")
      .filter((part) => part !== "" && part !== ".")
      .join("/");
  const top = plain(member);
  const found = names.map(plain).flatMap((name) => (isWithin(top, name) ? name.slice(top.length + 1) || "." : []));
  return found.length > 0 ? found : undefined;
}

/** Where the files of a zip, tar or gzipped tar file land, from the folder that it is unpacked in. */
export function memberPaths(unpacking: Unpacking, analysis: Analysis): string[] | undefined {
  const { strips, member } = unpacking;
  const file = Number.isNaN(strips) ? undefined : opened(unpacking, analysis);
  if (!file || (file.isGzipped && file.size > MAX_PACKED_BYTES)) return undefined;
  const { size, read, isGzipped } = file;
  const bytes = isGzipped ? unzipped(read(0, size)) : undefined;
  if (isGzipped) analysis.spend((bytes?.length ?? MAX_UNPACKED_BYTES) / 1024);
  const names = isGzipped ? tarNames(readerOf(bytes)) : (tarNames(read) ?? zipNames(read, size));
  analysis.spend(3 * (names?.length ?? 0));
  if (names && member !== undefined) return below(member, names);
  return names?.flatMap((name) => {
    const parts = name.split("/").filter(Boolean);
    return (
      parts
        .slice(Math.min(strips ?? 0, strips === Number.POSITIVE_INFINITY ? parts.length - 1 : parts.length))
        .join("/") || []
    );
  });
}
