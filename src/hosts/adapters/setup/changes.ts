import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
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

/** A link into a dotfiles repository stays a link. */
const targetOf = (path: string): string => canonicalizeTargetPath(process.cwd(), path) ?? realpathSync(path);

const hasOtherNames = (path: string): boolean => (statSync(path, { throwIfNoEntry: false })?.nlink ?? 1) > 1;

/** A new file would leave the other hard links with the old text. If the write is cut short, the whole text is beside it. */
function writeInPlace(path: string, text: string): void {
  const spare = `${path}.omx-policy-new`;
  writeAtomically(spare, text);
  writeFileSync(path, text, { flag: "r+" });
  truncateSync(path, Buffer.byteLength(text));
  rmSync(spare);
}

/** A file is replaced whole, so it is its folder that counts. One with other hard links has to be writable too. */
export function mayWrite({ path, after }: PlannedChange): boolean {
  let folder = dirname(after === undefined ? path : targetOf(path));
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
    if (after !== undefined && hasOtherNames(path)) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The umask is passed over: a host skips a managed file that its user cannot read. */
function makePublicFolder(folder: string): void {
  if (existsSync(folder)) return;
  makePublicFolder(dirname(folder));
  mkdirSync(folder);
  chmodSync(folder, 0o755);
}

/** A new file is private, unless it `isShared` with other users. */
export function applyChange({ path, after, ownsFolder }: PlannedChange, isShared = false): void {
  if (after === undefined) {
    rmSync(path, { force: true });
    if (ownsFolder && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    return;
  }
  const target = targetOf(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  const hasBom = stats && readFileSync(target, "utf8").startsWith(BOM);
  if (isShared) makePublicFolder(dirname(target));
  (hasOtherNames(target) ? writeInPlace : writeAtomically)(target, hasBom ? BOM + after : after);
  if (isShared && !stats) chmodSync(target, 0o644);
  if (!stats) return;
  if (process.getuid?.() === 0) chownSync(target, stats.uid, stats.gid);
  chmodSync(target, stats.mode);
}
