export { approveRun, briefingFor, cancelRun, pauseRun, recordNote, resumeRun, setGoals } from "./control.ts";
export { runsListener } from "./listener.ts";
export type { RunKind } from "./machine/index.ts";
export { requestIn } from "./request.ts";
export { type RunRequest, startRun } from "./start.ts";
export { memoryIn, type RunStatus, statusesIn, statusLines, statusOf } from "./status.ts";
export { answerStall } from "./stop.ts";
export { readWorkflow, workflowPath } from "./workflow/index.ts";
