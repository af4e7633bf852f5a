export { callKey } from "./call-key.ts";
export { type EventLog, type LogFormat, openLog, type Stamped } from "./event-log.ts";
export type * from "./events.ts";
export { openRunMarker, runsFolder, sessionLogPath, type Workspace } from "./folders.ts";
export { FLAG_FOLDER_VARIABLE, followFlagIn, hasOpenRun, isFollowed, lowerStaleFlag, raiseFlag } from "./followed.ts";
export { type Ran, runCommand } from "./run-command.ts";
