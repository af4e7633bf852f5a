import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { ConfigError } from "./error.ts";

const CAUSES: Readonly<Record<string, string>> = {
  InvalidSymbol: "this is not JSON. Keys and text need double quotes",
  InvalidEscapeCharacter: "a backslash in text must be doubled",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfComment: "a comment is never closed",
  CommaExpected: "a comma is missing before this",
  ColonExpected: "a colon is missing after the key",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  PropertyNameExpected: "a key in double quotes is missing",
  ValueExpected: "a value is missing",
  EndOfFileExpected: "there is more text after the closing }",
};

/** JSON would keep only the last of two equal keys, and the rules under the first would be lost. */
export function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    const repeated = key && seen.has(key.value) ? key : repeatedKey(child);
    if (repeated) return repeated;
    seen.add(key?.value);
  }
  return undefined;
}

/** Tells the line of an offset. It is quick for offsets that rise. */
export function lineCounter(text: string): (offset: number) => number {
  let [line, reached] = [1, 0];
  return (offset) => {
    if (offset < reached) [line, reached] = [1, 0];
    line += text.slice(reached, offset).split("\n").length - 1;
    reached = offset;
    return line;
  };
}

/** Reads JSON with comments and trailing commas. Undefined for a file with nothing but comments. */
export function parseJsonc(text: string, path: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return root;
  const code = printParseErrorCode(error.error);
  throw new ConfigError(
    path,
    lineCounter(text)(error.offset),
    `${CAUSES[code] ?? `this is not valid JSON (${code})`}.`,
  );
}
