export type { Adapter, HookAnswer, HookContext, HookEvent, HookRequest, HookRole, Reply } from "./adapter.ts";
export { inSnakeCase, permission, sessionIn, toolIn, withNote } from "./claude-shape.ts";
export * from "./fields.ts";
export { followers } from "./follow.ts";
