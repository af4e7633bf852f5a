import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A writer needs a few milliseconds. One that takes this long has been killed. */
const PATIENCE_MS = 1000;
const PAUSE_MS = 2;

function take(lock: string): boolean {
  try {
    writeFileSync(lock, "", { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Runs `change` while no other process changes that file in this way. Readers need no turn. */
export function inTurn<Result>(path: string, change: () => Result): Result {
  const [lock, until] = [`${path}.lock`, performance.now() + PATIENCE_MS];
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  while (!take(lock) && performance.now() < until)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  try {
    return change();
  } finally {
    rmSync(lock, { force: true });
  }
}
