// The format is in gitformat-index(5).
import type { FileStatus } from "../../paths/index.ts";
import { check, type Reader } from "../reader.ts";
import { Cursor } from "./cursor.ts";

/** Where the fields of an entry are. Flags and name follow the id. */
const FIELD = { ctime: 0, mtime: 8, inode: 20, mode: 24, size: 36, id: 40 };
const [EXTENDED, STAGE, LONG_NAME, INTENT_TO_ADD] = [0x4000, 0x3000, 0xfff, 0x2000];

/** What the index has for one path. */
export interface Entry {
  readonly mode: number;
  readonly id: string;
  /** On disk when git last looked, cut to 32 bits. Zero also stands for unknown. */
  readonly size: number;
  readonly isConflicted: boolean;
  /** Added with `git add -N`, which stores no contents. */
  readonly isOnlyIntended: boolean;
  /** Whether the file has not been touched since git last read it. */
  isUntouched(status: FileStatus): boolean;
}

/** Entries in the order of their paths. Each is decoded only when asked for. */
export interface Entries {
  readonly count: number;
  path(position: number): string;
  entry(position: number): Entry;
}

export interface Index {
  /** A split index has two lists. */
  readonly lists: readonly Entries[];
  readonly cachedTree: CachedTree | undefined;
}

class StoredEntry implements Entry {
  constructor(
    private readonly file: IndexFile,
    private readonly at: number,
  ) {}

  private field(offset: number): number {
    return this.file.view.getUint32(this.at + offset);
  }

  private flags(offset: number): number {
    return this.file.view.getUint16(this.at + FIELD.id + this.file.idBytes + offset);
  }

  get mode(): number {
    return this.field(FIELD.mode);
  }

  get size(): number {
    return this.field(FIELD.size);
  }

  get id(): string {
    return this.file.bytes.toString("hex", this.at + FIELD.id, this.at + FIELD.id + this.file.idBytes);
  }

  get isConflicted(): boolean {
    return (this.flags(0) & STAGE) !== 0;
  }

  get isOnlyIntended(): boolean {
    return (this.flags(0) & EXTENDED) !== 0 && (this.flags(2) & INTENT_TO_ADD) !== 0;
  }

  /** Rounded as Node rounds it, so that the two can be compared. */
  private time(offset: number): number {
    return this.field(offset) * 1e3 + this.field(offset + 4) / 1e6;
  }

  isUntouched(status: FileStatus): boolean {
    const inode = this.field(FIELD.inode);
    return (
      this.size === status.size % 2 ** 32 &&
      this.time(FIELD.mtime) === status.mtimeMs &&
      // Git for Windows records when a file was created, and no inode.
      this.time(FIELD.ctime) === (this.file.isWindows ? status.birthtimeMs : status.ctimeMs) &&
      (inode === 0 || inode === status.ino % 2 ** 32) &&
      // A file written in the same tick of the clock as the index may have been written again.
      status.mtimeMs < this.file.writtenAt
    );
  }
}

class IndexFile implements Entries {
  readonly view: DataView;
  readonly count: number;
  readonly isWindows: boolean;
  readonly extensions = new Map<string, Buffer>();
  private readonly starts: Uint32Array;
  /** Where the stored part of each path starts and ends. */
  private readonly pathStarts: Uint32Array;
  private readonly pathEnds: Uint32Array;
  /** Version 4 keeps this many bytes of the path before. They end in the stored part of entry `keptFrom`. */
  private readonly kept: Uint32Array;
  private readonly keptFrom: Uint32Array;

  constructor(
    private readonly reader: Reader,
    readonly bytes: Buffer,
    readonly writtenAt: number,
    readonly idBytes: number,
  ) {
    const cursor = new Cursor(bytes.subarray(0, -idBytes));
    const [signature, version, count] = [cursor.take(4).toString(), cursor.number(4), cursor.number(4)];
    check(signature === "DIRC" && version >= 2 && version <= 4, "the index has an unknown version");
    check(count * (FIELD.id + idBytes) < bytes.length, "the index ends early");
    reader.spend(count / 32);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.count = count;
    this.isWindows = reader.machine.platform === "win32";
    const table = () => new Uint32Array(count);
    [this.starts, this.pathStarts, this.pathEnds, this.kept, this.keptFrom] = [
      table(),
      table(),
      table(),
      table(),
      table(),
    ];
    this.findEntries(cursor, version === 4);
    while (!cursor.isDone) {
      const name = cursor.take(4).toString("latin1");
      check(/^[A-Z]|link|sdir/.test(name), "the index needs an unknown extension");
      reader.spend(1);
      this.extensions.set(name, cursor.take(cursor.number(4)));
    }
  }

  /** This runs cold for every entry, so it only notes positions. */
  private findEntries(cursor: Cursor, isCompressed: boolean): void {
    const { bytes, count, starts, pathStarts, pathEnds, kept, keptFrom } = this;
    const flagsAt = FIELD.id + this.idBytes;
    let at = cursor.at;
    for (let position = 0, lastLength = 0; position < count; position++) {
      const flags = ((bytes[at + flagsAt] as number) << 8) | (bytes[at + flagsAt + 1] as number);
      let start = at + flagsAt + (flags & EXTENDED ? 4 : 2);
      let shared = 0;
      if (isCompressed) {
        let dropped = bytes[start++] as number;
        if (dropped >= 128) {
          cursor.at = start - 1;
          dropped = cursor.offset();
          start = cursor.at;
        }
        shared = lastLength - dropped;
        let from = position - 1;
        while (shared > 0 && (kept[from] as number) >= shared) from = keptFrom[from] as number;
        kept[position] = shared;
        keptFrom[position] = from;
      }
      const end = (flags & LONG_NAME) === LONG_NAME ? bytes.indexOf(0, start) : start + (flags & LONG_NAME) - shared;
      if (bytes[end] !== 0 || end < start || shared < 0) check(false, "the index is damaged");
      starts[position] = at;
      pathStarts[position] = start;
      pathEnds[position] = end;
      lastLength = shared + end - start;
      at = isCompressed ? end + 1 : at + ((end - at + 8) & ~7);
    }
    cursor.at = at;
  }

  path(position: number): string {
    const { bytes, pathStarts, kept, keptFrom } = this;
    const [start, end, shared] = [
      pathStarts[position] as number,
      this.pathEnds[position] as number,
      kept[position] as number,
    ];
    this.reader.spend(0.1 + (shared + end - start) / 256);
    if (shared === 0) return bytes.toString("utf8", start, end);
    const path = Buffer.allocUnsafe(shared + end - start);
    for (let from = position, at = path.length - 1; at >= 0; at--) {
      if (at < (kept[from] as number)) from = keptFrom[from] as number;
      path[at] = bytes[(pathStarts[from] as number) + at - (kept[from] as number)] as number;
    }
    return path.toString();
  }

  entry(position: number): Entry {
    return new StoredEntry(this, this.starts[position] as number);
  }
}

/** The positions of the ones in an EWAH bitmap, from git's Documentation/technical/bitmap-format. */
function readBitmap(cursor: Cursor, limit: number): number[] {
  cursor.number(4);
  const words = new Cursor(cursor.take(8 * cursor.number(4)));
  cursor.number(4);
  const ones: number[] = [];
  for (let position = 0; !words.isDone; ) {
    const [high, low] = [words.number(4), words.number(4)];
    const runEnd = position + 64 * ((low >>> 1) + (high & 1) * 2 ** 31);
    check(runEnd + 64 * (high >>> 1) <= limit + 64, "a bitmap is too long");
    while (low & 1 && position < runEnd) ones.push(position++);
    position = runEnd;
    for (let literals = high >>> 1; literals > 0; literals--)
      for (const half of [words.number(4), words.number(4)].reverse())
        for (let bit = 0; bit < 32; bit++, position++) if ((half >>> bit) & 1) ones.push(position);
  }
  return ones;
}

/** A split index deletes and replaces entries of the shared one. Its other entries are new. */
function joinSplit(own: Entries, shared: Entries, bitmaps: Cursor): Entries[] {
  const readOnes = () => (bitmaps.isDone ? [] : readBitmap(bitmaps, shared.count));
  const [deleted, replaced] = [readOnes(), readOnes()];
  check(replaced.length <= own.count, "the split index is damaged");
  const replacements = new Map(replaced.map((position, at) => [position, at]));
  const left = new Uint32Array(shared.count);
  let count = 0;
  for (let position = 0, next = 0; position < shared.count; position++)
    if (deleted[next] === position) next++;
    else left[count++] = position;
  const sharedEntry = (position: number) => {
    const replacement = replacements.get(position);
    return replacement === undefined ? shared.entry(position) : own.entry(replacement);
  };
  return [
    { count, path: (at) => shared.path(left[at] as number), entry: (at) => sharedEntry(left[at] as number) },
    {
      count: own.count - replaced.length,
      path: (at) => own.path(at + replaced.length),
      entry: (at) => own.entry(at + replaced.length),
    },
  ];
}

/** The tree that a folder of the index would be committed as, where git has noted it. */
export class CachedTree {
  readonly name: string;
  readonly id: string | undefined;
  private readonly childCount: number;
  private readonly childrenAt: number;

  constructor(
    private readonly reader: Reader,
    private readonly cursor: Cursor,
    private readonly idBytes: number,
  ) {
    this.name = cursor.textUntil(0);
    const isValid = cursor.textUntil(32)[0] !== "-";
    this.childCount = Number(cursor.textUntil(10));
    this.id = isValid ? cursor.take(idBytes).toString("hex") : undefined;
    this.childrenAt = cursor.at;
  }

  children(): Map<string, CachedTree> {
    const { reader, cursor, idBytes } = this;
    const children = new Map<string, CachedTree>();
    cursor.at = this.childrenAt;
    for (let left = this.childCount; left > 0; left--) {
      reader.spend(1);
      const child = new CachedTree(reader, cursor, idBytes);
      children.set(child.name, child);
      const start = cursor.at;
      for (let below = child.childCount; below > 0; below--) below += this.skipOne();
      reader.spend((cursor.at - start) / 256);
    }
    return children;
  }

  /** Gives the number of children of the skipped folder. */
  private skipOne(): number {
    const { cursor } = this;
    while (cursor.byte() !== 0);
    const isValid = cursor.byte() !== 45;
    while (cursor.byte() !== 32);
    let count = 0;
    for (let digit = cursor.byte(); digit !== 10; digit = cursor.byte()) count = count * 10 + digit - 48;
    if (isValid) cursor.at += this.idBytes;
    return count;
  }
}

/** Like git, this does not verify the checksum. */
export function readIndex(reader: Reader, gitFolder: string, idBytes: number): Index {
  const file = reader.file("index", gitFolder);
  if (!file) return { lists: [], cachedTree: undefined };
  const parse = (bytes: Buffer) => new IndexFile(reader, bytes, file.status.mtimeMs, idBytes);
  const own = parse(file.bytes);
  const [tree, link] = [own.extensions.get("TREE"), own.extensions.get("link")];
  const cachedTree = tree && new CachedTree(reader, new Cursor(tree), idBytes);
  const sharedId = link?.toString("hex", 0, idBytes) ?? "";
  if (!link || /^0+$/.test(sharedId)) return { lists: [own], cachedTree };
  const shared = reader.file(`sharedindex.${sharedId}`, gitFolder);
  check(shared, "the shared index is missing");
  return { lists: joinSplit(own, parse(shared.bytes), new Cursor(link, idBytes)), cachedTree };
}
