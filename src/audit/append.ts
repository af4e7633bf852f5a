import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { type AuditEvent, toEntry } from "./entry.ts";
import { type LogFailure, noteFailure, toFailure } from "./failures.ts";
import {
  type AuditSettings,
  DAY_MS,
  dayOf,
  dayOfFile,
  fileName,
  logFiles,
  logFolder,
  namesIn,
  OUTCOME_FILE,
  unlessMissing,
} from "./files.ts";
import { entryIn, readTail } from "./find.ts";

const RETENTION_DAYS = 30;
const MAX_FILE_BYTES = 8 * 2 ** 20;
/** How far back a given id is looked for. Its first writer ran only moments ago. */
const REPEAT_BYTES = 64 * 2 ** 10;
const NEWLINE = 0x0a;

export type AppendResult = { readonly ok: true; readonly id: string } | ({ readonly ok: false } & LogFailure);

function positive(name: string, value: number): number {
  if (value > 0) return value;
  throw new RangeError(`${name} must be a number above 0, not ${value}`);
}

function openPrivate(folder: string, name: string): number {
  const open = () => openSync(join(folder, name), "a+", 0o600);
  const descriptor = unlessMissing(open);
  if (descriptor !== undefined) return descriptor;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return open();
}

/** Uses the day's first file that has room. Files are never renamed, so writers need no lock to agree on it. */
export function withCurrentFile(
  folder: string,
  { maxFileBytes = MAX_FILE_BYTES }: AuditSettings,
  now: number,
  use: (descriptor: number, isEmpty: boolean) => void,
): void {
  const limit = positive("maxFileBytes", maxFileBytes);
  const day = dayOf(now);
  for (let part = 0; ; part++) {
    const descriptor = openPrivate(folder, fileName(day, part));
    try {
      const stats = fstatSync(descriptor);
      if (stats.size >= limit) continue;
      if (stats.mode & 0o077 && stats.isFile() && stats.uid === process.getuid?.()) fchmodSync(descriptor, 0o600);
      use(descriptor, stats.size === 0);
      return;
    } finally {
      closeSync(descriptor);
    }
  }
}

/** One write to a file opened for appending, which the kernel does not interleave with another. */
function writeWhole(descriptor: number, text: string): void {
  if (writeSync(descriptor, text) < Buffer.byteLength(text))
    throw Object.assign(new Error("ENOSPC: there was room for only part of the entry"), { code: "ENOSPC" });
}

function removeExpired(folder: string, { retentionDays = RETENTION_DAYS }: AuditSettings, now: number): void {
  const oldest = dayOf(Math.max(0, now - positive("retentionDays", retentionDays) * DAY_MS));
  for (const name of [...logFiles(folder), ...namesIn(folder).filter((name) => OUTCOME_FILE.test(name))])
    if (dayOfFile(name) < oldest) rmSync(join(folder, name), { force: true });
}

/** Redacts an event and adds it to the log. It never throws, so that no verdict depends on the disk. */
export function appendEntry(event: AuditEvent, settings: AuditSettings = {}): AppendResult {
  try {
    const now = Date.now();
    const folder = logFolder(settings);
    const entry = toEntry(event, new Date(now));
    withCurrentFile(folder, settings, now, (descriptor, isEmpty) => {
      // Old files go first, to make room. One that cannot be removed must not cost the entry.
      try {
        if (isEmpty) removeExpired(folder, settings, now);
      } catch (error) {
        noteFailure(error, settings);
      }
      const tail = readTail(descriptor, event.id === undefined ? 1 : REPEAT_BYTES);
      if (event.id !== undefined && entryIn(tail, event.id)) return;
      const isTorn = tail.length > 0 && tail.at(-1) !== NEWLINE;
      writeWhole(descriptor, `${isTorn ? "\n" : ""}${JSON.stringify(entry)}\n`);
    });
    return { ok: true, id: entry.id };
  } catch (error) {
    noteFailure(error, settings);
    return { ok: false, ...toFailure(error) };
  }
}
