export type { Adapter, HookAnswer, HookContext, HookEvent, HookRequest, Reply } from "./adapter.ts";
export { followers } from "./follow.ts";
