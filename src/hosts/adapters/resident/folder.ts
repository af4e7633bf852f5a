import { lstatSync } from "node:fs";

/** Whoever can reach the socket sees the caller's environment and can give verdicts. */
export function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
}
