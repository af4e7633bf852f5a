import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withCurrentFile } from "./append.ts";
import { newEntryId } from "./entry.ts";
import { type LogFailure, lastFailure, type PastFailure, toFailure } from "./failures.ts";
import { type AuditSettings, DAY_MS, logFolder } from "./files.ts";

const PROBE_BYTES = 16_384;
const REMEMBERED_DAYS = 7;

export interface LogHealth {
  readonly folder: string;
  /** Why an entry could not be written now. */
  readonly failure?: LogFailure;
  /** The last time that logging failed, if that was within a week. */
  readonly lastFailure?: PastFailure;
}

function probe(folder: string): void {
  const file = join(folder, `probe-${newEntryId()}`);
  try {
    writeFileSync(file, Buffer.alloc(PROBE_BYTES, "x"), { mode: 0o600 });
  } finally {
    rmSync(file, { force: true });
  }
}

/** Tries a write beside the log, without adding an entry. */
export function checkLog(settings: AuditSettings = {}): LogHealth {
  const folder = logFolder(settings);
  const now = Date.now();
  let past: PastFailure | undefined;
  try {
    past = lastFailure(folder, now - REMEMBERED_DAYS * DAY_MS);
    withCurrentFile(folder, settings, now, () => probe(folder));
    return { folder, lastFailure: past };
  } catch (error) {
    return { folder, failure: toFailure(error), lastFailure: past };
  }
}
