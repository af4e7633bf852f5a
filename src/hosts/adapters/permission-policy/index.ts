export type { CommandClass } from "../../../policy/index.ts";
export {
  appendAuditEntry,
  getAuditFilePath,
  getAuditWriteFailureCount,
  loadRecentAuditEntries,
  type PermissionAuditEntry,
} from "./audit-file.ts";
export {
  classifyCommand,
  decidePermission,
  decidePermissionForEvent,
  type EventPermissionInput,
  type PermissionDecision,
  type PermissionDecisionInput,
} from "./decide.ts";
export { ready } from "./judge.ts";
export { error, log, logWithContext, warn } from "./logger.ts";
export { extractCommandSegments, type ToolEventLike, tokenizeShell } from "./segments.ts";
