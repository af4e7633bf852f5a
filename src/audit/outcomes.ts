import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { AuditEntry } from "./entry.ts";
import { noteFailure } from "./failures.ts";
import { type AuditSettings, dayOf, logFolder, namesIn, OUTCOME_FILE, unlessMissing } from "./files.ts";

/**
 * Notes whether the call of a logged ask ran. Entries are never changed and each line of their files is an entry, so
 * this goes in a file beside them. It never throws.
 */
export function appendOutcome(id: string, ran: boolean, settings: AuditSettings = {}): void {
  try {
    const file = join(logFolder(settings), `${dayOf(Date.now())}.ran`);
    appendFileSync(file, `${JSON.stringify({ id, ran })}\n`, { mode: 0o600 });
  } catch (error) {
    noteFailure(error, settings);
  }
}

function outcomesIn(folder: string): Map<string, boolean> {
  const texts = namesIn(folder)
    .filter((name) => OUTCOME_FILE.test(name))
    .map((name) => unlessMissing(() => readFileSync(join(folder, name), "utf8")));
  const found = texts.join("\n").matchAll(/\{"id":("[^\n]*?"),"ran":(true|false)\}/g);
  return new Map(Array.from(found, ([, id = "", ran]) => [id, ran === "true"]));
}

/** Returns a function that gives an ask from a folder's log its `ran`, where that is known. */
export function withOutcomesIn(folder: string): (entry: AuditEntry) => AuditEntry {
  let outcomes: Map<string, boolean> | undefined;
  return (entry) => {
    if (entry.verdict !== "ask") return entry;
    outcomes ??= outcomesIn(folder);
    const ran = outcomes.get(JSON.stringify(entry.id));
    return ran === undefined ? entry : { ...entry, ran };
  };
}
