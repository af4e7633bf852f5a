import { type AuditEntry, findEntry } from "../audit/index.ts";

/** The log's entry for a call that was stopped. */
export function findRefusal(id: string): AuditEntry {
  const entry = findEntry(id);
  if (!entry) throw new Error(`the log has no recent entry ${id}. omx-policy log lists them.`);
  if (entry.verdict === "allow") throw new Error(`${id} was not refused.`);
  return entry;
}
