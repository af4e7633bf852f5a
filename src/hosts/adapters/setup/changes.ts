import { chmodSync, chownSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { readUserFile, writeAtomically } from "../../../config/index.ts";
import { canonicalizeTargetPath } from "../../../policy/index.ts";
import type { FileChange } from "./host-setup.ts";

export interface PlannedChange extends Pick<FileChange, "ownsFolder"> {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** Works out every file before any is written, so a broken one stops the whole. Files that are right are left out. */
export function planChanges(changes: readonly FileChange[]): PlannedChange[] {
  const planned = new Map<string, PlannedChange>();
  for (const { path, edit, ownsFolder } of changes) {
    const earlier = planned.get(path);
    const before = earlier ? earlier.before : readUserFile(path);
    planned.set(path, { path, ownsFolder, before, after: edit(earlier ? earlier.after : before) });
  }
  return [...planned.values()].filter(({ before, after }) => before !== after);
}

const BOM = "\uFEFF";

export function applyChange({ path, after, ownsFolder }: PlannedChange): void {
  if (after === undefined) {
    rmSync(path, { force: true });
    if (ownsFolder && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    return;
  }
  // A link into a dotfiles repository stays a link.
  const target = canonicalizeTargetPath(process.cwd(), path) ?? realpathSync(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  const hasBom = stats && readFileSync(target, "utf8").startsWith(BOM);
  writeAtomically(target, hasBom ? BOM + after : after);
  if (!stats) return;
  if (process.getuid?.() === 0) chownSync(target, stats.uid, stats.gid);
  chmodSync(target, stats.mode);
}
