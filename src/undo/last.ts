import type { Save } from "./saves.ts";
import { isInLiveRepository, type Version, type Versions } from "./versions.ts";

/** The person may have asked a few times what became of a file before they think of `undo`. */
const TURNS_SEARCHED = 4;

const isGone = ({ now, file }: Version): boolean => !now || (now.size === 0 && file.size > 0);

/** A call would have left a later save of the file, so it was code that we cannot read, or the person. */
const isUnannounced = ({ save }: Version): boolean => save.kind === "prompt";

const isSurelyLost = (version: Version): boolean => isGone(version) || version.file.isReplaced === true;

/** For each turn, newest first: the files whose latest version that differs from the disk was saved in it. */
function* turnsOf(saves: Iterable<Save>, versions: Versions, isWanted: (one: Version) => boolean) {
  const seen = new Set<string>();
  let turn: Version[] = [];
  let newest: Save | undefined;
  for (const save of saves) {
    newest ??= save;
    for (const version of versions.of(save) ?? []) {
      // What a prompt found staged has usually been committed since.
      const isNoise = isInLiveRepository(version) || (isUnannounced(version) && version.file.stagedId);
      if (seen.has(version.path) || isNoise || !isWanted(version) || !versions.differs(version)) continue;
      seen.add(version.path);
      // Once the person has gone on from a restore, what it replaced is not wanted back.
      if (save.kind !== "undo" || save === newest || isGone(version)) turn.push(version);
    }
    if (save.kind !== "prompt") continue;
    yield turn;
    turn = [];
  }
  yield turn;
}

/**
 * What `undo last` restores: all that was lost in the latest turn that changed a saved file. If that turn only edited,
 * a file that vanished just before it is the likelier accident. Failing both, it is the latest edit or undo.
 */
export function lastLoss(saves: Iterable<Save>, versions: Versions, isWanted: (one: Version) => boolean): Version[] {
  let latest: Version[] | undefined;
  let searched = 0;
  for (const turn of turnsOf(saves, versions, isWanted)) {
    const isAccident = latest ? turn.some((one) => isUnannounced(one) && isGone(one)) : turn.some(isSurelyLost);
    if (isAccident || (!latest && turn.length > 0)) latest = turn;
    if (isAccident || (++searched >= TURNS_SEARCHED && latest)) break;
  }
  const lost = latest?.filter((one) => isSurelyLost(one) || isUnannounced(one)) ?? [];
  return lost.length > 0 ? lost : (latest?.filter(({ save }) => save === latest[0]?.save) ?? []);
}
