export type * from "./session/index.ts";
export { FLAG_FOLDER_VARIABLE, followFlagIn, openRunMarker } from "./session/index.ts";
export { beforeStop, createSessionGate, notify, sceneOf } from "./sessions.ts";
