export { openclawSetup } from "./setup.ts";
