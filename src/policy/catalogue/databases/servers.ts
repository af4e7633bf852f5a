import {
  type Call,
  edit,
  type Family,
  flag,
  loose,
  type Program,
  read,
  type SqlClient,
  shellLine,
  splitAt,
  strict,
  text,
  textOf,
  withValue,
  write,
  writeTree,
} from "../core/index.ts";
import { onServer, sqlFiles } from "../remote/index.ts";
import { type Connection, databaseClient } from "./connection.ts";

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
  client: SqlClient,
  { server = { options: "-h --host=" }, inert, code, file = "", options }: ClientOptions,
): Program {
  const nameOf = (key: string) => key.split(/[ =]/)[0] ?? "";
  return databaseClient(server, {
    inert,
    help: "-V -?",
    options: { ...withValue(code, text), ...(file && withValue(file, text)), ...options },
    refine(args, call: Call) {
      const given = [...args.values(nameOf(code)), ...sqlFiles(args.values(nameOf(file)))];
      onServer(client, args.has(nameOf(code), nameOf(file)) ? given : [call.stdin], call);
    },
  });
}

const MYSQL_CONNECTION = `-P= --port= -u= --user= -p=? --password=? -S= --socket= -D= --database= --protocol=
  --defaults-file= --defaults-extra-file= --login-path= --default-character-set= --connect-timeout= --ssl-mode=`;

const clickhouseClient = (): Program =>
  sqlClient("clickhouse", {
    inert: "--port= -u= --user= -d= --database= -f= --format= -C= --config-file=",
    code: "-q --query=",
    file: "--queries-file=",
  });

export const sqlServers: Family = {
  "mysql mariadb mycli": () =>
    sqlClient("mysql", {
      server: MYSQL_SERVER,
      inert: MYSQL_CONNECTION,
      code: "-e --execute=",
      options: {
        "--tee=": edit,
        "--pager=?": shellLine,
        "--init-command --delimiter=": (code, call) => onServer("mysql", [code], call),
      },
    }),
  "mysqldump mariadb-dump mysqlpump": () =>
    databaseClient(MYSQL_SERVER, {
      inert: `${MYSQL_CONNECTION} -w= --where=`,
      options: {
        "-r --result-file --log-error=": write,
        "-T --tab=": writeTree,
        "--delete-master-logs --delete-source-logs": (call) => call.act("change-remote"),
      },
      always: "fetch",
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
  "mysqlshow mariadb-show": () => databaseClient(MYSQL_SERVER, { always: "fetch" }),
  "mysqlimport mariadb-import mysql_upgrade mariadb-upgrade mysql_secure_installation": () =>
    databaseClient(MYSQL_SERVER, { always: "change-remote" }),
  "mysqld mariadbd mysqld_safe mysql_install_db mariadb-install-db": () =>
    loose({
      help: "-V",
      options: { "-h --datadir=": writeTree },
      refine: (args, call) => call.act(args.has("--datadir") ? "run" : "change-machine"),
    }),
  "clickhouse-client": () =>
    strict(
      "-m -n -t --multiline --multiquery --time --secure --password=? --echo --progress=? --param_*",
      clickhouseClient(),
    ),
  clickhouse: () =>
    strict(
      `-m -n -t --multiline --multiquery --time --secure --password=? --echo --progress=? --param_* --structure=
        --input-format= --output-format=`,
      {
        commands: { "client|local": clickhouseClient(), server: "run" },
        otherSubcommand: "change-machine",
      },
    ),
  sqlcmd: () =>
    strict(
      "-b -C -E -e -G -I -N=? -W -X -k=? -r=?",
      sqlClient("sqlcmd", {
        server: { options: "-S=", variable: "SQLCMDSERVER" },
        inert: "-U= -P= -d= -H= -l= -t= -h= -s= -w= -v= -y= -Y= -m= -V=",
        code: "-Q -q --query=",
        file: "-i --input-file=",
        options: { "-o --output-file=": write },
      }),
    ),
  cqlsh: () =>
    strict(
      "--ssl --debug --no-color --cqlversion= --connect-timeout= --request-timeout=",
      sqlClient("cqlsh", {
        server: { options: "--host=", variable: "CQLSH_HOST", operand: () => true },
        inert: "-u= --username= -p= --password= -k= --keyspace=",
        code: "-e --execute=",
        file: "-f --file=",
      }),
    ),
  cockroach: () =>
    strict("--background --listen-addr= --http-addr= --join= --all --echo-sql --no-example-database", {
      inert: "--host= --port= --url= --certs-dir= --insecure --no-color",
      commands: {
        sql: sqlClient("psql", {
          inert: "-d= --database= -u= --user= --format=",
          code: "-e --execute=",
          file: "-f --file=",
        }),
        "node status|ls": "fetch",
        "start|start-single-node|demo": "run",
      },
      otherSubcommand: "change-remote",
    }),
  "trino presto": () =>
    strict(
      "--password --insecure --debug --source= --client-tags= --timezone=",
      sqlClient("standard-dialect", {
        server: { options: "--server=" },
        inert: "--catalog= --schema= --user= --output-format=",
        code: "--execute=",
        file: "-f --file=",
      }),
    ),
  snowsql: () =>
    strict(
      "-D= --variable= --rolename= --schemaname= --authenticator=",
      sqlClient("snowsql", {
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
    ),
  "sqlplus isql": () => loose({ help: "-V -v -H", always: "change-remote" }),
  "mysqlbinlog mariadb-binlog": () =>
    databaseClient(MYSQL_SERVER, {
      inert: `${MYSQL_CONNECTION} -D -d= --start-datetime= --stop-datetime= --start-position= --stop-position=`,
      options: { "-r --result-file=": write, "--raw": (call) => writeTree(call.cwd, call) },
      operands: [read],
    }),
};
