import { sep } from "node:path";
import type { JudgedEffect } from "../policy/index.ts";
import { realFileSystem } from "../policy/paths/index.ts";
import { Draft, filesOnDisk, type Outcome } from "./draft.ts";
import type { LeftOut, Occasion, Save, SavedFile } from "./saves.ts";
import type { Site } from "./site.ts";
import { addUnlisted } from "./unlisted.ts";

/** With more files than this, as under a formatter, it pays to look up which of them the last save has already read. */
const MANY_FILES = 200;

export interface CallOutcome extends Outcome {
  /** What is left out and would be lost for good: it is destroyed, or it is rewritten and not the agent's own. */
  readonly exposed: readonly LeftOut[];
  /** What is destroyed as the agent's own, though only its time has changed since the conversation began. */
  readonly onlyTouched: readonly SavedFile[];
}

const slashed = (path: string): string => path.replaceAll(sep, "/");

/** What the worst effect on each file does to it. */
function threatsOf(effects: readonly JudgedEffect[]) {
  const threats = new Map<string, { size: number; isOwn: boolean; isReplaced?: true; mustBeSaved?: true }>();
  for (const { kind, stake, access, userRule } of effects)
    for (const { path, size, isOwn, isKept } of stake?.files ?? []) {
      const threat = threats.get(slashed(path)) ?? { size, isOwn };
      threats.set(slashed(path), threat);
      const isDestroyed = stake?.destroys || (access === "replace" && !isOwn);
      if (isKept || !(isDestroyed || kind === "vcs")) continue;
      threat.isReplaced = true;
      // The user has allowed this very effect, whatever it loses.
      if (isDestroyed && userRule?.verdict !== "allow") threat.mustBeSaved = true;
    }
  return threats;
}

/** `touch` leaves the same times as an edit. The save at the conversation's first prompt tells them apart. */
function onlyTouched(site: Site, files: readonly SavedFile[], since: number): SavedFile[] {
  const older = files.filter(({ path }) => Math.floor(realFileSystem.status(path)?.birthtimeMs ?? 0) <= since);
  let first: Save | undefined;
  for (const save of older.length > 0 ? site.saves.of(site.workspace) : []) {
    if (save.time < since) break;
    if (save.kind === "prompt") first = save;
  }
  const then = filesOnDisk(first && site.saves.listOf(first));
  return older.filter(({ path, hash }) => then.get(path)?.hash === hash && (then.get(path)?.mtimeMs ?? 0) <= since);
}

/** Saves the only copies that these effects could destroy or change. */
export function saveBeforeCall(
  site: Site,
  effects: readonly JudgedEffect[],
  call: Omit<Occasion, "kind">,
  since?: number,
): CallOutcome {
  const draft = new Draft(site, { kind: "call", ...call });
  const threats = threatsOf(effects);
  const [previous] = threats.size > MANY_FILES ? site.saves.of(site.workspace) : [];
  const earlier = filesOnDisk(previous && site.saves.listOf(previous));
  for (const [path, { isReplaced }] of [...threats].sort(([, a], [, b]) => a.size - b.size))
    draft.addFile(path, realFileSystem.status(path), { isReplaced, earlier: earlier.get(path) });
  const unlisted = effects.filter(({ kind, stake }) => kind !== "vcs" && !stake);
  if (unlisted.length > 0) addUnlisted(draft, site, unlisted, threats);
  const checkouts = effects.flatMap(({ kind, path }) => (kind === "vcs" && path ? slashed(path) : []));
  for (const path of new Set(checkouts)) draft.addStaged(site.git(), path);
  const outcome = draft.finish();
  // The rules for secrets have had their say.
  const exposed = outcome.leftOut.filter(({ path, why }) => why !== "secret" && threats.get(path)?.mustBeSaved);
  const destroyed = outcome.files.filter(({ path }) => threats.get(path)?.mustBeSaved && threats.get(path)?.isOwn);
  return { ...outcome, exposed, onlyTouched: since === undefined ? [] : onlyTouched(site, destroyed, since) };
}
