export * from "./roles.ts";
export * from "./tasks.ts";
export * from "./tool.ts";
