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
import { batchesOf } from "../lines.ts";
import { findInputs } from "../replay/index.ts";
import { DAY_MS } from "./timeline.ts";

/** Files that were joined without a newline between them have several entries on a line. Looking is cheaper than splitting. */
const entriesOn = (text: string): (AuditEntry | string)[] =>
  text.includes('{"v":', 1) ? text.split(/(?=\{"v":\d)/).map((one) => parseEntry(one.trim())) : [parseEntry(text)];

async function readFile(file: string, { onDamage }: ReadOptions, take: (entry: AuditEntry) => void): Promise<void> {
  let [isLog, first]: [boolean, DamagedLine?] = [false];
  for await (const batch of batchesOf(file))
    for (const found of batch)
      for (const entry of "text" in found ? entriesOn(found.text) : [found.problem]) {
        if (typeof entry === "string") {
          const damage = { file, line: found.line, cause: entry };
          first ??= damage;
          onDamage?.(damage);
        } else {
          isLog = true;
          take(entry);
        }
      }
  if (isLog) return;
  if (first) throw new Error(`${file} holds no log entry. Line ${first.line}: ${first.cause}.`);
  process.stderr.write(`warning: ${printable(file)} is empty\n`);
}

/** Gives `take` the matching entries of log files and folders from any machines, repeats included. */
export async function readGathered(
  paths: readonly string[],
  options: ReadOptions,
  take: (entry: AuditEntry) => void,
): Promise<void> {
  const byFolder = new Map<string, ReturnType<typeof withOutcomesIn>>();
  for (const { file } of findInputs(paths)) {
    // `log/*` names these too. They are read with the entries beside them.
    if (OUTCOME_FILE.test(basename(file))) continue;
    const withOutcome = byFolder.get(dirname(file)) ?? withOutcomesIn(dirname(file));
    byFolder.set(dirname(file), withOutcome);
    await readFile(file, options, (entry) => {
      if (matchesFilter(entry, options)) take(withOutcome(entry));
    });
  }
}

/** Knows an entry again, wherever it was copied to. Ids alone collide among millions. */
export class Repeats {
  /** A set holds only so many. */
  private readonly byDay = new Map<number, Set<string>>();

  /** A tool that ships logs may spell the time another way. */
  has({ id, time }: AuditEntry): boolean {
    const at = Date.parse(time);
    const day = Math.floor(at / DAY_MS);
    const seen = this.byDay.get(day) ?? new Set();
    this.byDay.set(day, seen);
    // Joining gives a flat string, which takes less memory than a template's.
    return seen.size === seen.add([id, at % DAY_MS].join(" ")).size;
  }
}
