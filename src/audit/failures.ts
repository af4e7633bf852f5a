import { closeSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { type AuditSettings, codeOf, logFolder, namesIn } from "./files.ts";

export interface LogFailure {
  /** The system's code, such as `ENOSPC`. */
  readonly code: string;
  readonly message: string;
}

export interface PastFailure {
  readonly code: string;
  readonly time: string;
}

const MARKER = "failed-";

export const toFailure = (error: unknown): LogFailure => ({
  code: codeOf(error) ?? "EINVAL",
  message: error instanceof Error ? error.message : String(error),
});

/** Leaves an empty file, which a full disk usually still takes. Its name holds the cause and its date the time. */
export function noteFailure(error: unknown, settings: AuditSettings): void {
  try {
    closeSync(openSync(join(logFolder(settings), MARKER + toFailure(error).code), "w", 0o600));
  } catch {
    // `checkLog` meets the same fault when it tries to write.
  }
}

export function lastFailure(folder: string, since: number): PastFailure | undefined {
  const [last] = namesIn(folder)
    .filter((name) => name.startsWith(MARKER))
    .map((name) => ({ code: name.slice(MARKER.length), at: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.at - a.at);
  return last && last.at >= since ? { code: last.code, time: new Date(last.at).toISOString() } : undefined;
}
