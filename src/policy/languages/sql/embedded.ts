import { commandWords, splitCommand } from "../../../parser/sql/commands.ts";
import { keyword, type Syntax, type Token } from "../../../parser/sql/scan.ts";
import { type Call, known, textOf, UNKNOWN, type Value, wordsOf } from "../../catalogue/core/index.ts";
import { isUrl } from "../../catalogue/remote/index.ts";
import type { Client, Session } from "./session.ts";
import { callsIn, copyChanges, copyDirection } from "./statement.ts";

const HARMLESS_COMMANDS = `tables schema fullschema headers mode width separator nullvalue dump databases indexes indices dbinfo
  show stats timer timeout echo bail changes eqp explain expert print prompt help quit exit version lint recover sha3sum limit
  parameter maxrows maxwidth rows columns binary scanstats vfsinfo dbconfig crlf crnl dbtotxt intck`;

/** Three letters tell each of these from every command that writes or runs something. */
const isHarmless = (name: string): boolean =>
  name === ".q" || (name.length > 3 && wordsOf(HARMLESS_COMMANDS).some((full) => `.${full}`.startsWith(name)));

/** The database files that a client has open. Any change may be to any of them. */
export class Databases implements Client {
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

  close({ changes, discards, call }: Session): void {
    for (const path of changes ? this.writable : []) {
      if (isServer(path)) call.act("change-remote");
      else call.write(path, { mode: "edit", discards });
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
      session.discards ||= rest.includes("-new");
    } else if (name === ".import" || name === ".restore") {
      session.changes = true;
      session.discards ||= name === ".restore";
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
