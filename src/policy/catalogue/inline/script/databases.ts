import { type Text, textOf } from "../../core/index.ts";
import { type Datum, library, optionsOf, valuesOf } from "./datum.ts";
import { type Handlers, within } from "./dialect.ts";
import type { Site } from "./site.ts";

/** The statement with `1` for each part that is not known, which is nearly always a value or a table name. */
function sampleStatements(statement: Datum): string[] {
  return optionsOf(statement).flatMap((option) => {
    if (option.kind !== "plain" || (option.value.kind !== "known" && !option.parts)) return [];
    return [(option.parts ?? [option.value]).map((part) => textOf(part) ?? "1").join("")];
  });
}

/** Judges SQL as the database's own command-line client would be judged. */
export function runStatement(site: Site, client: readonly Text[]): void {
  site.trust(0);
  if (valuesOf(site.arg(0)).some(({ kind }) => kind !== "known")) site.findings.unproven();
  for (const statement of sampleStatements(site.arg(0))) site.call.run([...client, statement], { detached: true });
}

/** A connection, under the name `kind`, whose cursors are the connection itself. */
export function connection(kind: string, client: (site: Site) => readonly Text[]): Handlers {
  return within(kind, {
    "execute executemany executescript exec query prepare"(site) {
      runStatement(site, client(site));
      return library(kind, site.self);
    },
    "cursor connect begin": ({ self }) => library(kind, self),
    "fetchone fetchall fetchmany all get commit rollback close end": () => {},
  });
}
