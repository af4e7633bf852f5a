export * from "../../effects/index.ts";
export { applyProgram, byName } from "./apply.ts";
export { ParsedArguments } from "./arguments.ts";
export type * from "./call.ts";
export type * from "./cases.ts";
export * from "./fields.ts";
export { wordsOf } from "./option-table.ts";
export * from "./program.ts";
export * from "./roles.ts";
