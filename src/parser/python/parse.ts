import { readIf, snapshot } from "../script/snapshot.ts";
import type { Node } from "../script/syntax.ts";
import { lower } from "./lower.ts";

const TEXT_TYPES = new Set(["identifier", "integer", "float", "string_start", "string_content"]);

/** An encoding such as UTF-7 can make code of what looks like a comment. */
const declaresOtherEncoding = (source: string): boolean =>
  source
    .split("\n", 2)
    .some((line) => /^\s*#/.test(line) && /coding[:=](?![ \t]*(?:utf-?8|ascii|latin-?1))/i.test(line));

/** Never throws: what cannot be read becomes an `unread` node. */
export function parsePython(code: string): Node {
  // A lone carriage return ends a comment for Python, but not for the grammar.
  const source = code.replace(/\r\n?/g, "\n");
  const { root, complete } = snapshot("python", source, TEXT_TYPES);
  return readIf(complete && !declaresOtherEncoding(source), lower(root));
}
