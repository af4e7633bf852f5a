export { codexAdapter } from "./adapter.ts";
export { codexSetup } from "./setup.ts";
