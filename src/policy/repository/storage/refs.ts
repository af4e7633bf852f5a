import { childOf } from "../../paths/index.ts";
import { check, once, type Reader } from "../reader.ts";
import { Cursor } from "./cursor.ts";

/** What a ref holds: an object's id, or `ref: ` and another ref's name. Undefined if there is no such ref. */
export type RefStore = (name: string) => string | undefined;

/** What git-check-ref-format(1) forbids. It keeps a name from leaving the folder of refs. */
const BAD_NAME = /[\0- \x7f~^:?*[\\]|\.\.|@\{|(?:^|\/)(?:[./]|$)|\.lock(?:\/|$)|\.$/;

export const isRefName = (name: string): boolean => /^(?:refs\/|[A-Z_]+$)/.test(name) && !BAD_NAME.test(name);

/** Refs as files, with the rest in `packed-refs`. */
export function fileRefs(reader: Reader, folder: string): RefStore {
  const packed = once(() => reader.file("packed-refs", folder)?.bytes);
  return (name) => {
    const loose = reader.kind(childOf(folder, name)) === "directory" ? undefined : reader.text(name, folder);
    // FETCH_HEAD has more after the id.
    if (loose !== undefined) return /^(?:ref: )?\S*/.exec(loose)?.[0];
    const lines = packed();
    if (!lines) return undefined;
    reader.spend(lines.length / 2048);
    const end = lines.indexOf(` ${name}\n`);
    check(lines.length === 0 || lines.at(-1) === 10, "packed-refs ends early");
    return end < 0 ? undefined : lines.toString("latin1", lines.lastIndexOf(10, end) + 1, end);
  };
}

/** The format is in git's Documentation/technical/reftable. A deleted ref is there, with no value. */
function readTable(reader: Reader, bytes: Buffer, idBytes: number, refs: Map<string, string | undefined>): void {
  const cursor = new Cursor(bytes);
  const [signature, version] = [cursor.take(4).toString(), cursor.byte()];
  check(signature === "REFT" && (version === 1 || version === 2), "a reftable has an unknown version");
  const header = bytes.subarray(0, version === 1 ? 24 : 28);
  check(bytes.subarray(-header.length - 44, -44).equals(header), "a reftable ends early");
  cursor.at = header.length;
  // The first block counts the header as its own. Blocks of refs come before all others.
  for (let start = 0; cursor.byte() === "r".charCodeAt(0); start = cursor.at) {
    const end = start + cursor.number(3);
    const recordsEnd = end - 2 - 3 * bytes.readUInt16BE(end - 2);
    check(recordsEnd > cursor.at, "a reftable is damaged");
    for (let name = Buffer.alloc(0); cursor.at < recordsEnd; ) {
      const [kept, lengthAndType] = [cursor.offset(), cursor.offset()];
      name = Buffer.concat([name.subarray(0, kept), cursor.take(Math.floor(lengthAndType / 8))]);
      reader.spend(1 + name.length / 256);
      cursor.offset();
      const type = lengthAndType % 8;
      const value = cursor.take(type === 3 ? cursor.offset() : type * idBytes);
      refs.set(name.toString(), type === 3 ? `ref: ${value}` : value.toString("hex", 0, idBytes) || undefined);
    }
    for (cursor.at = end; bytes[cursor.at] === 0; ) cursor.at++;
  }
}

/** Refs in a stack of reftables, oldest first. */
export function tableRefs(reader: Reader, folder: string, idBytes: number): RefStore {
  const all = once(() => {
    const refs = new Map<string, string | undefined>();
    for (const name of reader.text("reftable/tables.list", folder)?.match(/.+/g) ?? []) {
      const table = reader.file(`reftable/${name}`, folder);
      check(table, "a reftable is missing");
      readTable(reader, table.bytes, idBytes, refs);
    }
    return refs;
  });
  // These two may hold several ids, so they are always files.
  const files = fileRefs(reader, folder);
  return (name) => (/^(?:FETCH|MERGE)_HEAD$/.test(name) ? files(name) : all().get(name));
}
