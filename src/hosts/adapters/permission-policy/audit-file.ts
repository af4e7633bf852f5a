import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { redactorFor } from "../../../audit/index.ts";
import { type CommandClass, canonicalizeTargetPath } from "../../../policy/index.ts";

export interface PermissionAuditEntry {
  at: number;
  runId: string;
  toolName: string;
  commandClass: CommandClass;
  outcome: "allow" | "require_approval" | "block";
  reason: string;
  cwd?: string;
  commandSummary?: string;
}

const MAX_BYTES = 10 * 2 ** 20;
const FILE_NAME = /^audit-(\d{4}-\d\d-\d\d)(?:-(\d+))?\.jsonl$/;

const folderIn = (workspace: string): string =>
  join(canonicalizeTargetPath(process.cwd(), workspace) ?? workspace, ".autopilot");

function orElse<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/** The first of today's files, by local time, that has room. */
export function getAuditFilePath(workspaceDir: string): string {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  for (let part = 0; ; part++) {
    const path = join(folderIn(workspaceDir), `audit-${day}${part > 0 ? `-${part}` : ""}.jsonl`);
    if (orElse(() => statSync(path).size, 0) < MAX_BYTES) return path;
  }
}

function redacted(entry: PermissionAuditEntry): PermissionAuditEntry {
  const redactor = redactorFor(entry.commandSummary ?? "");
  const clean = (text: string) => text && redactor.derived(text, text.length);
  const { reason, cwd, commandSummary } = entry;
  return {
    ...entry,
    reason: clean(reason),
    cwd: cwd && clean(cwd),
    commandSummary: commandSummary && redactor.command(commandSummary.length),
  };
}

let failures = 0;

export const getAuditWriteFailureCount = (): number => failures;

/** It never throws. A failure is counted and printed. */
export function appendAuditEntry(entry: PermissionAuditEntry, workspaceDir: string): void {
  try {
    const path = getAuditFilePath(workspaceDir);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify(redacted(entry))}\n`, { mode: 0o600 });
  } catch (error) {
    failures++;
    console.error(`omx-policy: the audit entry could not be written: ${error}`);
  }
}

function entriesIn(path: string): PermissionAuditEntry[] {
  const lines = orElse(() => readFileSync(path, "utf8"), "").split("\n");
  return lines.flatMap((line) => orElse(() => JSON.parse(line), undefined) ?? []);
}

/** The last `limit` entries, oldest first. Damaged lines are skipped. */
export function loadRecentAuditEntries(workspaceDir: string, limit: number): PermissionAuditEntry[] {
  const folder = folderIn(workspaceDir);
  const newestFirst = orElse(() => readdirSync(folder), [])
    .flatMap((name) => {
      const [, day, part = 0] = FILE_NAME.exec(name) ?? [];
      return day ? { name, day, part: Number(part) } : [];
    })
    .sort((a, b) => b.day.localeCompare(a.day) || b.part - a.part);
  let entries: PermissionAuditEntry[] = [];
  for (const { name } of newestFirst) {
    if (entries.length >= limit) break;
    entries = entriesIn(join(folder, name)).concat(entries);
  }
  return entries.slice(-limit);
}
