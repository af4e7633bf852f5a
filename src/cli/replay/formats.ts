import type { Shell } from "../../policy/index.ts";
import type { Item } from "./item.ts";
import type { RecordReader } from "./records.ts";

export const FORMATS = ["list", "numbered", "zsh", "fish", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

/** Takes a file's lines one by one, and gives the items that each completes. */
export interface LineParser {
  push(text: string, line: number): Item[];
  end(): Item[];
}

const JSON_RECORD = /^\s*\{\s*"[^"]*"\s*:/;
const BASH_TIME = /^#\d{9,}\s*$/;
const ZSH_TIME = /^: *\d+:\d+;/;
const FISH_COMMAND = "- cmd: ";
const FISH_DETAIL = /^ +(?:when: |added_when: |paths:|- )/;

/** `history` sets its numbers off with two columns, of which the first may mark an edited entry. `fc -l` uses a tab. */
const HISTORY_NUMBER = /^\s*\d+(?:[\s*]\s|\t)/;
const DATE = String.raw`\d{1,4}[-/.](?:\d\d?|[A-Z][a-z]{2})[-/.]\d{1,4}`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d)?`;
const NAMED_DATE = String.raw`(?:[A-Z][a-z]{2,8},? +){1,2}\d\d?,?(?: [A-Z][a-z]{2,8})?(?: \d{4})?`;
/** What `HISTTIMEFORMAT`, or an option of zsh's `history`, puts before the command. `??` is a missing time. */
const HISTORY_TIME = new RegExp(
  String.raw`^\s*[[(]?(?:(?:(?:${DATE}|${NAMED_DATE})[ T_,-]{0,3})?${CLOCK}(?: \d{4}(?= )| [A-Z]{3,4}(?= ))*(?: +${CLOCK}| ${DATE})?|${DATE}|\d{10}|\?\?)[\])]?(?: ?[-:|>](?= ))? *`,
);

export const shellOfFile = (file: string): Shell | undefined =>
  /(?:Host_history|powershell[^\\/]*history)[^\\/]*$|PSReadLine[\\/][^\\/]*$/i.test(file) ? "powershell" : undefined;

function emptyItem(text: string, line: number): Item | undefined {
  if (text.trim() === "") return { line, skip: "blank" };
  return /^\s*#[^\n]*$/.test(text) ? { line, skip: "comment" } : undefined;
}

/** The format of a file, from its name and one of its first lines. A blank line or a comment does not tell. */
export function detectFormat(file: string, text: string): Format | undefined {
  if (text.trim() === "" || (text.trimStart().startsWith("#") && !BASH_TIME.test(text))) return undefined;
  if (/^\s*(?:[[{]\s*$|\[\s*\{|\[".*"\]\s*$)/.test(text))
    throw new Error("it looks like one JSON document, not JSON Lines; `jq -c '.[]'` converts an array");
  if (JSON_RECORD.test(text) || /\.(?:jsonl|ndjson)$/i.test(file)) return "jsonl";
  if (text.startsWith(FISH_COMMAND)) return "fish";
  if (HISTORY_NUMBER.test(text)) return "numbered";
  return ZSH_TIME.test(text) || /(?:zsh_?history|zhistory|\.histfile)[^\\/]*$/.test(file) ? "zsh" : "list";
}

/** Gathers the lines of a command that has several. */
abstract class CommandLines implements LineParser {
  protected lines: string[] = [];
  private first = 0;

  abstract push(text: string, line: number): Item[];

  protected add(text: string, line: number): void {
    if (this.lines.push(text) === 1) this.first = line;
  }

  end(): Item[] {
    if (this.lines.length === 0) return [];
    const command = this.lines
      .splice(0)
      .join("\n")
      .replace(/\n\s*$/, "");
    return [emptyItem(command, this.first) ?? { line: this.first, command }];
  }
}

function endsInEscape(text: string, escaper: string): boolean {
  let at = text.length;
  while (text[at - 1] === escaper) at--;
  return (text.length - at) % 2 === 1;
}

/** One command a line. In a bash history with times, a command runs from one time to the next. */
class ListParser extends CommandLines {
  private isTimed = false;

  constructor(
    private readonly escaper: string,
    private readonly records: LineParser,
  ) {
    super();
  }

  push(text: string, line: number): Item[] {
    if (BASH_TIME.test(text)) {
      this.isTimed = true;
      return this.end();
    }
    if (this.lines.length === 0) {
      if (JSON_RECORD.test(text)) return this.records.push(text, line);
      const empty = emptyItem(text, line);
      if (empty) return [empty];
    }
    this.add(text, line);
    return this.isTimed || endsInEscape(text, this.escaper) ? [] : this.end();
  }
}

/** What `history` prints. bash gives a command's later lines no number, and zsh writes `\n` for each line break. */
class NumberedParser extends CommandLines {
  push(text: string, line: number): Item[] {
    const isNumbered = HISTORY_NUMBER.test(text);
    const before = isNumbered ? this.end() : [];
    const own = isNumbered ? text.replace(HISTORY_NUMBER, "").replace(HISTORY_TIME, "") : text;
    this.add(
      own.replace(/'[^']*'|"[^"]*"|\\./g, (part) => (part === "\\n" ? "\n" : part)),
      line,
    );
    return before;
  }
}

/** zsh writes a backslash before each newline in a command, and a space after a backslash that ends one. */
class ZshParser extends CommandLines {
  push(text: string, line: number): Item[] {
    const own = this.lines.length === 0 ? text.replace(ZSH_TIME, "") : text;
    const continues = own.endsWith("\\");
    this.add(continues || own.endsWith("\\ ") ? own.slice(0, -1) : own, line);
    return continues ? [] : this.end();
  }

  override end(): Item[] {
    return super.end().map((item) => ("command" in item ? { ...item, shell: "zsh" } : item));
  }
}

function fishItems(text: string, line: number): Item[] {
  if (!text.startsWith(FISH_COMMAND))
    return FISH_DETAIL.test(text) ? [] : [{ line, problem: "the line is not part of a fish history entry" }];
  const command = text.slice(FISH_COMMAND.length).replace(/\\([n\\])/g, (_, code) => (code === "n" ? "\n" : code));
  return [emptyItem(command, line) ?? { line, command }];
}

const lineByLine = (read: LineParser["push"]): LineParser => ({
  push(text, line) {
    const empty = emptyItem(text, line);
    return empty ? [empty] : read(text, line);
  },
  end: () => [],
});

export function parserFor(format: Format, shell: Shell | undefined, reader: RecordReader): LineParser {
  const records = lineByLine((text, line) => reader.read(text.trim()).map((finding) => ({ ...finding, line })));
  switch (format) {
    case "list":
      return new ListParser(shell === "powershell" ? "`" : "\\", records);
    case "numbered":
      return new NumberedParser();
    case "zsh":
      return new ZshParser();
    case "fish":
      return lineByLine(fishItems);
    case "jsonl":
      return records;
  }
}

/** zsh stores some bytes of non-ASCII text as 0x83 and the byte with one bit flipped. Takes and gives Latin-1. */
export const withoutZshEscapes = (bytes: string): string =>
  bytes.replace(/\x83([\s\S])/g, (_, byte: string) => String.fromCharCode(byte.charCodeAt(0) ^ 0x20));
