export { PROMPTS } from "./listeners.ts";
export type * from "./session/index.ts";
export { openRunMarker, readPackaged } from "./session/index.ts";
export { beforeStop, createSessionGate, notify, type SessionResult, sceneOf } from "./sessions.ts";
