export type { Adapter, Handler, HookAnswer, HookContext, HookEvent, HookRequest, HookRole, Reply } from "./adapter.ts";
export { claudeLikeAdapter, contextIn } from "./claude-like.ts";
export { inSnakeCase, permission, sessionIn, toolIn, withNote } from "./claude-shape.ts";
export * from "./fields.ts";
export { followers } from "./follow.ts";
export { checkInTerminal } from "./terminal.ts";
