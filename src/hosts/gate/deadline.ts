import { Script } from "node:vm";

/** Below the 15 seconds after which OpenClaw gives up, and the 30 after which hosts with hooks run the call unchecked. */
const DEADLINE_SECONDS = 10;

const tooLate = (): Error => new Error(`there was no answer in ${DEADLINE_SECONDS} seconds.`);

/** Rejects if `work` takes too long, so that the call is blocked with a reason. */
export function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(tooLate()), DEADLINE_SECONDS * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const WORK = "omxPolicyWork";

/**
 * The same for work that never waits, which no timer can interrupt. It is cut off wherever it is, so the process must
 * not decide anything afterwards.
 */
export function cutOffInTime<Result>(work: () => Result): Result {
  Object.assign(globalThis, { [WORK]: work });
  try {
    return new Script(`${WORK}()`).runInThisContext({ timeout: DEADLINE_SECONDS * 1000 });
  } catch (error) {
    throw (error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooLate() : error;
  }
}
