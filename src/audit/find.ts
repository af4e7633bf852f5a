import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type AuditEntry, parseEntry } from "./entry.ts";
import { type AuditSettings, logFiles, logFolder, unlessMissing } from "./files.ts";
import { withOutcomesIn } from "./outcomes.ts";

const RECENT_BYTES = 32 * 2 ** 20;

export function readTail(descriptor: number, bytes: number): Buffer {
  const { size } = fstatSync(descriptor);
  const tail = Buffer.allocUnsafe(Math.min(size, bytes));
  return tail.subarray(0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
}

export function entryIn(text: Buffer, id: string): AuditEntry | undefined {
  // A search that starts with a quote would stop at every field.
  const needle = `${id}"`;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
    const end = text.indexOf("\n", at);
    const entry = parseEntry(text.toString("utf8", text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end));
    if (typeof entry !== "string" && entry.id === id) return entry;
  }
  return undefined;
}

/** Looks for an entry in the newest `bytes` of the log. */
export function findEntry(id: string, settings?: AuditSettings, bytes = RECENT_BYTES): AuditEntry | undefined {
  const folder = logFolder(settings);
  let left = bytes;
  for (const name of logFiles(folder).reverse()) {
    if (left <= 0) break;
    const descriptor = unlessMissing(() => openSync(join(folder, name), "r"));
    if (descriptor === undefined) continue;
    try {
      const tail = readTail(descriptor, left);
      const entry = entryIn(tail, id);
      if (entry) return withOutcomesIn(folder)(entry);
      left -= tail.length;
    } finally {
      closeSync(descriptor);
    }
  }
  return undefined;
}
