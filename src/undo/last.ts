import type { Renames } from "./renames.ts";
import type { Save } from "./saves.ts";
import { isInLiveRepository, type Version, type Versions } from "./versions.ts";

/** The person may have asked a few times what became of a file before they think of `undo`. */
const TURNS_SEARCHED = 4;

const isGone = ({ now, file }: Version): boolean => !now || (now.size === 0 && file.size > 0);

/** A call would have left a later save of the file, so it was code that we cannot read, or the person. */
const isUnannounced = ({ save }: Version): boolean => save.kind === "prompt";

const isSurelyLost = (version: Version): boolean => isGone(version) || version.file.isReplaced === true;

/** The saves of each turn. Both are newest first. */
function* byTurn(saves: Iterable<Save>): Generator<Save[]> {
  let turn: Save[] = [];
  for (const save of saves) {
    turn.push(save);
    if (save.kind !== "prompt") continue;
    yield turn;
    turn = [];
  }
  yield turn;
}

/** Once a call has replaced a file from before the turn, later calls save only what the agent put in its place. */
function withoutSuccessors(turn: readonly Save[], versions: Versions): Version[] {
  const began = turn.at(-1)?.time ?? 0;
  const replaced = new Map<string, string>();
  const gone = new Set<string>();
  const isSuccessor = ({ save, path, file }: Version) => {
    if (save.kind !== "call" || file.stagedId) return false;
    // With the same contents, the earlier call was declined or failed.
    if ((replaced.get(path) ?? file.hash) !== file.hash) gone.add(path);
    if (gone.has(path)) return true;
    if (file.isReplaced && file.mtimeMs <= began) replaced.set(path, file.hash);
    else replaced.delete(path);
    return false;
  };
  return turn
    .toReversed()
    .map((save) => versions.of(save)?.filter((version) => !isSuccessor(version)) ?? [])
    .reverse()
    .flat();
}

/** For each turn, newest first: the files whose latest version that differs from the disk was saved in it. */
function* turnsOf(saves: Iterable<Save>, versions: Versions, isWanted: (one: Version) => boolean) {
  const seen = new Set<string>();
  let newest: Save | undefined;
  for (const turn of byTurn(saves)) {
    newest ??= turn[0];
    yield withoutSuccessors(turn, versions).filter((version) => {
      const { save, path, file } = version;
      // What a prompt found staged has usually been committed since.
      const isNoise = isInLiveRepository(version) || (isUnannounced(version) && file.stagedId);
      if (seen.has(path) || isNoise || !isWanted(version) || !versions.differs(version)) return false;
      seen.add(path);
      // Once the person has gone on from a restore, what it replaced is not wanted back.
      return save.kind !== "undo" || save === newest || isGone(version);
    });
  }
}

/**
 * What `undo last` restores: all that was lost in the latest turn that changed a saved file. If that turn only edited,
 * a file that vanished just before it is the likelier accident. Failing both, it is the latest edit or undo.
 * What `renames` finds under another name is not lost.
 */
export function lastLoss(
  saves: Iterable<Save>,
  versions: Versions,
  isWanted: (one: Version) => boolean,
  renames?: Renames,
): Version[] {
  let latest: Version[] | undefined;
  let searched = 0;
  for (const changed of turnsOf(saves, versions, isWanted)) {
    const turn = changed.filter((one) => !renames?.isRenamed(one));
    const isAccident = latest ? turn.some((one) => isUnannounced(one) && isGone(one)) : turn.some(isSurelyLost);
    if (isAccident || (!latest && changed.length > 0)) latest = turn;
    if (isAccident || (++searched >= TURNS_SEARCHED && latest)) break;
  }
  const lost = latest?.filter((one) => isSurelyLost(one) || isUnannounced(one)) ?? [];
  return lost.length > 0 ? lost : (latest?.filter(({ save }) => save === latest[0]?.save) ?? []);
}
