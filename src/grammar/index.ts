export { parserFor, startRuntime } from "./load.ts";
export { type Grammar, packageUrl } from "./pins.ts";
export { neverOptimise } from "./tiering.ts";
