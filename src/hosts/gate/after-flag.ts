import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../audit/index.ts";
import { fileNameFor } from "../../config/index.ts";
import type { Speaker } from "./call.ts";

/**
 * Installed hooks name a folder in this variable. The hook after a tool starts no process unless that folder has the
 * flag, which the hook before the tool raises.
 */
export const FLAG_FOLDER_VARIABLE = "OMX_POLICY_FLAG_FOLDER";

export const followFlagIn = (folder: string): string => join(folder, "followed");

/** Longer than a tool call takes. */
const FLAG_LIFE_MS = 3 * 3_600_000;

/** Holds a file for each call that a person is being asked about. The flag stays up while there is one. */
export const askedFolder = (state: string): string => join(state, "approvals", "asked");
export const askedPrefix = ({ host, session }: Speaker): string => `${fileNameFor(`${host}-${session}`)}.`;
export const openAsks = (state: string): string[] => unlessMissing(() => readdirSync(askedFolder(state))) ?? [];

const isStale = (path: string): boolean =>
  Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY) >= FLAG_LIFE_MS - 1;

export function raiseFlag({ env }: Speaker, lifeMs = FLAG_LIFE_MS): void {
  const folder = env?.[FLAG_FOLDER_VARIABLE];
  if (!folder) return;
  const time = new Date(Date.now() - FLAG_LIFE_MS + lifeMs);
  if ((statSync(followFlagIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time.getTime()) return;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  appendFileSync(followFlagIn(folder), "", { mode: 0o600 });
  utimesSync(followFlagIn(folder), time, time);
}

export function lowerStaleFlag(state: string, speaker: Speaker): void {
  for (const path of openAsks(state).map((name) => join(askedFolder(state), name)))
    if (isStale(path)) rmSync(path, { force: true });
  const folder = speaker.env?.[FLAG_FOLDER_VARIABLE];
  if (!folder || !isStale(followFlagIn(folder)) || openAsks(state).length > 0) return;
  rmSync(followFlagIn(folder), { force: true });
  // Another hook may have asked just now.
  if (openAsks(state).length > 0) raiseFlag(speaker, 0);
}
