export { fanOutHint } from "./fan-out.ts";
export { recap } from "./recap.ts";
