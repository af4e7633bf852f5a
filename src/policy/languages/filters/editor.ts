import { Cursor } from "../../../parser/cursor.ts";
import {
  type Call,
  type Code,
  type EditorDialect,
  known,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../catalogue/core/index.ts";

/** ex has words for commands and chains them with `|`; ed has letters. */
const HARMLESS = {
  ed: /^[dpnlqQjmtyxukzHhP=#]$/,
  ex: /^(?:d|delete|p|print|nu|number|l|list|q|quit|qa|qall|cq|j|join|m|move|t|co|copy|y|yank|u|undo|sort?|ret|retab|n|next|syntax|[=<>"])$/,
};
const WRITES = /^(?:w|W|wq|x|write|wa|wall|wqa|xa|xit|up|update|sav|saveas)$/;
const PREFIXES = /^(?:sil|silent|argdo|bufdo)$/;

/** Reads the commands of a line editor, and says which files they touch and which programs they run. */
class EditorScript {
  /** The files in the buffers are saved. */
  saves = false;
  private inText = false;

  constructor(
    private readonly dialect: EditorDialect,
    private readonly call: Call,
  ) {}

  line(text: string): void {
    if (this.inText) {
      this.inText = text !== ".";
      return;
    }
    const cursor = new Cursor(text);
    while (!cursor.done) {
      if (this.command(cursor)) continue;
      this.call.act("unreadable", `${this.call.name} is given an editor command that can run other code`);
      return;
    }
  }

  private command(cursor: Cursor): boolean {
    do cursor.match(/(?:[\s:|\d.$,;+%-]|'.)*/y);
    while (/[/?]/.test(cursor.peek()) && cursor.delimited(cursor.take(), "regex") !== undefined);
    if (cursor.done) return true;
    const name = cursor.match(this.dialect === "ex" ? /[A-Za-z]+|./y : /wq|./y);
    if (name === "!") return this.shell(cursor.restOfLine());
    if (this.dialect === "ex") cursor.match(/!/y);
    if (/^(?:g|v|global|vglobal)$/.test(name)) cursor.delimited(cursor.take(), "regex");
    else if (name === "s" || name === "substitute") return this.substitution(cursor);
    else if (/^(?:a|i|c|append|insert|change)$/.test(name)) this.inText = true;
    else if (/^(?:r|read|e|E|edit|f)$/.test(name) || (WRITES.test(name) && !HARMLESS[this.dialect].test(name))) {
      return this.file(name, cursor);
    } else if (/^norm(?:al)?$/.test(name)) return cursor.restOfLine().trim() === "gg=G";
    else if (/^se(?:t|tl|tlocal)?$/.test(name)) return /^[\w =-]*$/.test(this.argument(cursor));
    else if (HARMLESS[this.dialect].test(name)) this.argument(cursor);
    else return PREFIXES.test(name);
    return true;
  }

  private argument(cursor: Cursor): string {
    return (this.dialect === "ex" ? cursor.match(/[^|]*/y) : cursor.restOfLine()).trim();
  }

  private shell(command: string): boolean {
    this.call.shell(command, { detached: true, stdin: UNKNOWN_STREAM });
    return true;
  }

  private substitution(cursor: Cursor): boolean {
    const start = cursor.position;
    const delimiter = cursor.take();
    cursor.delimited(delimiter, "regex");
    cursor.delimited(delimiter, "text");
    const evaluates = cursor.text.slice(start, cursor.position).includes("\\=");
    this.argument(cursor);
    return !(evaluates && this.dialect === "ex");
  }

  private file(name: string, cursor: Cursor): boolean {
    if (cursor.match(/[ \t]*!/y) || (name[0] === "r" && cursor.text[cursor.position - 1] === "!")) {
      return this.shell(cursor.restOfLine());
    }
    const appends = cursor.match(/[ \t]*>>/y) !== "" || name === "W";
    const text = this.argument(cursor).replace(/^\+\+\S+\s*/, "");
    if (text === "") {
      this.saves ||= WRITES.test(name);
      return true;
    }
    if (this.dialect === "ex" && /^\+|`/.test(text)) return false;
    const path = this.pathOf(text);
    if (!WRITES.test(name)) this.call.read(path);
    if (name[0] !== "r") this.call.write(path, { mode: WRITES.test(name) && !appends ? "replace" : "edit" });
    return true;
  }

  private pathOf(text: string): Value {
    if (text.startsWith("~/")) return this.call.home(text.slice(2));
    return this.dialect === "ex" && /[%#$*~<\\]/.test(text) ? UNKNOWN : known(text);
  }
}

/** Reports what editor commands do, and returns whether they save the files being edited. */
export function runEditor(call: Call, source: Code, dialect: EditorDialect): boolean {
  const code = call.code(source);
  if (code === undefined) return true;
  const script = new EditorScript(dialect, call);
  for (const line of code.split("\n")) script.line(line);
  return script.saves;
}
