export { parserFor, startRuntime, useCompiled } from "./load.ts";
export type { Grammar } from "./pins.ts";
