export { type AppendResult, appendEntry } from "./append.ts";
export { type AuditEffect, type AuditEntry, type AuditEvent, newEntryId, parseEntry, VERDICTS } from "./entry.ts";
export type { LogFailure, PastFailure } from "./failures.ts";
export { type AuditSettings, logFolder, unlessMissing } from "./files.ts";
export { findEntry } from "./find.ts";
export { checkLog, type LogHealth } from "./health.ts";
export { type DamagedLine, type EntryFilter, type ReadOptions, readEntries } from "./read.ts";
export { redact, redactorFor } from "./redact/index.ts";
export { useOf } from "./use.ts";
