/** Runs in a thread of its own, since nothing on the main one can interrupt a decision. */
const WATCH = `
const { beats, milliseconds } = require("node:worker_threads").workerData;
do Atomics.wait(beats, 1, 0, milliseconds);
while (Atomics.exchange(beats, 0, 0));
process.kill(process.pid, "SIGKILL");`;

/** Ends this process once the function that it returns has not been called for a while. */
export function startWatchdog(milliseconds: number): () => void {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const beats = new Int32Array(new SharedArrayBuffer(8));
  new Worker(WATCH, { eval: true, workerData: { beats, milliseconds }, execArgv: [], env: {} }).unref();
  return () => Atomics.store(beats, 0, 1);
}
