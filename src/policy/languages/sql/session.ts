import { type Syntax, scanSql, type Token } from "../../../parser/sql/scan.ts";
import { type Call, isDash, known, type Stream, textOf, type Value } from "../../catalogue/core/index.ts";
import { callsIn, statementChanges, statementDiscards } from "./statement.ts";

export interface Client {
  readonly syntax: Syntax;
  /** An embedded database opens files, and changes them by the time it closes. */
  open?(name: Value, readOnly: boolean, call: Call): void;
  close?(session: Session): void;
  /** Judges one of the client's own commands. */
  command?(line: string, session: Session): void;
  /** Returns true for a statement that it has judged itself. */
  statement?(tokens: readonly Token[], session: Session): boolean;
}

const READS_FILE = /^(?:readfile|load_file|pg_read_(?:binary_)?file|file)$/;

/** One run of a SQL client. It collects whether anything changes the database, and reports all else to `call`. */
export class Session {
  changes = false;
  /** It drops something, or deletes all rows of a table. */
  discards = false;
  private readonly included = new Set<string>();

  constructor(
    private readonly client: Client,
    public call: Call,
  ) {}

  run(source: Value | Stream): void {
    if (source.kind === "file") this.include(source.path);
    else this.runText(this.call.code(source));
  }

  /** A script that cannot be read is project code, and is taken to change the database. */
  include(path: Value): void {
    if (isDash(path)) {
      this.run(this.call.stdin);
      return;
    }
    const name = textOf(this.call.absolute(path));
    if (name !== undefined && this.included.has(name)) return;
    if (name !== undefined) this.included.add(name);
    // Errors quote the lines that are not SQL.
    this.call.read(path);
    const text = this.call.fileText(path);
    if (text === undefined) this.call.runFile(path);
    this.runText(text);
  }

  private runText(text: string | undefined): void {
    if (text === undefined) this.changes = true;
    for (const piece of scanSql(text ?? "", this.client.syntax)) {
      if (piece.kind === "command") this.client.command?.(piece.line, this);
      else this.statement(piece.tokens);
    }
  }

  shell(code: string): void {
    if (code.trim() === "") this.call.act("unreadable", `${this.call.name} starts an interactive shell`);
    else this.call.shell(code, { detached: true });
  }

  /** Sends results to a file, or to the command after a leading `|`. */
  output(target: string): void {
    if (target.startsWith("|")) this.call.shell(target.slice(1), { detached: true, stdin: { kind: "unknown" } });
    else if (target !== "") this.call.write(this.path(target));
  }

  /** A path as clients read it, with `~` for home. */
  path(text: string): Value {
    return text.startsWith("~/") ? this.call.home(text.slice(2)) : known(text);
  }

  private statement(tokens: readonly Token[]): void {
    for (const [name, argument] of callsIn(tokens)) {
      const file = tokens[argument];
      if (READS_FILE.test(name) && file?.kind === "string") this.call.read(file.text);
    }
    if (!this.client.statement?.(tokens, this) && statementChanges(tokens)) this.changes = true;
    this.discards ||= statementDiscards(tokens);
  }
}
