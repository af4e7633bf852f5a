import { useCodeCache } from "./code-cache.ts";

/** Optimising WASM would only delay the exit, and its functions can be validated when they are first used. */
const FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up", "--wasm-lazy-validation"];

/** Loads the engine for a process that decides once and exits. */
export async function startBriefly(): Promise<void> {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // Compiled code is valid only under the flags that it was saved with, so they are set before any bundle loads.
  for (const flag of FLAGS) setFlagsFromString(flag);
  useCodeCache();
  const { startRuntime } = await import("../parser/index.ts");
  await startRuntime({ tierUpIsOff: true });
}
