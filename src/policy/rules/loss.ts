import type { Effect, OnlyCopy, Stake } from "../effects/index.ts";
import { nameOf, nativePath, parentOf } from "../paths/index.ts";

const MAX_NAMED = 3;

/** The agent may destroy its own files by name. Git's commands take whatever is there, so for them no file is its own. */
function lostFiles({ kind, stake }: Effect): OnlyCopy[] {
  return stake?.destroys ? stake.files.filter((file) => !file.isKept && (kind === "vcs" || !file.isOwn)) : [];
}

export function losesWork(effect: Effect): boolean {
  const { stake } = effect;
  return (
    stake !== undefined &&
    (stake.more !== undefined || (stake.destroys && stake.isPartial) || lostFiles(effect).length > 0)
  );
}

const MORE: Readonly<Record<NonNullable<Stake["more"]>, string>> = {
  moved: "a file that the command has just moved there",
  staged: "staged changes that are no longer on disk",
  commits: "the branch's place among its commits",
  earlier: "what an earlier step of the command may have changed",
  unknown: "whatever is not committed, which cannot be told here",
};

/** The end of a reason: how many only copies are lost, and the first few. */
export function describeLoss(effect: Effect, path: string): string {
  const { isPartial, more } = effect.stake ?? {};
  const lost = lostFiles(effect);
  if (lost.length === 1 && lost[0]?.path === path) return ", which is the only copy";
  if (lost.length === 0)
    return more ? `, which loses ${MORE[more]}` : ", which has too many files to check for only copies";
  let folder = effect.kind === "vcs" || ("place" in effect && effect.place.whole) ? path : parentOf(path);
  while (/[*?[…]/.test(nameOf(folder))) folder = parentOf(folder);
  const names = lost
    .slice(0, MAX_NAMED)
    .map((file) => nativePath(file.path).slice(file.path.startsWith(`${folder}/`) ? folder.length + 1 : 0));
  const count = `${isPartial ? "at least " : ""}${lost.length} ${lost.length === 1 ? "file" : "files"}`;
  return `, which loses the only copy of ${count} (${names.join(", ")}${lost.length > MAX_NAMED ? ", …" : ""})`;
}
