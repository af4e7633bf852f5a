import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { hasGates } from "../../../config/index.ts";
import type { Scene, SessionRef } from "./events.ts";
import { openRunMarker } from "./folders.ts";

/**
 * Installed hooks name a folder in this variable. The hook after a tool starts no process unless that folder has the
 * flag, which the hook before the tool raises.
 */
export const FLAG_FOLDER_VARIABLE = "OMX_POLICY_FLAG_FOLDER";

export const followFlagIn = (folder: string): string => join(folder, "followed");

/** Longer than a tool call takes. */
const FLAG_LIFE_MS = 3 * 3_600_000;

export const hasOpenRun = (scene: Scene): boolean => existsSync(openRunMarker(scene));

/** All that a session with no run and no opt-in gate pays for. */
export const isFollowed = (scene: Scene): boolean => hasGates(scene.config.hosts.gates) || hasOpenRun(scene);

export function raiseFlag({ env }: SessionRef, lifeMs = FLAG_LIFE_MS): void {
  const folder = env?.[FLAG_FOLDER_VARIABLE];
  if (!folder) return;
  const time = new Date(Date.now() - FLAG_LIFE_MS + lifeMs);
  if ((statSync(followFlagIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time.getTime()) return;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  appendFileSync(followFlagIn(folder), "", { mode: 0o600 });
  utimesSync(followFlagIn(folder), time, time);
}

export function lowerStaleFlag({ env }: SessionRef): void {
  const folder = env?.[FLAG_FOLDER_VARIABLE];
  const raised = folder && statSync(followFlagIn(folder), { throwIfNoEntry: false });
  if (raised && Date.now() - raised.mtimeMs > FLAG_LIFE_MS) rmSync(followFlagIn(folder), { force: true });
}
