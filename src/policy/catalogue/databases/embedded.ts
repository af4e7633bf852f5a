import {
  type Client,
  callsIn,
  commandWords,
  copyChanges,
  copyDirection,
  keyword,
  POSTGRES,
  Session,
  SQLITE,
  type Syntax,
  splitCommand,
  type Token,
} from "../../languages/sql/index.ts";
import {
  type Call,
  causes,
  codeFile,
  edit,
  type Family,
  flag,
  known,
  type Program,
  read,
  text,
  textOf,
  textStream,
  UNKNOWN,
  type Value,
  wordsOf,
} from "../core/index.ts";
import { commands, isUrl, loose } from "../remote/index.ts";

const HARMLESS_COMMANDS = `tables schema fullschema headers mode width separator nullvalue dump databases indexes indices dbinfo
  show stats timer timeout echo bail changes eqp explain expert print prompt help quit exit version lint recover sha3sum limit
  parameter maxrows maxwidth rows columns binary scanstats vfsinfo dbconfig crlf crnl dbtotxt intck`;

/** Three letters tell each of these from every command that writes or runs something. */
const isHarmless = (name: string): boolean =>
  name === ".q" || (name.length > 3 && wordsOf(HARMLESS_COMMANDS).some((full) => `.${full}`.startsWith(name)));

/** The database files that a client has open. Any change may be to any of them. */
class Databases implements Client {
  readonly syntax: Syntax;
  private readonly writable: Value[] = [];

  constructor(syntax: Syntax) {
    this.syntax = { ...syntax, leadingCommand: /[.#][^\n]*/y };
  }

  open(name: Value, readOnly: boolean, call: Call): void {
    const [, uriPath, query = ""] = /^file:(?:\/\/(?=\/))?([^?]*)(.*)$/s.exec(textOf(name) ?? "") ?? [];
    const path = uriPath === undefined ? name : known(uriPath);
    if (/^(?::memory:|$)/.test(textOf(path) ?? "?") || query.includes("mode=memory")) return;
    if (isServer(path)) call.act("fetch");
    else call.read(path);
    if (!readOnly && !/mode=ro\b|immutable=1/.test(query))
      this.writable.push(isServer(path) ? path : call.absolute(path));
  }

  close({ changes, call }: Session): void {
    for (const path of changes ? this.writable : []) {
      if (isServer(path)) call.act("change-remote");
      else call.write(path, { mode: "edit" });
    }
  }

  command(line: string, session: Session): void {
    const [name, rest] = splitCommand(line);
    const words = commandWords(rest).filter((word) => !word.startsWith("-"));
    const [first = "", last = ""] = [words[0], words.at(-1)];
    const piped = rest.startsWith("|") ? rest : first;
    if (name.startsWith("#") || isHarmless(name)) return;
    if (name === ".shell" || name === ".system" || name === ".sh") session.shell(commandWords(rest).join(" "));
    else if (/^\.(?:output|out|once|log|trace)$/.test(name)) {
      if (!/^(?:stdout|stderr|off|on)$/.test(first)) session.output(piped);
    } else if (/^\.(?:backup|save|clone)$/.test(name)) session.output(last);
    else if (name === ".read" && !piped.startsWith("|")) session.include(session.path(first));
    else if (name === ".load") session.call.runFile(first);
    else if (name === ".cd") session.call = session.call.at(first);
    else if (name === ".open") {
      this.open(session.path(last), rest.includes("-readonly"), session.call);
      session.changes ||= rest.includes("-new");
    } else if (name === ".import" || name === ".restore") {
      session.changes = true;
      const source = name === ".restore" ? last : (words.at(-2) ?? "");
      if (source.startsWith("|")) session.shell(source.slice(1));
      else session.call.read(session.path(source));
    } else {
      // The shell accepts any unambiguous start of a name, so this may be `.shell`.
      session.call.act("unreadable", `${session.call.name} has a dot command that is not known`);
    }
  }

  statement(tokens: readonly Token[], session: Session): boolean {
    const { call } = session;
    const first = keyword(tokens[0]);
    const literal = (index: number): Value => {
      const token = tokens[index];
      const isLiteral = (token?.kind === "string" || token?.kind === "name") && keyword(tokens[index + 1]) !== "|";
      return isLiteral ? session.path(token.text) : UNKNOWN;
    };
    for (const [name, argument] of callsIn(tokens)) {
      if (name === "writefile") call.write(literal(argument));
      else if (name === "load_extension") call.runFile(literal(argument));
      else if (name === "edit") call.act("unreadable", `${call.name} starts an editor`);
      else if (/^read_\w+$/.test(name))
        readData(literal(keyword(tokens[argument]) === "[" ? argument + 1 : argument), call);
    }
    for (const [index, token] of tokens.entries()) {
      if (
        token.kind === "string" &&
        /^(?:from|join)$/.test(keyword(tokens[index - 1])) &&
        keyword(tokens[index - 2]) !== "distinct"
      )
        readData(literal(index), call);
    }
    const into = tokens.findIndex((token) => keyword(token) === "into");
    if (first === "attach") {
      const at = tokens.findIndex(
        (token, index) => index > 0 && !/^(?:database|if|not|exists|or|replace)$/.test(keyword(token)),
      );
      this.open(
        literal(at),
        tokens.some((token) => keyword(token) === "read_only"),
        call,
      );
    } else if (first === "vacuum" && into > 0) call.write(literal(into + 1));
    else if (first === "export") writeData(literal(2), call);
    else if (first === "copy" && !copyChanges(tokens)) {
      const target = copyDirection(tokens) + 1;
      if (keyword(tokens[target]) !== "stdout") writeData(literal(target), call);
    } else if (first === "install") call.act("install");
    else if (first !== "load") return false;
    else if (/[./]/.test(tokens[1]?.text ?? "")) call.runFile(literal(1));
    return true;
  }
}

const isServer = (path: Value): boolean =>
  isUrl(path) || /^(?:md|motherduck|postgres|mysql):|\b(?:dbname|host)=/.test(textOf(path) ?? "");

function readData(path: Value, call: Call): void {
  if (isUrl(path)) call.request(path);
  else call.read(path);
}

function writeData(path: Value, call: Call): void {
  if (isUrl(path)) call.act("change-remote");
  else call.write(path);
}

const isDump = (statement: Value): boolean => /^\.(?:dump|recover|schema)\b[^\n]*$/.test(textOf(statement) ?? "");
/** Stands for the SQL of a dump, which fills a database and holds no dot commands. */
const DUMP = textStream("CREATE TABLE dumped(value);\n");

const shell = (syntax: Syntax): Program =>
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
      const databases = new Databases(syntax);
      const session = new Session(databases, call);
      const [file, ...statements] = args.operands;
      if (file) databases.open(file, args.has("-readonly"), call);
      for (const script of [...args.values("-init"), ...args.values("-f")]) session.include(script);
      for (const code of [...args.values("-cmd"), ...args.values("-c"), ...statements]) session.run(code);
      if (statements.length === 0 && !args.has("-c", "-f")) session.run(call.stdin);
      databases.close(session);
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
  const options = { "--load-extension=": codeFile, "--functions --convert=": causes("run") };
  const query = loose({
    inert,
    options,
    refine: ({ operands }, call) => call.run(["sqlite3", ...operands.slice(0, 2)]),
  });
  const importing = loose({ inert, options, operands: [edit, text, read] });
  return commands({
    commands: {
      "tables|views|schema|rows|indexes|triggers|dump|search": loose({ inert, options, operands: [read, text] }),
      query,
      "insert|upsert": importing,
      "create-*|drop-*|add-*|enable-*|disable-*|rename-table|transform|vacuum|optimize|analyze|extract|duplicate":
        loose({
          inert,
          options,
          operands: [edit, text],
        }),
      "install|uninstall|memory|convert|bulk|insert-files|analyze-tables|plugins|rebuild-fts|populate-fts|reset-counts|index-foreign-keys":
        "unknown-program",
    },
    otherwise: query,
  });
}

export const embeddedDatabases: Family = {
  "sqlite3 sqlite sqlcipher": () => shell(SQLITE),
  duckdb: () => shell(POSTGRES),
  "sqldiff sqlite3_analyzer": () => loose({ inert: "--table=", operands: [read] }),
  "sqlite-utils": sqliteUtils,
};
