import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { workTreesOf } from "../policy/index.ts";
import { readUserFile, sha256, writeAtomically } from "./files.ts";

const pinPath = (state: string, path: string): string => join(state, "trusted", `${sha256(path)}.json`);

/** A checkout that changes line ends changes nothing that the file says. */
const hashOf = (text: string): string => sha256(text.replaceAll("\r\n", "\n"));

/** Pins a project's file as it is now. `path` is its real path. */
export function trustFile(state: string, path: string, text: string): void {
  writeAtomically(pinPath(state, path), `${JSON.stringify({ version: 1, path, sha256: hashOf(text) })}\n`);
}

/** The same file in each work tree of the repository, if it lies at the root of one. */
const inWorkTrees = (path: string): string[] => workTreesOf(dirname(path)).map((root) => join(root, basename(path)));

export function revokeTrust(state: string, path: string): void {
  for (const one of [path, ...inWorkTrees(path)]) rmSync(pinPath(state, one), { force: true });
}

/** The work trees of a repository share their trust, as long as the file reads the same. */
export function isTrusted(state: string, path: string, text: string): boolean {
  const isPinned = (one: string) => readUserFile(pinPath(state, one))?.includes(`"${hashOf(text)}"`) ?? false;
  return isPinned(path) || inWorkTrees(path).some(isPinned);
}
