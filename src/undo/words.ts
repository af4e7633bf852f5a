import { isWithin } from "../policy/paths/index.ts";
import type { LeftOut, Omission } from "./saves.ts";
import type { Caps, Site } from "./site.ts";

const MAX_NAMED = 3;

export function omissionText(why: Omission, { fileBytes, milliseconds, promptFiles }: Caps): string {
  const texts: Record<Omission, string> = {
    secret: "secrets are never copied",
    size: `over ${fileBytes / 1e6} MB`,
    time: `not reached in the time for one save, at most ${milliseconds / 1000} s`,
    count: `past the first ${promptFiles} files`,
    full: "the store is full or cannot be written",
    unreadable: "cannot be read",
  };
  return texts[why];
}

export const shortPath = (workspace: string, path: string): string =>
  isWithin(workspace, path) ? path.slice(workspace.length).replace(/^\//, "") || "part of the workspace" : path;

/** `a, b, c and 4 more`. */
export function firstFew(workspace: string, files: readonly { readonly path: string }[]): string {
  const named = files.slice(0, MAX_NAMED).map(({ path }) => shortPath(workspace, path));
  return `${named.join(", ")}${files.length > MAX_NAMED ? ` and ${files.length - MAX_NAMED} more` : ""}`;
}

/** `big.db (over 100 MB); .env (secrets are never copied)`. The names are not yet fit for a terminal. */
export function leftOutText({ workspace, caps }: Site, leftOut: readonly LeftOut[]): string {
  const reasons = [...new Set(leftOut.map(({ why }) => why))];
  const leftOutFor = (reason: Omission) => leftOut.filter(({ why }) => why === reason);
  return reasons.map((why) => `${firstFew(workspace, leftOutFor(why))} (${omissionText(why, caps)})`).join("; ");
}
