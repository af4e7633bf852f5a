export { type CallOutcome, saveBeforeCall } from "./before-call.ts";
export { saveAtPrompt } from "./before-prompt.ts";
export { CleanFolders } from "./clean-folders.ts";
export { lastLoss } from "./last.ts";
export { type Restored, restore } from "./restore.ts";
export { type FileList, type Save, Saves } from "./saves.ts";
export { Site } from "./site.ts";
export { isInLiveRepository, type Version, Versions } from "./versions.ts";
export { firstFew, leftOutText, shortPath } from "./words.ts";
