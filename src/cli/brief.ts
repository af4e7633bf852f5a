import { compileAhead } from "../grammar/index.ts";
import { useCodeCache } from "./code-cache.ts";

/** Optimising WASM would only delay the exit. Compiled at once, it is compiled on other threads while this one loads. */
const FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up", "--no-wasm-lazy-compilation"];

/**
 * Runs `load`, which loads the engine, in a process that decides once and exits. `expectsBash` only says what
 * is worth compiling ahead: whatever else turns out to be needed is compiled then.
 */
export async function loadBriefly<Loaded>(load: () => Loaded | Promise<Loaded>, expectsBash: boolean): Promise<Loaded> {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // Compiled code is valid only under the flags that it was saved with, so they are set before any bundle loads.
  for (const flag of FLAGS) setFlagsFromString(flag);
  const compiling = compileAhead(expectsBash ? ["bash", "runtime"] : []);
  useCodeCache();
  // V8 starts on the functions only after a turn of the event loop.
  if (expectsBash) await new Promise((resolve) => setTimeout(resolve));
  const loaded = await load();
  await compiling;
  return loaded;
}
