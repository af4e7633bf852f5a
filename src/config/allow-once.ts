import { readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { readUserFile, sha256, writeAtomically } from "./files.ts";

export const GRANT_MINUTES = 10;

const grantPath = (state: string, fingerprint: string): string => join(state, "allow-once", `${fingerprint}.json`);

/**
 * Names a call in the log. It is salted, since the call may hold a password that the log has redacted.
 * Undefined if the state folder cannot be written, when nothing could be granted either.
 */
export function fingerprintOf(state: string, call: string): string | undefined {
  const path = join(state, "allow-once", "salt");
  try {
    if (!readUserFile(path)) writeAtomically(path, process.getBuiltinModule("node:crypto").randomUUID());
    return sha256(`${readUserFile(path)}${call}`);
  } catch {
    return undefined;
  }
}

/** Lets the call with this fingerprint through once. Returns when that ends. */
export function grantOnce(state: string, fingerprint: string): Date {
  const expires = new Date(Date.now() + GRANT_MINUTES * 60_000);
  writeAtomically(grantPath(state, fingerprint), `${JSON.stringify({ version: 1, expires })}\n`);
  return expires;
}

/** Uses a grant up. Of several hooks at once, only the one that removes the file has it. */
export function takeGrant(state: string, fingerprint: string): boolean {
  const path = grantPath(state, fingerprint);
  try {
    const { expires } = JSON.parse(readFileSync(path, "utf8"));
    unlinkSync(path);
    return Date.now() <= Date.parse(expires);
  } catch {
    return false;
  }
}
