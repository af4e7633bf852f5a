export * from "./branches.ts";
export * from "./combine.ts";
export type * from "./effect.ts";
export * from "./folders.ts";
export * from "./marks.ts";
export * from "./origin.ts";
export * from "./processes.ts";
export * from "./stream.ts";
export * from "./value.ts";
