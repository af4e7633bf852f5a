import { setFlagsFromString } from "node:v8";
import { type AuditEntry, type ReadOptions, readEntries } from "../../audit/index.ts";

/** Left alone, V8 lets a million parsed entries leave about 50 MB more garbage, and is no faster for it. */
export function entriesInLittleMemory(options: ReadOptions): AsyncGenerator<AuditEntry> {
  setFlagsFromString("--optimize-for-size");
  return readEntries(options);
}
