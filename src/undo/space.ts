import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, unlessMissing } from "../audit/index.ts";
import { removeOlder, writeAtomically } from "../config/index.ts";
import { cleanFoldersIn } from "./clean-folders.ts";
import { roomFor } from "./contents.ts";
import type { Site } from "./site.ts";

/** Nothing this young is pruned. That covers a save that is being written, and one that the person is about to need. */
const FRESH_MS = 10 * 60_000;
const PRUNE_EVERY_MS = 12 * 3_600_000;
/** Pruning reads the whole store, so one that stays full is not pruned for every call. */
const PRUNE_AT_MOST_EVERY_MS = 60_000;
/** What pruning leaves of the cap, so that it is not soon needed again. */
const KEPT_SHARE = 0.6;

/**
 * Keeps the store within its caps on size and age. The file `usage` starts with the time and the size at the last
 * pruning, and each save appends what it has added. Hooks that save at the same moment do not see each other's share.
 */
export class Space {
  private readonly path: string;
  private prunedAt: number;
  private used: number;
  private added = 0;

  constructor(private readonly site: Site) {
    this.path = join(site.saves.store, "usage");
    const numbers = (unlessMissing(() => readFileSync(this.path, "utf8")) ?? "").split("\n").map(Number);
    const [prunedAt = 0, ...sizes] = numbers.every(Number.isFinite) ? numbers : [];
    this.prunedAt = prunedAt;
    this.used = sizes.reduce((sum, size) => sum + size, 0);
    if (this.isOlderThan(PRUNE_EVERY_MS)) this.prune(0);
  }

  private isOlderThan(milliseconds: number): boolean {
    return Math.abs(Date.now() - this.prunedAt) > milliseconds;
  }

  /** Whether a content fits into this share of the cap, if need be after the oldest saves have gone. */
  hasRoom(size: number, share = 1): boolean {
    const limit = share * this.site.caps.totalBytes - roomFor(size);
    if (this.used > limit && limit >= 0 && this.isOlderThan(PRUNE_AT_MOST_EVERY_MS)) this.prune(size);
    return this.used <= limit;
  }

  take(size: number): void {
    this.used += roomFor(size);
    this.added += roomFor(size);
  }

  record(): void {
    if (this.added > 0) appendFileSync(this.path, `${this.added}\n`, { mode: 0o600 });
    this.added = 0;
  }

  private prune(wanted: number): void {
    const { saves, caps } = this.site;
    const now = Date.now();
    const needed = new Set<string>();
    let room = KEPT_SHARE * caps.totalBytes - wanted;
    for (const name of namesIn(saves.folder).sort().reverse()) {
      const [age, save] = [now - Number.parseInt(name, 10), saves.read(name)];
      const mayGo = age > FRESH_MS;
      const isKept = () => !mayGo || (age <= caps.keptMs && room >= 0);
      const files = (save && isKept() && !needed.has(save.list) && saves.listOf(save)?.files) || [];
      const fresh = new Map(files.flatMap(({ hash, size }) => (needed.has(hash) ? [] : [[hash, size] as const])));
      for (const size of fresh.values()) room -= roomFor(size);
      // Its own file, and about 300 bytes of its list for each file.
      room -= roomFor(0) + 300 * files.length;
      if (!isKept() || (mayGo && name.endsWith(".draft"))) saves.remove(name);
      else if (save) for (const hash of [save.list, ...fresh.keys()]) needed.add(hash);
    }
    removeOlder(cleanFoldersIn(saves.store), caps.keptMs);
    this.used = saves.contents.sweep(needed, now - FRESH_MS) + roomFor(0) * saves.names().length;
    this.prunedAt = now;
    this.added = 0;
    writeAtomically(this.path, `${now}\n${this.used}\n`);
  }
}
