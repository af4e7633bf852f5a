import { type Call, known, type SqlClient, textOf, UNKNOWN } from "../../catalogue/core/index.ts";
import { type Datum, library, optionsOf, valuesOf } from "./datum.ts";
import { type Handler, type Handlers, within } from "./dialect.ts";
import type { Site } from "./site.ts";

/** The statement with `1` for each part that is not known, which is nearly always a value or a table name. */
export function sampleStatements(statement: Datum): string[] {
  return optionsOf(statement).flatMap((option) => {
    if (option.kind !== "plain" || (option.value.kind !== "known" && !option.parts)) return [];
    return [(option.parts ?? [option.value]).map((part) => textOf(part) ?? "1").join("")];
  });
}

/** Reports what a statement does, given the site that runs it. */
type Database = (statement: string, site: Site) => void;

/** The file is what the connection was opened on. */
export const sqliteFile: Database = (statement, { self, call }) =>
  call.run(["sqlite3", valuesOf(self)[0] ?? UNKNOWN, statement], { detached: true });

export const sqlServer =
  (client: SqlClient): Database =>
  (statement, { call }) => {
    const changes = call.interpret("sql", [known(statement)], { client });
    call.act(changes ? "change-remote" : "fetch", "SQL sent to a database server");
  };

export const changesDatabase = (operation: string, call: Call): void =>
  call.act("change-remote", `${operation} on a database`);

export const executes =
  (kind: string, database: Database): Handler =>
  (site) => {
    site.trust(0);
    if (valuesOf(site.arg(0)).some(({ kind }) => kind !== "known")) site.findings.unproven();
    for (const statement of sampleStatements(site.arg(0))) database(statement, site);
    return library(kind, site.self);
  };

/** A connection, under the name `kind`, whose cursors are the connection itself. */
export function connection(kind: string, database: Database): Handlers {
  return within(kind, {
    "execute executemany executescript exec exec_driver_sql query prepare": executes(kind, database),
    "cursor connect begin": ({ self }) => library(kind, self),
    "fetchone fetchall fetchmany all get commit rollback close end": () => {},
  });
}
