import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { reportFault } from "../debug.ts";
import { ConfigError } from "./error.ts";

const MAX_BYTES = 4 * 1024 * 1024;

function readRegularFile(path: string): string | undefined {
  // A file that is not there costs every hook one look-up.
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return undefined;
  const stats = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
  if (!stats) throw new Error("it is a link to a file that is not there");
  // Reading a pipe would block the hook until the host gave up on it.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > MAX_BYTES) throw new Error("it is larger than 4 MB");
  return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
}

/** A file that a person wrote, without a BOM. Undefined if there is none. */
export function readUserFile(path: string): string | undefined {
  try {
    return readRegularFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw new ConfigError(path, undefined, `cannot be read: ${(error as Error).message}.`);
  }
}

/** A reader sees the old text or the new, never a part. Folders that it makes are private. */
export function writeAtomically(path: string, text: string, mode = 0o600): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode });
  renameSync(draft, path);
}

/** Removes the files in a folder of ours that were last written longer ago. What fails is left for the next time. */
export function removeOlder(folder: string, milliseconds: number): void {
  try {
    for (const path of existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []) {
      const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
      if (written && Date.now() - written > milliseconds) rmSync(path, { force: true });
    }
  } catch (error) {
    reportFault(error);
  }
}

/** Loading the crypto module takes milliseconds, which most hooks need not spend. */
export const sha256 = (text: string): string =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex");

/** FNV-1a, since loading the crypto module would cost a hook milliseconds. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < text.length; index++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(index))) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** A file name for any text, which a person can still recognise. */
export const fileNameFor = (text: string): string => `${/[\w-]{0,40}$/.exec(text.slice(-40))?.[0]}.${shortHash(text)}`;
