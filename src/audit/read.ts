import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../policy/index.ts";
import { type AuditEntry, parseEntry } from "./entry.ts";
import { type AuditSettings, dayOf, dayOfFile, logFiles, logFolder, unlessMissing } from "./files.ts";
import { withOutcomesIn } from "./outcomes.ts";

const CHUNK_BYTES = 2 ** 16;
const POLL_MS = 200;
/** Two writers of one id write within moments of each other. */
const REPEAT_WINDOW = 256;

export interface EntryFilter {
  /** An entry must match one item of each list that is given. */
  readonly verdicts?: readonly Verdict[];
  readonly hosts?: readonly string[];
  readonly rules?: readonly string[];
  readonly sessions?: readonly string[];
  /** At or after. */
  readonly since?: Date;
  /** Before. */
  readonly until?: Date;
}

export interface DamagedLine {
  readonly file: string;
  readonly line: number;
  readonly cause: string;
}

export interface ReadOptions extends Pick<AuditSettings, "state">, EntryFilter {
  /** Only this many of the newest matching entries. */
  readonly last?: number;
  /** Then wait for new entries, until the signal aborts. */
  readonly follow?: AbortSignal;
  /** Starts with the newest file, for a caller that keeps only recent entries. Not for use with `last` or `follow`. */
  readonly newestFilesFirst?: boolean;
  readonly onDamage?: (damage: DamagedLine) => void;
}

/** How far a file has been read. */
interface Cursor {
  offset: number;
  line: number;
}

/** The lines after `cursor`, which moves past them. While following, an unended line may still be being written. */
function* linesAfter(file: string, cursor: Cursor, waitsForEnd: boolean): Generator<string> {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) <= cursor.offset) return;
  const descriptor = unlessMissing(() => openSync(file, "r"));
  if (descriptor === undefined) return;
  try {
    for (let buffer = Buffer.allocUnsafe(CHUNK_BYTES), isLast = false; !isLast; ) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, cursor.offset));
      isLast = chunk.length < buffer.length;
      const end = isLast && !waitsForEnd ? chunk.length : chunk.lastIndexOf("\n") + 1;
      if (end === 0) {
        buffer = Buffer.allocUnsafe(2 * buffer.length);
        continue;
      }
      cursor.offset += end;
      for (let start = 0; start < end; ) {
        const newline = chunk.indexOf(0x0a, start);
        const stop = newline < 0 ? end : newline;
        cursor.line++;
        yield chunk.toString("utf8", start, stop);
        start = stop + 1;
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

const isIn = (list: readonly string[] | undefined, value = ""): boolean => list === undefined || list.includes(value);

export const matchesFilter = (
  entry: AuditEntry,
  { verdicts, hosts, rules, sessions, since, until }: EntryFilter,
): boolean =>
  isIn(verdicts, entry.verdict) &&
  isIn(hosts, entry.host) &&
  isIn(rules, entry.rule) &&
  isIn(sessions, entry.session) &&
  (since === undefined || Date.parse(entry.time) >= since.getTime()) &&
  (until === undefined || Date.parse(entry.time) < until.getTime());

/** Returns a test for whether an id is among the last ones that it was given. */
function repeatDetector(): (id: string) => boolean {
  let [current, previous] = [new Set<string>(), new Set<string>()];
  return (id) => {
    if (current.has(id) || previous.has(id)) return true;
    if (current.add(id).size >= REPEAT_WINDOW) [current, previous] = [new Set(), current];
    return false;
  };
}

class LogReader {
  private readonly folder: string;
  private readonly cursors = new Map<string, Cursor>();
  private readonly isRepeat = repeatDetector();

  constructor(private readonly options: ReadOptions) {
    this.folder = logFolder(options);
  }

  files(): string[] {
    const { since, until } = this.options;
    const [first, last] = [since && dayOf(since.getTime()), until && dayOf(until.getTime())];
    return logFiles(this.folder).filter(
      (name) => !(first && dayOfFile(name) < first) && !(last && dayOfFile(name) > last),
    );
  }

  /** The matching entries of a file that have not been read yet. */
  *unread(name: string): Generator<AuditEntry> {
    const file = join(this.folder, name);
    const cursor = this.cursors.get(name) ?? { offset: 0, line: 0 };
    this.cursors.set(name, cursor);
    for (const text of linesAfter(file, cursor, this.options.follow !== undefined)) {
      const line = text.trim();
      if (line === "") continue;
      const entry = parseEntry(line);
      if (typeof entry === "string") this.options.onDamage?.({ file, line: cursor.line, cause: entry });
      else if (matchesFilter(entry, this.options) && !this.isRepeat(entry.id)) yield entry;
    }
  }

  /** Passes over all but the newest files that hold `count` matching entries. Returns how many they hold too many. */
  skipToLast(count: number): number {
    const counter = new LogReader({ ...this.options, onDamage: undefined });
    let found = 0;
    for (const name of this.files().reverse()) {
      if (found < count) for (const _ of counter.unread(name)) found++;
      else
        this.cursors.set(name, { offset: unlessMissing(() => statSync(join(this.folder, name)).size) ?? 0, line: 0 });
    }
    return Math.max(0, found - count);
  }
}

/** The log's entries, oldest first. Memory does not grow with the log. */
export async function* readEntries(options: ReadOptions = {}): AsyncGenerator<AuditEntry> {
  const reader = new LogReader(options);
  let surplus = options.last === undefined ? 0 : reader.skipToLast(options.last);
  for (;;) {
    const names = options.newestFilesFirst ? reader.files().reverse() : reader.files();
    const withOutcome = withOutcomesIn(logFolder(options));
    for (const name of names) for (const entry of reader.unread(name)) if (surplus-- <= 0) yield withOutcome(entry);
    if (options.follow === undefined || options.follow.aborted) return;
    // Polling works on every file system, and before the folder exists.
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
