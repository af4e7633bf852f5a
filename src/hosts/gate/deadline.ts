/** Below the 15 seconds after which OpenClaw gives up without a reason. DSH and OpenCode would wait for ever. */
const DEADLINE_SECONDS = 10;

/** Rejects if `work` takes too long, so that the call is blocked with a reason. */
export function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new Error(`there was no answer in ${DEADLINE_SECONDS} seconds.`));
    const timer = setTimeout(late, DEADLINE_SECONDS * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
