import { readFileSync } from "node:fs";
import { wasmUrl } from "../grammar/pins.ts";
import { useCodeCache } from "./code-cache.ts";

/** Optimising WASM would only delay the exit. Compiled at once, it is compiled on other threads while this one loads. */
const FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up", "--no-wasm-lazy-compilation"];

const compile = (name: string) => WebAssembly.compile(readFileSync(wasmUrl(name)));

/** Loads the engine, and then `load`'s bundle, for a process that decides once and exits. */
export async function loadBriefly<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // Compiled code is valid only under the flags that it was saved with, so they are set before any bundle loads.
  for (const flag of FLAGS) setFlagsFromString(flag);
  const compiling = Promise.all([compile("bash"), compile("runtime")]);
  useCodeCache();
  // V8 starts on the functions only after a turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve));
  const { startRuntime } = await import("../parser/index.ts");
  const loaded = await load();
  const [bash, runtime] = await compiling;
  await startRuntime({ bash, runtime });
  return loaded;
}
