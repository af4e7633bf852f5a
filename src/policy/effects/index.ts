export * from "./combine.ts";
export type * from "./effect.ts";
export * from "./origin.ts";
export * from "./stream.ts";
export * from "./value.ts";
