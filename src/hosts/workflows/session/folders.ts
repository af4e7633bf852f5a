import { isAbsolute, join, relative, sep } from "node:path";
import { fileNameFor } from "../../../config/index.ts";
import type { Scene } from "./events.ts";

export type Workspace = Pick<Scene, "workspace" | "config">;

/** A path from the workspace, with `/`. Undefined if it lies outside. */
export function nameIn(workspace: string, path: string): string | undefined {
  const name = relative(workspace, path).replaceAll(sep, "/");
  return name === ".." || name.startsWith("../") || isAbsolute(name) ? undefined : name || ".";
}

/** Holds the runs of one workspace. */
export const runsFolder = ({ config, workspace }: Workspace): string =>
  join(config.folders.state, "runs", `in-${fileNameFor(workspace)}`);

/** This file exists while the workspace has an open run. */
export const openRunMarker = (where: Workspace): string => join(runsFolder(where), "open");

/** The path for a log that belongs to one session. */
export const sessionLogPath = ({ config, host, session }: Scene, name: string): string =>
  join(config.folders.state, "sessions", `${host}-${fileNameFor(session)}`, `${name}.jsonl`);
