import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Shell } from "../../policy/index.ts";
import { detectFormat, type Format, type LineParser, parserFor, withoutZshEscapes } from "./formats.ts";
import type { Item } from "./item.ts";
import { RecordReader } from "./records.ts";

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

export class InputReader {
  bytesRead = 0;
  private readonly seenCalls = new Set<string>();

  constructor(private readonly options: { readonly format?: Format; readonly shell?: Shell }) {}

  async *items(file: string): AsyncGenerator<Item> {
    try {
      yield* this.parse(file);
    } catch (error) {
      throw new Error(`Cannot read ${file}: ${(error as Error).message}.`, { cause: error });
    }
  }

  private async *parse(file: string): AsyncGenerator<Item> {
    const chunks = textChunks(file, (count) => {
      this.bytesRead += count;
    });
    const input = Readable.from(chunks, { highWaterMark: 1 });
    const decoder = new TextDecoder();
    const decode = (bytes: string) => decoder.decode(Buffer.from(bytes, "latin1"));
    const records = new RecordReader(this.seenCalls);
    const undecided = parserFor("jsonl", undefined, records);
    let { format } = this.options;
    let parser: LineParser | undefined;
    let line = 0;
    for await (const bytes of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      format ??= detectFormat(file, decode(bytes));
      parser ??= format && parserFor(format, this.options.shell, records);
      const text = decode(format === "zsh" ? withoutZshEscapes(bytes) : bytes);
      for (const item of (parser ?? undecided).push(text, ++line)) yield item;
    }
    yield* parser?.end() ?? [];
  }
}
