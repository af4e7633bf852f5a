import { dropPrefix, prefixOf } from "../../../catalogue/core/index.ts";
import { changesDatabase, connection, sqliteFile, sqlServer } from "../databases.ts";
import { DATA, type Datum, library, literalOf, optionsOf, plain } from "../datum.ts";
import type { Handler, Handlers } from "../dialect.ts";
import type { Site } from "../site.ts";

const [SQLITE, POSTGRES_SERVER, MYSQL_SERVER] = ["sqlite3.connection", "postgres.connection", "mysql.connection"];

const connectsTo =
  (kind: string): Handler =>
  (site) => {
    const url = site.values(0, "dsn", "url").filter((address) => prefixOf(address).includes("://"));
    for (const address of site.keywords.has("host") ? site.values(-1, "host") : url) site.call.contact(address);
    site.findings.unproven();
    return library(kind);
  };

/** An engine whose URL is not known is taken for a server's. */
const makesEngine: Handler = (site) => {
  const [url = DATA.value] = site.values(0, "url");
  const [scheme = "", dialect] = /^(\w+)(?:\+\w+)?:\/\/\/?/.exec(prefixOf(url)) ?? [];
  site.findings.unproven();
  if (dialect === "sqlite" || dialect === "duckdb") return library(SQLITE, plain(dropPrefix(url, scheme.length)));
  return connectsTo(/^(?:mysql|mariadb)$/.test(dialect ?? "") ? MYSQL_SERVER : POSTGRES_SERVER)(site);
};

const isServer = (datum: Datum): boolean =>
  optionsOf(datum).some((option) => option.kind === "library" && [POSTGRES_SERVER, MYSQL_SERVER].includes(option.name));

const MONGO_CHANGE = /^(?:drop_(?:database|collection)|(?:delete|update|insert|replace)_(?:one|many)|bulk_write)$/;

/** A call on a model or collection, which is reached through names that the project chooses. */
export function guessDatabaseChange({ lastName, everything, findings, call }: Site): void {
  const { modules, setting } = findings;
  const usesMongo = (modules.has("pymongo") || modules.has("motor")) && !modules.has("mongomock");
  // A data frame's `drop` and a cache's `delete` take arguments.
  const bare = everything.length === 0 ? lastName : undefined;
  if (
    (usesMongo && (MONGO_CHANGE.test(lastName) || bare === "drop")) ||
    (setting.hasDatabase && bare === "delete") ||
    (lastName === "drop_all" && everything.some(isServer))
  )
    changesDatabase(lastName, call);
}

export const databaseFunctions = (): Handlers => ({
  "sqlite3.connect"(site) {
    const file = site.arg(0, "database");
    const name = literalOf(file);
    // Connecting creates a file that is not there.
    if (name !== ":memory:" && (name === undefined || !site.call.exists(name))) site.findings.unproven();
    return library(SQLITE, name?.startsWith("file:") ? plain(name.slice(5).split("?")[0] ?? "") : file);
  },
  "sqlalchemy.create_engine sqlalchemy.ext.asyncio.create_async_engine sqlmodel.create_engine": makesEngine,
  "sqlalchemy.text sqlalchemy.sql.text sqlalchemy.orm.Session sqlalchemy.orm.sessionmaker sqlmodel.Session"(site) {
    const given = site.arg(0, "text", "bind");
    site.findings.unproven();
    return given;
  },
  // Outside the console, a script mostly sets up a database of its own in memory.
  "django.db.connection.cursor"({ findings }) {
    findings.unproven();
    return findings.setting.hasDatabase ? library(POSTGRES_SERVER) : DATA;
  },
  // What `sessionmaker` gives is called to make a session.
  [`${SQLITE} ${POSTGRES_SERVER} ${MYSQL_SERVER}`]: ({ name, self }) => library(name, self),
  ...connection(SQLITE, sqliteFile),
  ...connection(POSTGRES_SERVER, sqlServer("postgres-dialect")),
  ...connection(MYSQL_SERVER, sqlServer("mysql-dialect")),
});
