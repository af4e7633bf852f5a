export { packageFolder, setAssetsFolder } from "./assets.ts";
export { parserFor, startRuntime } from "./load.ts";
export type { Grammar } from "./pins.ts";
export { neverOptimise } from "./tiering.ts";
