// What the PowerShell evaluator takes from the rest of the engine. It is a bundle of its own, and imports only this.
export { applyProgram, findProgram } from "../catalogue/index.ts";
export { nestedTrail } from "../languages/bash/shell.ts";
export { scriptTexts } from "../languages/bash/source.ts";
export { environmentValue, tempDirectory, windowsFolders } from "../paths/index.ts";
export type { Analysis, Result, Scope, Trail } from "./analysis.ts";
export { readCode } from "./code.ts";
export { Files } from "./files.ts";
export { beginInvocation, invoke } from "./invoke.ts";
export { ProgramCall, type Progress, withinScript } from "./program-call.ts";
export { traceOutput, withhold } from "./secrets.ts";
export { inspectAssignment } from "./steering-variables.ts";
export { UNSET, type Variables } from "./variables.ts";
