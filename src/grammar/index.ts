export { parserFor, startRuntime } from "./load.ts";
export type { Grammar } from "./pins.ts";
