import { Scanner } from "../../../parser/scanner.ts";
import { type Call, known, UNKNOWN, UNKNOWN_STREAM, type Value } from "../../catalogue/core/index.ts";

/** ex has words for commands and chains them with `|`; ed has letters. */
export type Dialect = "ed" | "ex";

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
    private readonly dialect: Dialect,
    private readonly call: Call,
  ) {}

  line(text: string): void {
    if (this.inText) {
      this.inText = text !== ".";
      return;
    }
    const scanner = new Scanner(text);
    while (!scanner.done) {
      if (this.command(scanner)) continue;
      this.call.act("unreadable", `${this.call.name} is given an editor command that can run other code`);
      return;
    }
  }

  private command(scanner: Scanner): boolean {
    do scanner.match(/(?:[\s:|\d.$,;+%-]|'.)*/y);
    while (/[/?]/.test(scanner.peek()) && scanner.delimited(scanner.take(), "regex") !== undefined);
    if (scanner.done) return true;
    const name = scanner.match(this.dialect === "ex" ? /[A-Za-z]+|./y : /wq|./y);
    if (name === "!") return this.shell(scanner.restOfLine());
    if (this.dialect === "ex") scanner.match(/!/y);
    if (/^(?:g|v|global|vglobal)$/.test(name)) scanner.delimited(scanner.take(), "regex");
    else if (name === "s" || name === "substitute") return this.substitution(scanner);
    else if (/^(?:a|i|c|append|insert|change)$/.test(name)) this.inText = true;
    else if (/^(?:r|read|e|E|edit|f)$/.test(name) || (WRITES.test(name) && !HARMLESS[this.dialect].test(name))) {
      return this.file(name, scanner);
    } else if (/^norm(?:al)?$/.test(name)) return scanner.restOfLine().trim() === "gg=G";
    else if (/^se(?:t|tl|tlocal)?$/.test(name)) return /^[\w =-]*$/.test(this.argument(scanner));
    else if (HARMLESS[this.dialect].test(name)) this.argument(scanner);
    else return PREFIXES.test(name);
    return true;
  }

  private argument(scanner: Scanner): string {
    return (this.dialect === "ex" ? scanner.match(/[^|]*/y) : scanner.restOfLine()).trim();
  }

  private shell(command: string): boolean {
    this.call.shell(command, { detached: true, stdin: UNKNOWN_STREAM });
    return true;
  }

  private substitution(scanner: Scanner): boolean {
    const start = scanner.position;
    const delimiter = scanner.take();
    scanner.delimited(delimiter, "regex");
    scanner.delimited(delimiter, "text");
    const evaluates = scanner.text.slice(start, scanner.position).includes("\\=");
    this.argument(scanner);
    return !(evaluates && this.dialect === "ex");
  }

  private file(name: string, scanner: Scanner): boolean {
    if (scanner.match(/[ \t]*!/y) || (name[0] === "r" && scanner.text[scanner.position - 1] === "!")) {
      return this.shell(scanner.restOfLine());
    }
    const appends = scanner.match(/[ \t]*>>/y) !== "" || name === "W";
    const text = this.argument(scanner).replace(/^\+\+\S+\s*/, "");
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
export function reportEditorCommands(code: string, dialect: Dialect, call: Call): boolean {
  const script = new EditorScript(dialect, call);
  for (const line of code.split("\n")) script.line(line);
  return script.saves;
}
