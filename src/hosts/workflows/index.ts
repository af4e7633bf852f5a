export type * from "./session/index.ts";
export { openRunMarker } from "./session/index.ts";
export { beforeStop, createSessionGate, notify, type SessionResult, sceneOf } from "./sessions.ts";
