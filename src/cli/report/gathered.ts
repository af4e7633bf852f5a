import { basename, dirname } from "node:path";
import {
  type AuditEntry,
  type DamagedLine,
  matchesFilter,
  OUTCOME_FILE,
  parseEntry,
  type ReadOptions,
  withOutcomesIn,
} from "../../audit/index.ts";
import { printable } from "../../policy/index.ts";
import { linesOf } from "../lines.ts";
import { findInputs } from "../replay/index.ts";

/** Files that were joined without a newline between them have several entries on a line. */
const BEFORE_ENTRY = /(?=\{"v":\d)/;

async function* entriesIn(file: string, { onDamage }: ReadOptions): AsyncGenerator<AuditEntry> {
  let [isLog, first]: [boolean, DamagedLine?] = [false];
  for await (const found of linesOf(file)) {
    const parsed =
      "text" in found ? found.text.split(BEFORE_ENTRY).map((text) => parseEntry(text.trim())) : [found.problem];
    for (const entry of parsed) {
      if (typeof entry === "string") {
        const damage = { file, line: found.line, cause: entry };
        first ??= damage;
        onDamage?.(damage);
      } else {
        isLog = true;
        yield entry;
      }
    }
  }
  if (isLog) return;
  if (first) throw new Error(`${file} holds no log entry. Line ${first.line}: ${first.cause}.`);
  process.stderr.write(`warning: ${printable(file)} is empty\n`);
}

/** The matching entries of log files and folders from any machines, repeats included. */
export async function* gatheredEntries(paths: readonly string[], options: ReadOptions): AsyncGenerator<AuditEntry> {
  const byFolder = new Map<string, ReturnType<typeof withOutcomesIn>>();
  for (const { file } of findInputs(paths)) {
    // `log/*` names these too. They are read with the entries beside them.
    if (OUTCOME_FILE.test(basename(file))) continue;
    const withOutcome = byFolder.get(dirname(file)) ?? withOutcomesIn(dirname(file));
    byFolder.set(dirname(file), withOutcome);
    for await (const entry of entriesIn(file, options)) if (matchesFilter(entry, options)) yield withOutcome(entry);
  }
}

/** Knows an entry again, wherever it was copied to. Ids alone collide among millions. */
export class Repeats {
  /** A set holds only so many. */
  private readonly byDay = new Map<string, Set<string>>();

  has({ id, time }: AuditEntry): boolean {
    const day = time.slice(0, 10);
    const seen = this.byDay.get(day) ?? new Set();
    this.byDay.set(day, seen);
    return seen.size === seen.add([id, time.slice(10)].join("")).size;
  }
}
