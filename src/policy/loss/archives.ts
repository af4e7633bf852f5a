// The layouts are in tar(5) and in PKWARE's APPNOTE.TXT.
import { gunzipSync } from "node:zlib";
import type { Unpacking } from "../catalogue/index.ts";
import { textOf } from "../effects/index.ts";
import type { Analysis } from "../evaluate/index.ts";

type Read = (start: number, length: number) => Buffer | undefined;

const MAX_PACKED_BYTES = 2 * 2 ** 20;
const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
const MAX_MEMBERS = 2000;
const BLOCK = 512;
/** The record that ends a zip file, with the longest comment. */
const ZIP_END_BYTES = 22 + 0xffff;

const textAt = (bytes: Buffer, start: number, length: number): string =>
  bytes.toString("utf8", start, start + length).split("\0", 1)[0] ?? "";

function tarNames(read: Read): string[] | undefined {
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
      if (type !== "5") names.push(longName ?? (prefix && `${prefix}/`) + textAt(header, 0, 100));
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
    return bytes && gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch {
    return undefined;
  }
}

/** Where the files of a zip, tar or gzipped tar file land, from the folder that it is unpacked in. */
export function memberPaths({ archive, strips }: Unpacking, analysis: Analysis): string[] | undefined {
  const { boundary } = analysis;
  const written = archive.kind === "file" ? textOf(archive.path) : undefined;
  const path = written && boundary.disk.resolve(written)[0];
  if (!path || Number.isNaN(strips) || boundary.disk.wasChanged(path) || boundary.isSecret(path)) return undefined;
  const { fileSystem } = boundary.disk;
  const size = (boundary.disk.kindBefore(path) && fileSystem.status(path)?.size) || 0;
  const read: Read = (start, length) => {
    analysis.spend(8 + length / 2048);
    return size > 0 ? fileSystem.readBytes(path, start, length) : undefined;
  };
  const magic = read(0, 2)?.toString("latin1");
  let names: string[] | undefined;
  if (magic === "\x1f\x8b") {
    const bytes = size <= MAX_PACKED_BYTES ? unzipped(read(0, size)) : undefined;
    analysis.spend((size <= MAX_PACKED_BYTES ? (bytes?.length ?? MAX_UNPACKED_BYTES) : 0) / 1024);
    names = bytes && tarNames((start, length) => bytes.subarray(start, start + length));
  } else names = tarNames(read) ?? zipNames(read, size);
  analysis.spend(3 * (names?.length ?? 0));
  return names?.flatMap((name) => {
    const parts = name.split("/").filter(Boolean);
    return (
      parts
        .slice(Math.min(strips ?? 0, strips === Number.POSITIVE_INFINITY ? parts.length - 1 : parts.length))
        .join("/") || []
    );
  });
}
