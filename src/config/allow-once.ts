import { readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "./files.ts";

export const GRANT_MINUTES = 10;

const grantPath = (state: string, fingerprint: string): string => join(state, "allow-once", `${fingerprint}.json`);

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
