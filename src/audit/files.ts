import { readdirSync } from "node:fs";
import { join } from "node:path";
import { foldersOf } from "../policy/index.ts";

export interface AuditSettings {
  /** The log is the folder `log` in here. Default: `$XDG_STATE_HOME/omx-policy`, or the platform's usual place. */
  readonly state?: string;
  /** How many days are kept before today. Default: 30. */
  readonly retentionDays?: number;
  /** The size at which the next file is started. Default: 8 MiB. */
  readonly maxFileBytes?: number;
}

export const DAY_MS = 86_400_000;

const LOG_FILE = /^\d{4}-\d\d-\d\d\.\d+\.jsonl$/;
export const OUTCOME_FILE = /^\d{4}-\d\d-\d\d\.ran$/;

export const logFolder = ({ state }: AuditSettings = {}): string => join(state ?? foldersOf({}).state, "log");

/** The day in UTC, as file names start. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const dayOfFile = (name: string): string => name.slice(0, 10);

export const fileName = (day: string, part: number): string => `${day}.${String(part).padStart(3, "0")}.jsonl`;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** A log that was never written, or a file that retention has just removed, is simply empty. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

export const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

const partOf = (name: string): number => Number.parseInt(name.slice(11), 10);

/** The names of the log's files, oldest first. */
export const logFiles = (folder: string): string[] =>
  namesIn(folder)
    .filter((name) => LOG_FILE.test(name))
    .sort((a, b) => (dayOfFile(a) === dayOfFile(b) ? partOf(a) - partOf(b) : a < b ? -1 : 1));
