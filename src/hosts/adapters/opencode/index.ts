export { opencodeSetup } from "./setup.ts";
