import {
  type Client,
  commandWords,
  copyChanges,
  copyDirection,
  keyword,
  onServer,
  POSTGRES,
  type Session,
  scanSql,
  splitCommand,
} from "../../languages/sql/index.ts";
import {
  type Call,
  does,
  edit,
  type Family,
  flag,
  load,
  only,
  type Program,
  text,
  textOf,
  UNKNOWN,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { loose } from "../remote/index.ts";
import { type Connection, databaseClient } from "./connection.ts";

/** These take the rest of the line. Any other command ends at the next backslash outside quotes. */
const COMMAND =
  /\\(?:!|copy\b|(?:o|out|g|gx|w|write)[ \t]+\|)[^\n]*|\\\\|\\(?:'(?:[^'\\\n]|\\.)*'?|`[^`\n]*`?|[^\\\n'`])*/iy;

const HARMLESS =
  /^\\(?:\\|d[a-zA-Z+]*|[lz][x+]*|list\+?|s[fv]\+?|[acCfhHpqrtTx?]|connect|conninfo|echo|qecho|warn|timing|pset|unset|encoding|help|quit|print|reset|gset|gdesc|watch|crosstabview|errverbose|if|elif|else|endif|copyright|lo_list\+?|restrict|unrestrict|bind)$/;

/** A variable's text is pasted into statements, where it can end one and start another. */
const mayInject = (value: string | undefined): boolean =>
  value === undefined || /[;\\(]|\b(?:into|delete|update|insert|analy[sz]e)\b/i.test(value);

function copy(rest: string, session: Session): void {
  const [piece] = scanSql(`copy ${rest}`, POSTGRES);
  const tokens = piece?.kind === "statement" ? piece.tokens : [];
  const direction = copyDirection(tokens);
  const outward = keyword(tokens[direction]) === "to";
  if (copyChanges(tokens)) session.changes = true;
  const target = tokens[direction + 1];
  if (keyword(target) === "program") session.output(`|${tokens[direction + 2]?.text ?? ""}`);
  else if (target && !/^p?std(?:in|out)$/.test(keyword(target))) {
    const bare = [...rest.matchAll(/\b(?:to|from)\s+([^\s;]+)/gi)].at(-1)?.[1];
    const name = target.kind === "string" ? target.text : bare;
    const path = name === undefined ? UNKNOWN : session.path(name);
    if (outward) session.call.write(path);
    else session.call.read(path, { use: "send" });
  }
}

function metaCommand(line: string, session: Session): void {
  const [name, rest] = splitCommand(line);
  const [first = "", second = ""] = commandWords(rest);
  if (name === "\\!") session.shell(rest);
  else if (name.toLowerCase() === "\\copy") copy(rest, session);
  else {
    for (const [, code = ""] of rest.matchAll(/`([^`]*)`/g)) session.shell(code);
    if (/^\\(?:o|out|g|gx|w|write|s)$/.test(name)) {
      const target = rest.replace(/^\([^)]*\)\s*/, "");
      if (/^:|`/.test(target)) session.call.write(UNKNOWN);
      else session.output(target.startsWith("|") ? target : (commandWords(target)[0] ?? ""));
    } else if (/^\\(?:i|ir|include|include_relative)$/.test(name)) session.include(session.path(first));
    else if (name === "\\cd") session.call = session.call.at(first === "" ? session.call.home() : session.path(first));
    else if (name === "\\lo_export") session.output(second);
    else if (name === "\\set") session.changes ||= mayInject(rest) || rest.includes("`");
    else if (!HARMLESS.test(name.replace(/;$/, ""))) session.changes = true;
  }
}

export const PSQL: Client = { syntax: { ...POSTGRES, command: COMMAND }, command: metaCommand };

// A word known only at run time is most often a whole connection string.
const SERVER: Connection = { options: "-h --host=", variable: "PGHOST", operand: ({ kind }) => kind === "unknown" };
const CONNECTION = "-p= --port= -U= --username= --user= -d= --dbname= -w --no-password -W --password";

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
    refine: (args, call) =>
      onServer(PSQL, call, (session) => {
        for (const code of args.values("-c")) session.run(code);
        for (const file of args.values("-f")) session.include(file);
        if (!args.has("-c", "-f", "-l")) session.run(call.stdin);
        if (args.values("-v").some((value) => mayInject(textOf(value)))) session.changes = true;
      }),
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
  "psql pgcli": psql,
  "pg_dump pg_dumpall": () =>
    databaseClient(SERVER, {
      inert: `${CONNECTION} -F= --format= -t= --table= -T= -n= --schema= -N= -j= -Z= -E=`,
      options: { "-f --file=": write },
      always: does("fetch"),
    }),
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
    databaseClient(SERVER, { inert: CONNECTION, options: { "-D --pgdata=": writeTree }, always: does("fetch") }),
  pg_isready: () => databaseClient(SERVER, { inert: CONNECTION, always: does("fetch") }),
  "pg_config pg_lsclusters pg_controldata": () => only(),
  "createdb dropdb createuser dropuser vacuumdb reindexdb clusterdb pgbench pgloader pg_repack": () =>
    databaseClient(SERVER, { help: "-V -?", always: does("change-remote") }),
  "postgres pg_ctl initdb": server,
  "pg_ctlcluster pg_createcluster pg_dropcluster pg_upgradecluster pg_upgrade pg_resetwal": () =>
    only("change-machine"),
};
