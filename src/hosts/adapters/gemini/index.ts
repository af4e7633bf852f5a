export { geminiAdapter } from "./adapter.ts";
export { geminiSetup } from "./setup.ts";
