export * from "./interpreter.ts";
export * from "./managers.ts";
export * from "./project-files.ts";
export * from "./roles.ts";
export * from "./script-names.ts";
export * from "./tasks.ts";
export * from "./tool.ts";
