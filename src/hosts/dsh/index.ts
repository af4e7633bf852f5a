export { dshSetup } from "./setup.ts";
