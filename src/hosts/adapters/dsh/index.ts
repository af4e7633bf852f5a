export { dshPresetSetup, dshSetup } from "./setup.ts";
