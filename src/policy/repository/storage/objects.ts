import { childOf } from "../../paths/index.ts";
import { check, ifReadable, once, type Reader, remember } from "../reader.ts";
import { Cursor } from "./cursor.ts";
import { type GitObject, Pack } from "./pack.ts";

export interface TreeEntry {
  readonly mode: number;
  readonly id: string;
}

export type Tree = ReadonlyMap<string, TreeEntry>;

/** The kinds in a mode, the same for git as for stat(2). */
export const MODE = { kind: 0o170000, file: 0o100000, link: 0o120000, folder: 0o040000, submodule: 0o160000 };

const MAX_TAGS = 10;

/** A repository's objects: loose, packed, or borrowed from another one. */
export class Objects {
  readonly idBytes: number;
  private readonly trees = new Map<string, () => Tree>();

  constructor(
    private readonly reader: Reader,
    private readonly commonFolder: string,
    private readonly hash: "sha1" | "sha256",
  ) {
    this.idBytes = hash === "sha1" ? 20 : 32;
  }

  private readonly folders = once(() => {
    const folders = new Set([this.reader.resolve("objects", this.commonFolder)]);
    for (const folder of folders)
      for (const line of this.reader.text("info/alternates", folder)?.split("\n") ?? [])
        if (line !== "" && line[0] !== "#") folders.add(this.reader.resolve(line, folder));
    return [...folders];
  });

  private readonly packs = once(() =>
    this.folders().flatMap((objects) => {
      const folder = this.reader.resolve("pack", objects);
      const indexes = this.reader.names(folder).filter((name) => name.endsWith(".idx"));
      return indexes.map((name) => new Pack(this.reader, childOf(folder, name.slice(0, -4)), this.idBytes));
    }),
  );

  private loose(id: string, folder: string): GitObject | undefined {
    const compressed = this.reader.file(`${id.slice(0, 2)}/${id.slice(2)}`, folder)?.bytes;
    if (!compressed) return undefined;
    const bytes = this.reader.inflate(compressed);
    const [header, type, size] = /^(\w+) (\d+)\0/.exec(bytes.toString("latin1", 0, 32)) ?? [];
    check(header && type && bytes.length === header.length + Number(size), "an object is damaged");
    return { type, bytes: bytes.subarray(header.length) };
  }

  private read(id: string): GitObject {
    for (const folder of this.folders()) {
      const object = this.loose(id, folder);
      if (object) return object;
    }
    for (const pack of this.packs()) {
      this.reader.spend(1);
      // Another pack may have what a damaged one lacks.
      const object = ifReadable(() => pack.read(id));
      if (object) return object;
    }
    check(false, "an object is missing");
  }

  isId(text: string): boolean {
    return text.length === 2 * this.idBytes && /^[0-9a-f]+$/.test(text);
  }

  /** The one object whose id starts with these digits. */
  expand(digits: string): string | undefined {
    const first = digits.slice(0, 2);
    const ids = new Set([
      ...this.folders().flatMap((folder) => this.reader.names(childOf(folder, first)).map((rest) => first + rest)),
      ...this.packs().flatMap((pack) => pack.find(digits).map(({ id }) => id)),
    ]);
    const matches = [...ids].filter((id) => id.startsWith(digits));
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** A commit, or the one that a tag points to. */
  commit(id: string, tags = 0): { readonly id: string; readonly tree: string; readonly parents: readonly string[] } {
    const { type, bytes } = this.read(id);
    const lines = bytes.toString("latin1", 0, Math.min(bytes.indexOf("\n\n") >>> 0, 2 ** 14)).split("\n");
    const field = (name: string) =>
      lines.flatMap((line) => (line.startsWith(`${name} `) ? line.slice(name.length + 1) : []));
    const [target = ""] = field(type === "tag" ? "object" : "tree");
    const parents = field("parent");
    check([target, ...parents].every((named) => this.isId(named)) && tags < MAX_TAGS, "a commit is damaged");
    if (type === "tag") return this.commit(target, tags + 1);
    check(type === "commit", "an object is not a commit");
    return { id, tree: target, parents };
  }

  blob(id: string): Buffer {
    const { type, bytes } = this.read(id);
    check(type === "blob", "an object is not a file");
    return bytes;
  }

  tree(id: string): Tree {
    return remember(this.trees, id, () => once(() => this.readTree(id)))();
  }

  private readTree(id: string): Tree {
    const { type, bytes } = this.read(id);
    check(type === "tree", "an object is not a tree");
    this.reader.spend(bytes.length / 32);
    const entries = new Map<string, TreeEntry>();
    for (const cursor = new Cursor(bytes); !cursor.isDone; ) {
      const mode = Number.parseInt(cursor.textUntil(32), 8);
      entries.set(cursor.textUntil(0), { mode, id: cursor.take(this.idBytes).toString("hex") });
    }
    return entries;
  }

  readonly emptyBlobId = once(() => this.blobId(Buffer.alloc(0)));

  /** The id that git gives these contents. */
  blobId(bytes: Buffer): string {
    this.reader.spend(3 + bytes.length / 2048);
    const hash = process.getBuiltinModule("node:crypto").createHash(this.hash);
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  }
}
