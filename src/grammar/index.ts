export { compileAhead } from "./compile.ts";
export { parserFor, startRuntime } from "./load.ts";
export { type Grammar, packageUrl } from "./pins.ts";
