import { GOOGLE_SQL, MYSQL_SQL, POSTGRES, SQLITE, STANDARD_SQL } from "../../../parser/sql/dialects.ts";
import { scanSql } from "../../../parser/sql/scan.ts";
import type { Call, Code, SqlClient, SqlSetting } from "../../catalogue/core/index.ts";
import { Databases } from "./embedded.ts";
import { PSQL } from "./psql.ts";
import { CLICKHOUSE, CQL, MYSQL, SNOWSQL, SQLCMD } from "./servers.ts";
import { type Client, Session } from "./session.ts";
import { statementChanges } from "./statement.ts";

const CLIENTS: Readonly<Record<SqlClient, () => Client>> = {
  psql: () => PSQL,
  mysql: () => MYSQL,
  clickhouse: () => CLICKHOUSE,
  sqlcmd: () => SQLCMD,
  cqlsh: () => CQL,
  snowsql: () => SNOWSQL,
  sqlite3: () => new Databases(SQLITE),
  duckdb: () => new Databases(POSTGRES),
  "postgres-dialect": () => ({ syntax: POSTGRES }),
  "mysql-dialect": () => ({ syntax: MYSQL_SQL }),
  "sqlite-dialect": () => ({ syntax: SQLITE }),
  "google-dialect": () => ({ syntax: GOOGLE_SQL }),
  "standard-dialect": () => ({ syntax: STANDARD_SQL }),
};

export function runSql(call: Call, scripts: readonly Code[], setting: SqlSetting): boolean {
  const client = CLIENTS[setting.client]();
  const session = new Session(client, call);
  if (setting.database) client.open?.(setting.database, setting.readOnly ?? false, call);
  for (const script of scripts) session.run(script);
  client.close?.(session);
  return session.changes;
}

/** Whether SQL for a server that we do not know may change it. Dialects disagree on where a string ends. */
export const changesAnywhere = (text: string): boolean =>
  [POSTGRES, MYSQL_SQL].some((syntax) =>
    [...scanSql(text, syntax)].some((piece) => piece.kind !== "command" && statementChanges(piece.tokens)),
  );
