import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";

/** Room for a tool call that writes a large file. */
const MAX_LINE_MB = 16;

export type Line = { readonly line: number } & ({ readonly text: string } | { readonly problem: string });

/** The lines that each chunk of a stream completes. What passes the limit is dropped as it arrives, and its line is undefined. */
async function* split(chunks: AsyncIterable<Buffer>): AsyncGenerator<(Buffer | undefined)[]> {
  let parts: Buffer[] = [];
  let size = 0;
  const fits = () => size <= MAX_LINE_MB * 2 ** 20;
  const whole = () => (!fits() ? undefined : parts.length === 1 ? parts[0] : Buffer.concat(parts));
  for await (const chunk of chunks) {
    const lines: (Buffer | undefined)[] = [];
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(0x0a, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      size += part.length;
      if (fits()) parts.push(part);
      if (end < 0) break;
      lines.push(whole());
      [parts, size, start] = [[], 0, end + 1];
    }
    yield lines;
  }
  if (size > 0) yield [whole()];
}

function toLine(bytes: Buffer | undefined, line: number): Line {
  if (!bytes) return { line, problem: `the line is longer than ${MAX_LINE_MB} MB` };
  // UTF-16 without a byte order mark would pass for UTF-8.
  if (!isUtf8(bytes) || bytes.includes(0)) return { line, problem: "the line is not UTF-8 text" };
  return { line, text: bytes.toString().trim() };
}

/**
 * The lines of a file, or of standard input for `-`, trimmed and without the blank ones. They come in batches, since
 * awaiting each of a million lines takes seconds. It reads only as they are taken.
 */
export async function* batchesOf(file: string): AsyncGenerator<Line[]> {
  let line = 0;
  for await (const lines of split(file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 18 })))
    yield lines.map((bytes) => toLine(bytes, ++line)).filter((found) => "problem" in found || found.text !== "");
}

export async function* linesOf(file: string): AsyncGenerator<Line> {
  for await (const batch of batchesOf(file)) yield* batch;
}
