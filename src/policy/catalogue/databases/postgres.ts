import { mayInject } from "../../../parser/sql/commands.ts";
import {
  type Call,
  edit,
  type Family,
  flag,
  isOneOf,
  load,
  loose,
  only,
  type Program,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { onServer, sqlFiles } from "../remote/index.ts";
import { isTestName } from "../toolchain/index.ts";
import { type Connection, databaseClient } from "./connection.ts";

// A word known only at run time is most often a whole connection string.
const SERVER: Connection = { options: "-h --host=", variable: "PGHOST", operand: ({ kind }) => kind === "unknown" };
const CONNECTION = "-p= --port= -U= --username= --user= -d= --dbname= -w --no-password -W --password";

const dumps = (inert: string): Program =>
  databaseClient(SERVER, { inert: `${CONNECTION} -E= ${inert}`, options: { "-f --file=": write }, always: "fetch" });

const psql = (): Program =>
  databaseClient(SERVER, {
    inert: `${CONNECTION} -F= --field-separator= -R= --record-separator= -P= --pset= -T= --table-attr=`,
    help: "-V -?",
    options: {
      "-c --command=": text,
      "-f --file=": text,
      "-v --set --variable=": text,
      "-l --list": flag,
      "-o --output=": (value, call) =>
        textOf(value)?.startsWith("|") ? call.shell(textOf(value)?.slice(1) ?? "") : write(value, call),
      "-L --log-file=": edit,
    },
    refine(args, call) {
      const scripts = args.has("-c", "-f", "-l")
        ? [...args.values("-c"), ...sqlFiles(args.values("-f"))]
        : [call.stdin];
      const injects = args.values("-v").some((value) => mayInject(textOf(value)));
      onServer("psql", scripts, call, injects);
    },
  });

function dataDirectory(given: Value | undefined, call: Call): void {
  const directory = given ?? call.variable("PGDATA");
  if (directory) writeTree(directory, call);
  call.act(directory ? "run" : "change-machine");
}

const server = (): Program =>
  loose({
    inert:
      "-o= --options= -m= --mode= -t= --timeout= -c= -k= -h= -p= -U= --username= -E= --encoding= -A= --auth= --locale=",
    help: "-V",
    options: { "-D --pgdata=": text, "-l --log=": edit },
    refine(args, call) {
      const [operand] = args.operands;
      if (call.name === "pg_ctl" && textOf(operand) === "status") return;
      if (call.name === "pg_ctl" && !/^(?:start|init|initdb)$/.test(textOf(operand) ?? "")) call.act("change-machine");
      else dataDirectory(args.value("-D") ?? (call.name === "initdb" ? operand : undefined), call);
    },
  });

export const postgres: Family = {
  psql: psql,
  pgcli: () => ({ ...psql(), help: "-v" }),
  pg_dump: () => dumps("-F= --format= -t= --table= -T= -n= --schema= -N= -j= -Z="),
  pg_dumpall: () => dumps("-l= --database="),
  pg_restore: () =>
    databaseClient(
      { ...SERVER, operand: undefined },
      {
        inert: "-p= --port= -U= --username= -F= --format= -t= --table= -n= --schema= -j= --jobs= -L= --role=",
        options: { "-d --dbname=": text, "-f --file=": write, "-l --list": flag },
        operands: [load],
        refine(args, call) {
          if (!args.has("-l") && (args.has("-d") || !args.has("-f"))) call.act("change-remote");
        },
      },
    ),
  pg_basebackup: () =>
    databaseClient(SERVER, { inert: CONNECTION, options: { "-D --pgdata --waldir=": writeTree }, always: "fetch" }),
  pg_isready: () => databaseClient(SERVER, { inert: CONNECTION, always: "fetch" }),
  "pg_config pg_lsclusters pg_controldata": () => only(),
  "createdb dropdb": () =>
    databaseClient(SERVER, {
      help: "-V -?",
      inert: `${CONNECTION} -O= --owner= -T= --template= -E= --encoding=`,
      refine(args, call) {
        const host = args.value("--host") ?? call.variable("PGHOST") ?? call.variable("PGSERVICE") ?? "localhost";
        const isHere = isOneOf(host, "localhost 127.0.0.1 ::1") && args.operands.length === 1;
        call.act(isHere && isTestName(textOf(args.operands[0])) ? "run" : "change-remote");
      },
    }),
  "createuser dropuser vacuumdb reindexdb clusterdb pgbench pgloader pg_repack": () =>
    databaseClient(SERVER, { help: "-V -?", always: "change-remote" }),
  "postgres pg_ctl initdb": server,
  "pg_ctlcluster pg_createcluster pg_dropcluster pg_upgradecluster pg_upgrade pg_resetwal": () =>
    only("change-machine"),
};
