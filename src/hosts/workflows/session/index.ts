export { callKey } from "./call-key.ts";
export { type EventLog, type LogFormat, openLog, type Stamped } from "./event-log.ts";
export type * from "./events.ts";
export { nameIn, openRunMarker, runsFolder, sessionLogPath, type Workspace } from "./folders.ts";
export { hasOpenRun, isFollowed } from "./followed.ts";
export { isNoteName, isPlanName } from "./notes.ts";
export { type Instructions, packagedPath, readPackaged } from "./packaged.ts";
export { commandIn, withoutCode } from "./prompt-text.ts";
export { type Ran, runCommand } from "./run-command.ts";
