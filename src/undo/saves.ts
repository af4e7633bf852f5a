import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../audit/index.ts";
import { shortHash } from "../config/index.ts";
import { parentOf } from "../policy/paths/index.ts";
import { Contents } from "./contents.ts";
import { hashOf, writeWhole } from "./disk.ts";

export interface SavedFile {
  /** Absolute, with no link among its folders. */
  readonly path: string;
  /** As lstat(2) gives it, so it also tells a link from a file. */
  readonly mode: number;
  readonly size: number;
  readonly mtimeMs: number;
  readonly hash: string;
  /** While the file has this stamp, it has these contents. */
  readonly stamp?: string;
  /** The call destroys it, or rewrites it though it is not the agent's own. */
  readonly isReplaced?: true;
  /** These are the contents that git's index had for the path, under this id, and not those on disk. */
  readonly stagedId?: string;
}

export type Omission = "secret" | "size" | "time" | "count" | "full" | "unreadable";

export interface LeftOut {
  /** A folder stands for some or all of what is in it. */
  readonly path: string;
  readonly why: Omission;
}

/** It is stored as a content, so prompts that find nothing new share one. */
export interface FileList {
  readonly files: readonly SavedFile[];
  /** The modes of their folders. */
  readonly folders: Readonly<Record<string, number>>;
  readonly leftOut: readonly LeftOut[];
}

/** Who or what a save was made for. */
export interface Occasion {
  readonly kind: "call" | "prompt" | "undo";
  readonly host?: string;
  readonly session?: string;
  /** The call as the log has it, or the undo. */
  readonly command?: string;
  /** A prompt's save that was given little time, because the ones before it could not finish. */
  readonly isHurried?: true;
}

export interface Save extends Occasion {
  readonly version: 1;
  readonly id: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly workspace: string;
  /** The hash of its `FileList`. */
  readonly list: string;
}

const NAME = /^(\d{15})\.([\da-f]{16})\.(\w+)\.json$/;

const nameOf = ({ time, workspace, id }: Save): string =>
  `${String(time).padStart(15, "0")}.${shortHash(workspace)}.${id}.json`;

/** The saves of all workspaces, each in a small file that is written once. */
export class Saves {
  readonly store: string;
  readonly contents: Contents;
  readonly folder: string;
  /** Prompts in a row often share their list. */
  private lastRead: { readonly hash: string; readonly bytes: Buffer; readonly list: FileList } | undefined;

  constructor(state: string) {
    this.store = join(state, "undo");
    this.contents = new Contents(this.store);
    this.folder = join(this.store, "saves");
  }

  /** Newest first. */
  names(): string[] {
    return namesIn(this.folder)
      .filter((name) => NAME.test(name))
      .sort()
      .reverse();
  }

  /** Undefined if it has just been pruned, is damaged, or has a later format. */
  read(name: string): Save | undefined {
    try {
      const save = JSON.parse(readFileSync(join(this.folder, name), "utf8"));
      return save.version === 1 && nameOf(save) === name ? save : undefined;
    } catch {
      return undefined;
    }
  }

  /** Newest first. Each is read only when it is reached. */
  *of(workspace: string): Generator<Save> {
    const part = `.${shortHash(workspace)}.`;
    for (const name of this.names()) {
      const save = name.includes(part) && this.read(name);
      if (save) yield save;
    }
  }

  /** This folder, or the nearest above it, that has saves. Outside git, nothing else marks the top of a workspace. */
  workspaceAround(folder: string): string | undefined {
    const known = new Set(this.names().map((name) => NAME.exec(name)?.[2]));
    for (let path = folder; ; path = parentOf(path)) {
      if (known.has(shortHash(path))) return path;
      if (path === parentOf(path)) return undefined;
    }
  }

  withId(id: string): Save | undefined {
    const name = this.names().find((one) => NAME.exec(one)?.[3] === id);
    return name === undefined ? undefined : this.read(name);
  }

  /** Undefined if it is gone or damaged. */
  listOf({ list }: Save): FileList | undefined {
    try {
      if (this.lastRead?.hash === list) return this.lastRead.list;
      const bytes = readFileSync(this.contents.pathOf(list));
      const read = JSON.parse(`${bytes}`);
      if (!Array.isArray(read.files) || !Array.isArray(read.leftOut)) return undefined;
      this.lastRead = { hash: list, bytes, list: read };
      return read;
    } catch {
      return undefined;
    }
  }

  /** Most prompts list the same as the one before, and so need not load the crypto module. */
  hashOfList(bytes: Buffer): string {
    return this.lastRead?.bytes.equals(bytes) ? this.lastRead.hash : hashOf([bytes]);
  }

  add(save: Save): void {
    writeWhole(this.folder, nameOf(save), (write) => {
      write(Buffer.from(`${JSON.stringify(save)}\n`));
      return nameOf(save);
    });
  }

  remove(name: string): void {
    rmSync(join(this.folder, name), { force: true });
  }
}
