import {
  codeFile,
  edit,
  type Family,
  flag,
  loose,
  type Program,
  read,
  type SqlClient,
  text,
  textOf,
  textStream,
  type Value,
  write,
} from "../core/index.ts";
import { sqlFiles } from "../remote/index.ts";

const isDump = (statement: Value): boolean => /^\.(?:dump|recover|schema)\b[^\n]*$/.test(textOf(statement) ?? "");
/** Stands for the SQL of a dump, which fills a database and holds no dot commands. */
const DUMP = textStream("CREATE TABLE dumped(value);\n");

const shell = (client: SqlClient): Program =>
  loose({
    singleDash: true,
    help: "-version -help",
    inert: "-separator= -newline= -nullvalue= -vfs= -mmap= -maxsize= -nonce= -lookaside== -pagecache==",
    options: {
      "-cmd=": text,
      "-c -s=": text,
      "-init=": text,
      "-f=": text,
      "-readonly": flag,
      "-A*": (_, call) => call.act("unreadable", "an archive command of sqlite3 may write any file"),
    },
    refine(args, call) {
      const [database, ...statements] = args.operands;
      const files = sqlFiles([...args.values("-init"), ...args.values("-f")]);
      const typed = statements.length === 0 && !args.has("-c", "-f") ? [call.stdin] : [];
      const scripts = [...files, ...args.values("-cmd"), ...args.values("-c"), ...statements, ...typed];
      call.interpret("sql", scripts, { client, database, readOnly: args.has("-readonly") });
      if (
        args.given.every(({ names }) => names.includes("-readonly")) &&
        statements.length > 0 &&
        statements.every(isDump)
      )
        call.print(DUMP);
    },
  });

function sqliteUtils(): Program {
  const inert = "--fmt= -c= --column= -p== --param== --where= --order= -o= --limit= --offset= --pk= -t --table";
  const options = { "--load-extension=": codeFile, "--functions --convert=": "run" } as const;
  const query = loose({
    inert,
    options,
    refine: ({ operands }, call) => call.run(["sqlite3", ...operands.slice(0, 2)]),
  });
  // Here `-c` means CSV, and takes no value.
  const importing = loose({ inert: `${inert} -c`, options, operands: [edit, text, read] });
  return {
    commands: {
      "tables|views|schema|rows|indexes|triggers|dump|search": loose({ inert, options, operands: [read, text] }),
      query,
      "insert|upsert": importing,
      "create-*|drop-*|add-*|enable-*|disable-*|rename-table|transform|vacuum|optimize|analyze|extract|duplicate":
        loose({ inert, options, operands: [edit, text] }),
      "install|uninstall|memory|convert|bulk|insert-files|analyze-tables|plugins|rebuild-fts|populate-fts|reset-counts|index-foreign-keys":
        "unknown-program",
    },
    otherSubcommand: query,
  };
}

export const embeddedDatabases: Family = {
  "sqlite3 sqlite sqlcipher": () => shell("sqlite3"),
  duckdb: () => shell("duckdb"),
  "sqldiff sqlite3_analyzer": () => loose({ inert: "--table=", options: { "--changeset=": write }, operands: [read] }),
  "sqlite-utils": sqliteUtils,
};
