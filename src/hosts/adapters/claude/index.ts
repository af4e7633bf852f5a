export { claudeAdapter } from "./adapter.ts";
export { claudeSetup } from "./setup.ts";
