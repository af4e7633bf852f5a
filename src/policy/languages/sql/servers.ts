import { commandWords, splitCommand } from "../../../parser/sql/commands.ts";
import { MYSQL_SQL } from "../../../parser/sql/dialects.ts";
import { keyword, type Token } from "../../../parser/sql/scan.ts";
import { known, send, textOf } from "../../catalogue/core/index.ts";
import type { Client, Session } from "./session.ts";
import { batchChanges, copyChanges, copyDirection, statementChanges } from "./statement.ts";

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

export const MYSQL: Client = {
  syntax: {
    ...MYSQL_SQL,
    command: /\\![^\n]*|\\[.TP][^\n;]*|\\./y,
    leadingCommand: /system\s[^\n]*|(?:source|tee|pager|delimiter)\s[^\n;]*/iy,
  },
  command: mysqlCommand,
  statement: uploadsFile,
};

export const CLICKHOUSE: Client = {
  syntax: { backslashEscapes: true, dollarQuotes: true, nestedComments: true, lineComment: "# ", nameQuotes: "`" },
  statement(tokens, session) {
    const into = tokens.findIndex((_, index) => keyword(tokens[index + 1]) === "outfile");
    if (into < 0) return uploadsFile(tokens, session);
    session.call.write(tokens[into + 2]?.text ?? "");
    session.changes ||= statementChanges(tokens.slice(0, into));
    return true;
  },
};

export const SQLCMD: Client = {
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

export const CQL: Client = {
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

export const SNOWSQL: Client = {
  syntax: { backslashEscapes: true, dollarQuotes: true, lineComment: "//" },
  // Functions such as `SYSTEM$ABORT_SESSION` administer the account.
  statement(tokens, session) {
    session.changes ||= tokens.some((token) => keyword(token).startsWith("system$"));
    return false;
  },
};
