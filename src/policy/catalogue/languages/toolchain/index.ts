export * from "./interpreter.ts";
export * from "./managers.ts";
export * from "./roles.ts";
export * from "./tasks.ts";
export * from "./tool.ts";
