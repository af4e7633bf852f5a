import { rmSync } from "node:fs";
import { join } from "node:path";
import { readUserFile, sha256, writeAtomically } from "./files.ts";

const pinPath = (state: string, path: string): string => join(state, "trusted", `${sha256(path)}.json`);

/** A checkout that changes line ends changes nothing that the file says. */
const hashOf = (text: string): string => sha256(text.replaceAll("\r\n", "\n"));

/** Pins a project's file as it is now. `path` is its real path. */
export function trustFile(state: string, path: string, text: string): void {
  writeAtomically(pinPath(state, path), `${JSON.stringify({ version: 1, path, sha256: hashOf(text) })}\n`);
}

export const revokeTrust = (state: string, path: string): void => rmSync(pinPath(state, path), { force: true });

export const isTrusted = (state: string, path: string, text: string): boolean =>
  readUserFile(pinPath(state, path))?.includes(`"${hashOf(text)}"`) ?? false;
