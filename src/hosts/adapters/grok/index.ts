export { grokAdapter, isGrokEvent } from "./adapter.ts";
export { hasGrokHook } from "./files.ts";
export { grokSetup } from "./setup.ts";
