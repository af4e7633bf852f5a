import {
  batchChanges,
  type Client,
  commandWords,
  copyChanges,
  copyDirection,
  keyword,
  MYSQL_SQL,
  onServer,
  type Session,
  STANDARD_SQL,
  splitCommand,
  statementChanges,
  type Token,
} from "../../languages/sql/index.ts";
import {
  type Call,
  does,
  edit,
  type Family,
  flag,
  known,
  type Program,
  read,
  send,
  shellCode,
  splitAt,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { commands, loose } from "../remote/index.ts";
import { type Connection, databaseClient } from "./connection.ts";
import { PSQL } from "./postgres.ts";

function mysqlCommand(line: string, session: Session): void {
  const [name, rest] = splitCommand(line.replace(/;$/, ""));
  if (/^(?:\\!|system|\\P|pager)$/.test(name) || /^(?:system|pager)$/i.test(name)) session.shell(rest);
  else if (/^(?:\\\.|source)$/i.test(name)) session.include(session.path(rest));
  else if (name === "\\T" || /^tee$/i.test(name)) session.output(rest);
  // After a new delimiter, the statements are no longer split as they are read here.
  else if (!/^\\[gGqsWwtnpc]$/.test(name)) session.changes = true;
}

/** `LOAD DATA LOCAL INFILE` and `FROM INFILE` upload a file of the client. */
function uploadsFile(tokens: readonly Token[], session: Session): boolean {
  const file = tokens.find((_, index) => keyword(tokens[index - 1]) === "infile");
  if (file) send(known(file.text), session.call);
  return false;
}

const MYSQL: Client = {
  syntax: {
    ...MYSQL_SQL,
    command: /\\![^\n]*|\\[.TP][^\n;]*|\\./y,
    leadingCommand: /system\s[^\n]*|(?:source|tee|pager|delimiter)\s[^\n;]*/iy,
  },
  command: mysqlCommand,
  statement: uploadsFile,
};

const CLICKHOUSE: Client = {
  syntax: { backslashEscapes: true, dollarQuotes: true, nestedComments: true, lineComment: "# ", nameQuotes: "`" },
  statement(tokens, session) {
    const into = tokens.findIndex((_, index) => keyword(tokens[index + 1]) === "outfile");
    if (into < 0) return uploadsFile(tokens, session);
    session.call.write(tokens[into + 2]?.text ?? "");
    session.changes ||= statementChanges(tokens.slice(0, into));
    return true;
  },
};

const SQLCMD: Client = {
  syntax: {
    nestedComments: true,
    nameQuotes: "[",
    command: /(?:go\b(?=[ \t\d]{0,20}(?:[\r\n]|$))|:?!!|(?<!:):[a-z]+\s)[^\n]*/iy,
  },
  command(line, session) {
    const [name, rest] = splitCommand(line);
    const [file = ""] = commandWords(rest);
    if (name.endsWith("!!")) session.shell(rest);
    else if (/^:r$/i.test(name)) session.include(known(file));
    else if (/^:(?:out|error)$/i.test(name)) session.output(file);
    else if (!/^go$/i.test(name)) session.changes = true;
  },
  statement(tokens, session) {
    session.changes ||= batchChanges(tokens);
    return true;
  },
};

const CQL: Client = {
  syntax: { dollarQuotes: true, lineComment: "//" },
  statement(tokens, session) {
    const first = keyword(tokens[0]);
    const file = session.path(tokens[first === "copy" ? copyDirection(tokens) + 1 : 1]?.text ?? "");
    if (first === "source") session.include(file);
    else if (first !== "copy" && first !== "capture") return false;
    else if (first === "copy" && copyChanges(tokens)) session.changes = true;
    else if (!/^(?:stdout|off|)$/.test(textOf(file) ?? "?")) session.call.write(file);
    return true;
  },
};

const SNOWSQL: Client = {
  syntax: { backslashEscapes: true, dollarQuotes: true, lineComment: "//" },
  // Functions such as `SYSTEM$ABORT_SESSION` administer the account.
  statement(tokens, session) {
    session.changes ||= tokens.some((token) => keyword(token).startsWith("system$"));
    return false;
  },
};

const MYSQL_SERVER: Connection = { options: "-h --host=", variable: "MYSQL_HOST" };

interface ClientOptions {
  readonly server?: Connection;
  readonly inert: string;
  /** The spellings of the option that takes statements, and of the one that takes a file of them. */
  readonly code: string;
  readonly file?: string;
  readonly options?: Readonly<Record<string, typeof write>>;
}

function sqlClient(
  client: Client,
  { server = { options: "-h --host=" }, inert, code, file = "", options }: ClientOptions,
): Program {
  const nameOf = (key: string) => key.split(/[ =]/)[0] ?? "";
  return databaseClient(server, {
    inert,
    help: "-V -?",
    options: { [code]: text, ...(file ? { [file]: text } : {}), ...options },
    refine: (args, call: Call) =>
      onServer(client, call, (session) => {
        for (const statements of args.values(nameOf(code))) session.run(statements);
        for (const path of args.values(nameOf(file))) session.include(path);
        if (!args.has(nameOf(code), nameOf(file))) session.run(call.stdin);
      }),
  });
}

const MYSQL_CONNECTION = `-P= --port= -u= --user= -p=? --password=? -S= --socket= -D= --database= --protocol=
  --defaults-file= --defaults-extra-file= --login-path= --default-character-set= --connect-timeout= --ssl-mode=`;

const clickhouseClient = (): Program =>
  sqlClient(CLICKHOUSE, {
    inert: "--port= -u= --user= -d= --database= -f= --format= -C= --config-file=",
    code: "-q --query=",
    file: "--queries-file=",
  });

export const sqlServers: Family = {
  "mysql mariadb mycli": () =>
    sqlClient(MYSQL, {
      server: MYSQL_SERVER,
      inert: MYSQL_CONNECTION,
      code: "-e --execute=",
      options: {
        "--tee=": edit,
        "--pager=?": shellCode,
        "--init-command --delimiter=": (code, call) => onServer(MYSQL, call, (session) => session.run(code)),
      },
    }),
  "mysqldump mariadb-dump mysqlpump": () =>
    databaseClient(MYSQL_SERVER, {
      inert: `${MYSQL_CONNECTION} -w= --where=`,
      options: {
        "-r --result-file --log-error=": write,
        "-T --tab=": writeTree,
        "--delete-master-logs --delete-source-logs": (_, call) => call.act("change-remote"),
      },
      always: does("fetch"),
    }),
  "mysqladmin mariadb-admin": () =>
    databaseClient(MYSQL_SERVER, {
      inert: `${MYSQL_CONNECTION} -i= --sleep= -c= --count=`,
      refine({ operands }, call) {
        const looks = /^(?:ping|status|stat|version|processlist|proc|variables|extended-status)$/;
        call.act(operands.every((word) => looks.test(textOf(word) ?? "")) ? "fetch" : "change-remote");
      },
    }),
  "mysqlcheck mariadb-check": () =>
    databaseClient(MYSQL_SERVER, {
      inert: MYSQL_CONNECTION,
      options: { "-r --repair -o --optimize -a --analyze --auto-repair": flag },
      refine: (args, call) => call.act(args.has("-r") ? "change-remote" : "fetch"),
    }),
  "mysqlshow mariadb-show": () => databaseClient(MYSQL_SERVER, { always: does("fetch") }),
  "mysqlimport mariadb-import mysql_upgrade mariadb-upgrade mysql_secure_installation": () =>
    databaseClient(MYSQL_SERVER, { always: does("change-remote") }),
  "mysqld mariadbd mysqld_safe mysql_install_db mariadb-install-db": () =>
    loose({
      help: "-V",
      options: { "-h --datadir=": writeTree },
      refine: (args, call) => call.act(args.has("--datadir") ? "run" : "change-machine"),
    }),
  "clickhouse-client": clickhouseClient,
  clickhouse: () =>
    commands({ commands: { "client|local": clickhouseClient(), server: "run" }, otherwise: "change-machine" }),
  sqlcmd: () =>
    sqlClient(SQLCMD, {
      server: { options: "-S=", variable: "SQLCMDSERVER" },
      inert: "-U= -P= -d= -H= -l= -t= -h= -s= -w= -v= -y= -Y= -m= -V=",
      code: "-Q -q --query=",
      file: "-i --input-file=",
      options: { "-o --output-file=": write },
    }),
  cqlsh: () =>
    sqlClient(CQL, {
      server: { options: "--host=", variable: "CQLSH_HOST", operand: () => true },
      inert: "-u= --username= -p= --password= -k= --keyspace=",
      code: "-e --execute=",
      file: "-f --file=",
    }),
  cockroach: () =>
    commands({
      inert: "--host= --port= --url= --certs-dir= --insecure",
      commands: {
        sql: sqlClient(PSQL, {
          inert: "-d= --database= -u= --user= --format=",
          code: "-e --execute=",
          file: "-f --file=",
        }),
        "node status|ls": "fetch",
        "start|start-single-node|demo": "run",
      },
      otherwise: "change-remote",
    }),
  "trino presto": () =>
    sqlClient(
      { syntax: STANDARD_SQL },
      {
        server: { options: "--server=" },
        inert: "--catalog= --schema= --user= --output-format=",
        code: "--execute=",
        file: "-f --file=",
      },
    ),
  snowsql: () =>
    sqlClient(SNOWSQL, {
      inert: "-a= -u= -d= -s= -r= -w= -c= --connection= --accountname= --username= --dbname= --warehouse=",
      code: "-q --query=",
      file: "-f --filename=",
      options: {
        "-o --option=": (setting, call) => {
          const [name, file] = splitAt(setting, "=") ?? [];
          if (file && /^(?:output|log)_file$/.test(name ?? "")) edit(file, call);
        },
      },
    }),
  "sqlplus isql": () => loose({ help: "-V -v -H", always: does("change-remote") }),
  "mysqlbinlog mariadb-binlog": () =>
    databaseClient(MYSQL_SERVER, {
      inert: `${MYSQL_CONNECTION} -d= --start-datetime= --stop-datetime= --start-position= --stop-position=`,
      options: { "-r --result-file=": write, "--raw": (_, call) => writeTree(call.cwd, call) },
      operands: [read],
    }),
};
