import { createReadStream } from "node:fs";

/** Room for a tool call that writes a large file. */
const MAX_LINE_MB = 16;

export type Line = { readonly line: number } & ({ readonly text: string } | { readonly problem: string });

const NOT_UTF8 = "the line is not UTF-8 text";

/** The lines of a stream as bytes. What passes the limit is dropped as it arrives, and its line is undefined. */
async function* split(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  const fits = () => size <= MAX_LINE_MB * 2 ** 20;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(0x0a, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      size += part.length;
      if (fits()) parts.push(part);
      if (end < 0) break;
      yield fits() ? Buffer.concat(parts) : undefined;
      [parts, size, start] = [[], 0, end + 1];
    }
  }
  if (size > 0) yield fits() ? Buffer.concat(parts) : undefined;
}

/** The lines of a file, or of standard input for `-`, trimmed and without the blank ones. It reads only as they are taken. */
export async function* linesOf(file: string): AsyncGenerator<Line> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const read = (bytes: Buffer | undefined) => {
    if (!bytes) return { problem: `the line is longer than ${MAX_LINE_MB} MB` };
    try {
      // UTF-16 without a byte order mark would decode.
      return bytes.includes(0) ? { problem: NOT_UTF8 } : { text: decoder.decode(bytes).trim() };
    } catch {
      return { problem: NOT_UTF8 };
    }
  };
  let line = 0;
  for await (const bytes of split(file === "-" ? process.stdin : createReadStream(file))) {
    const found = { line: ++line, ...read(bytes) };
    if (found.text !== "") yield found;
  }
}
