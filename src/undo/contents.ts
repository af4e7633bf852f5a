import { existsSync, lstatSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { namesIn, unlessMissing } from "../audit/index.ts";
import { hashOf, type Source, writeWhole } from "./disk.ts";

const LEAVING = ".leaving";
const NO_THROW = { throwIfNoEntry: false } as const;

/**
 * Each content once, in a file named by its hash. There is no lock. A save touches every content that it uses, and
 * pruning first moves a content aside and only then looks whether it was touched. So either the save finds it gone and
 * writes it again, or pruning finds it fresh and puts it back.
 */
export class Contents {
  private readonly folder: string;

  constructor(store: string) {
    this.folder = join(store, "contents");
  }

  private usualPath(hash: string): string {
    return `${this.folder}/${hash}`;
  }

  /** Pruning may have been killed before it put a content back. */
  pathOf(hash: string): string {
    const path = this.usualPath(hash);
    return existsSync(path) || !existsSync(path + LEAVING) ? path : path + LEAVING;
  }

  /** Whether it is here. If so, it stays until a save can name it. A power cut can leave a file short. */
  claim(hash: string, size: number): boolean {
    const [path, now] = [this.usualPath(hash), Date.now() / 1000];
    if (lstatSync(path, NO_THROW)?.size !== size) return false;
    const touch = () => {
      utimesSync(path, now, now);
      return true;
    };
    return unlessMissing(touch) ?? false;
  }

  /** Gives the hash of what it wrote. `knownHash` is for contents in memory, which cannot change meanwhile. */
  add(source: Source, knownHash?: string): string {
    return writeWhole(this.folder, "new", (write) => {
      if (knownHash === undefined) return hashOf(source(), write);
      for (const piece of source()) write(piece);
      return knownHash;
    });
  }

  /** Removes all that is neither needed nor touched since `freshFrom`, and gives the bytes that are left. */
  sweep(needed: { has(hash: string): boolean }, freshFrom: number): number {
    let left = 0;
    for (const name of namesIn(this.folder)) {
      const [found, hash] = [this.usualPath(name), name.replace(LEAVING, "")];
      const [usual, aside] = [this.usualPath(hash), this.usualPath(hash) + LEAVING];
      const sizeIfKept = (path: string) => {
        const status = lstatSync(path);
        return needed.has(hash) || status.mtimeMs >= freshFrom ? roomFor(status.size) : undefined;
      };
      // Another hook may be pruning too.
      unlessMissing(() => {
        let size = found === usual ? sizeIfKept(usual) : undefined;
        if (size === undefined) {
          if (found === usual) renameSync(usual, aside);
          size = sizeIfKept(aside);
          if (size === undefined) rmSync(aside, { force: true });
          else renameSync(aside, usual);
        }
        left += size ?? 0;
      });
    }
    return left;
  }
}

const BLOCK_BYTES = 4096;

/** What a content takes on disk. */
export const roomFor = (size: number): number => Math.ceil((size + 1) / BLOCK_BYTES) * BLOCK_BYTES;
