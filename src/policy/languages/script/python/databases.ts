import { dropPrefix, prefixOf, type SqlClient } from "../../../catalogue/core/index.ts";
import { changesDatabase, connection, executes, sqliteFile, sqlServer } from "../databases.ts";
import { DATA, type Datum, library, literalOf, optionsOf, plain } from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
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
    (/^drop(?:_all)?$/.test(lastName) && everything.some(isServer))
  )
    changesDatabase(lastName, call);
}

/** What SQLAlchemy's `delete` and `update` build. It changes nothing until it is executed. */
const BUILT_CHANGE = "sqlalchemy.change";
const TABLE = "sqlalchemy.table";

const isBuiltChange = (datum: Datum): boolean =>
  optionsOf(datum).some((option) => option.kind === "library" && option.name === BUILT_CHANGE);

const buildsChange: Handler = ({ findings }) => {
  findings.unproven();
  return library(BUILT_CHANGE);
};

/** A server's connection, which stands for SQLAlchemy's sessions and queries too. */
function server(kind: string, dialect: SqlClient): Handlers {
  return {
    ...connection(kind, sqlServer(dialect)),
    ...within(kind, {
      "execute exec scalar scalars stream"(site) {
        if (isBuiltChange(site.arg(0))) changesDatabase("a delete or update", site.call);
        return executes(kind, sqlServer(dialect))(site);
      },
      "filter filter_by where execution_options raw_connection": ({ self }) => library(kind, self),
      "delete delete_all update bulk_update_mappings": ({ lastName, call }) => changesDatabase(lastName, call),
    }),
  };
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
  ...server(POSTGRES_SERVER, "postgres-dialect"),
  ...server(MYSQL_SERVER, "mysql-dialect"),
  "sqlalchemy.delete sqlalchemy.update sqlmodel.delete sqlmodel.update": buildsChange,
  "sqlalchemy.Table"({ findings }) {
    findings.unproven();
    return library(TABLE);
  },
  ...within(TABLE, { "delete update": buildsChange }),
  ...within(BUILT_CHANGE, { "where filter filter_by values returning execution_options": buildsChange }),
});
