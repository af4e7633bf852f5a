import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Shell } from "../../policy/index.ts";
import { detectFormat, type Format, type LineParser, parserFor, shellOfFile, withoutZshEscapes } from "./formats.ts";
import type { Item } from "./item.ts";
import { refuseByLines, refuseByStart } from "./other-text.ts";
import { RecordReader, Seen } from "./records.ts";

export interface Input {
  readonly file: string;
  /** Zero when it is not known, as for a pipe. */
  readonly bytes: number;
}

/** Checks every argument before any is read. A folder stands for the JSON Lines files below it. */
export const findInputs = (paths: readonly string[]): Input[] =>
  paths.flatMap((path) => {
    if (path === "-") return { file: path, bytes: 0 };
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error(`${path} does not exist.`);
    if (!stats.isDirectory()) return { file: path, bytes: stats.size };
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
    if (names.length === 0) throw new Error(`${path} is a folder with no .jsonl files in it.`);
    return findInputs(names.sort().map((name) => join(path, name)));
  });

async function* textChunks(file: string, onBytes: (count: number) => void): AsyncGenerator<string> {
  let isFirst = true;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    if (isFirst && chunk.subarray(0, 64).includes(0)) throw new Error("it is not UTF-8 text; save it as UTF-8");
    isFirst = false;
    onBytes(chunk.length);
    // Lines stay bytes until the format is known, because a zsh history is not UTF-8.
    yield chunk.toString("latin1");
  }
}

/** How many commands of a list are looked at before any is judged. */
const SAMPLE = 500;

/** Holds the first items back until they have shown that they are commands. */
async function* checked(items: AsyncIterable<Item>, mayBeOtherText: () => boolean): AsyncGenerator<Item> {
  let held: Item[] | undefined = [];
  const release = (all: Item[]) => {
    if (mayBeOtherText()) refuseByLines(all.filter((item) => "command" in item));
    return all;
  };
  let commands = 0;
  for await (const item of items) {
    if (!held) yield item;
    else if (held.push(item) && "command" in item && (++commands === SAMPLE || !mayBeOtherText())) {
      yield* release(held);
      held = undefined;
    }
  }
  if (held) yield* release(held);
}

export class InputReader {
  bytesRead = 0;
  private readonly seen = new Seen();
  /** That of the file in hand. */
  private format: Format | undefined;

  constructor(private readonly options: { readonly format?: Format; readonly shell?: Shell }) {}

  async *items(file: string): AsyncGenerator<Item> {
    const shell = this.options.shell ?? shellOfFile(file);
    const conversation = {};
    const mayBeOtherText = () => !this.options.format && (this.format === "list" || this.format === "numbered");
    try {
      for await (const item of checked(this.parse(file, shell), mayBeOtherText))
        yield "command" in item ? { conversation, ...item, shell: item.shell ?? shell } : item;
    } catch (error) {
      throw new Error(`Cannot read ${file}: ${(error as Error).message}.`, { cause: error });
    }
  }

  private async *parse(file: string, shell: Shell | undefined): AsyncGenerator<Item> {
    const chunks = textChunks(file, (count) => {
      this.bytesRead += count;
    });
    const input = Readable.from(chunks, { highWaterMark: 1 });
    const decoder = new TextDecoder();
    const decode = (bytes: string) => decoder.decode(Buffer.from(bytes, "latin1"));
    const records = new RecordReader(this.seen);
    const undecided = parserFor("jsonl", undefined, records);
    this.format = this.options.format;
    let parser: LineParser | undefined;
    let line = 0;
    for await (const bytes of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (line === 0 && !this.format) refuseByStart(file, decode(bytes));
      this.format ??= detectFormat(file, decode(bytes));
      parser ??= this.format && parserFor(this.format, shell, records);
      const text = decode(this.format === "zsh" ? withoutZshEscapes(bytes) : bytes);
      for (const item of (parser ?? undecided).push(text, ++line)) yield item;
    }
    yield* parser?.end() ?? [];
  }
}
