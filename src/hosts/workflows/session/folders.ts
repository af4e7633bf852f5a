import { join } from "node:path";
import type { Scene } from "./events.ts";

/** FNV-1a, since loading the crypto module would cost a hook milliseconds. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < text.length; index++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(index))) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** A file name for any text, which a person can still recognise. */
const nameFor = (text: string): string => `${/[\w-]{0,40}$/.exec(text.slice(-40))?.[0]}.${shortHash(text)}`;

export type Workspace = Pick<Scene, "workspace" | "config">;

/** Holds the runs of one workspace. */
export const runsFolder = ({ config, workspace }: Workspace): string =>
  join(config.folders.state, "runs", `in-${nameFor(workspace)}`);

/** This file exists while the workspace has an open run. */
export const openRunMarker = (where: Workspace): string => join(runsFolder(where), "open");

/** The path for a log that belongs to one session. */
export const sessionLogPath = ({ config, host, session }: Scene, name: string): string =>
  join(config.folders.state, "sessions", `${host}-${nameFor(session)}`, `${name}.jsonl`);
