import { isWithin } from "../policy/paths/index.ts";
import { Draft, filesOnDisk, type Outcome } from "./draft.ts";
import type { LeftOut, Occasion, Save, Saves } from "./saves.ts";
import type { Site } from "./site.ts";
import { Survey } from "./survey.ts";

/** The rest of the time is for copying. */
const SURVEY_SHARE = 2 / 3;
const HURRIED_MS = 300;
const HURRIED_FOR_MS = 3_600_000;

/** The workspace's prompts of the last hour, newest first, and at least its latest. */
function recentPrompts({ saves, workspace }: Site): Save[] {
  const recent: Save[] = [];
  for (const save of saves.of(workspace)) {
    if (recent.length > 0 && Date.now() - save.time > HURRIED_FOR_MS) break;
    if (save.kind === "prompt") recent.push(save);
  }
  return recent;
}

/** A workspace that twice in a row could not even be looked through would make every prompt wait for the whole cap. */
function isTooLarge(recent: readonly Save[], saves: Saves): boolean {
  const ranOut = (save: Save | undefined) =>
    save !== undefined &&
    saves.listOf(save)?.leftOut.some(({ path, why }) => path === save.workspace && why === "time");
  const [latest, before] = recent.filter(({ isHurried }) => !isHurried);
  return Boolean(before && ranOut(latest) && ranOut(before));
}

/**
 * The repository's other work trees from which this conversation's last turn saved a file. The rest may be other agents',
 * and `undo last` must not take back their work.
 */
function otherTreesInUse(site: Site, session: string | undefined): Site[] {
  const { main, linked = [] } = site.git().repositoryAt(site.workspace)?.workTrees() ?? {};
  const others = [main ?? [], linked].flat().filter((root) => !isWithin(site.workspace, root));
  const paths: string[] = [];
  for (const save of others.length > 0 && session ? site.saves.of(site.workspace) : []) {
    if (save.session !== session) continue;
    for (const { path } of site.saves.listOf(save)?.files ?? []) if (!isWithin(site.workspace, path)) paths.push(path);
    if (save.kind === "prompt") break;
  }
  return others.filter((root) => paths.some((path) => isWithin(root, path))).map((root) => site.at(root));
}

export interface PromptOutcome extends Outcome {
  /** What was left out, apart from secrets, if the conversation's last prompt did not leave out the same. */
  readonly news: readonly LeftOut[];
}

/** Saves all of the workspace's only copies. It reads and stores only those that have changed since the last prompt. */
export function saveAtPrompt(site: Site, who: Pick<Occasion, "host" | "session">): PromptOutcome {
  const [started, { saves }] = [Date.now(), site];
  const recent = recentPrompts(site);
  const [previous] = recent;
  const before = previous && saves.listOf(previous);
  const isHurried = isTooLarge(recent, saves) || undefined;
  const milliseconds = isHurried ? HURRIED_MS : site.caps.milliseconds;
  const draft = new Draft(site, { kind: "prompt", ...who, isHurried }, started + milliseconds);
  const earlier = filesOnDisk(before);
  for (const tree of [site, ...otherTreesInUse(site, who.session)]) {
    const { found, leftOut, git } = new Survey(tree, started + SURVEY_SHARE * milliseconds).run();
    const smallFirst = [...found.values()].sort((a, b) => (a.status?.size ?? 0) - (b.status?.size ?? 0));
    for (const { path, status } of smallFirst)
      if (tree !== site && tree.isSecret(path)) draft.leaveOut(path, "secret");
      else draft.addFile(path, status, { earlier: earlier.get(path) });
    for (const { path, why } of leftOut) draft.leaveOut(path, why);
    if (!leftOut.some(({ why }) => why === "time")) draft.addStaged(git, tree.workspace);
  }

  const outcome = draft.finish();
  const keyOf = ({ path, why }: LeftOut) => `${why} ${path}`;
  const told = new Set(previous?.session === who.session ? before?.leftOut.map(keyOf) : []);
  const omitted = outcome.leftOut.filter(({ why }) => why !== "secret");
  return { ...outcome, news: omitted.every((one) => told.has(keyOf(one))) ? [] : omitted };
}
