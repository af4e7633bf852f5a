export { runJust } from "./just.ts";
export { runMake } from "./make.ts";
export { runTask } from "./task.ts";
