import { LIMITS, pastLimit } from "../index.ts";
import { readScriptBlock } from "./blocks.ts";
import { readExpression } from "./expressions.ts";
import { BLANK, DASH, NAME_CHARACTER, pattern, type Source, WORD_ENDS } from "./source.ts";
import { KEYWORD, readStatement, readStatements } from "./statements.ts";
import { isQuote, readString, readVariableName } from "./strings.ts";
import type { Expression, Node } from "./syntax.ts";

/** `7z` is a command, and `1..5` starts with a number. */
export const NUMBER = pattern(
  String.raw`(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:u?[ysl]|[udn])?(?:[kmgtp]b)?` +
    String.raw`(?=[${WORD_ENDS}!#%*+/<=>\]]|\.\.|(?<=[a-z]|\.\d+)\.(?!\d)|${DASH}|[?:][${BLANK}$]|$)`,
);
export const SIMPLE_NAME = pattern(`[${NAME_CHARACTER}]+`);
const TYPE_TEXT = pattern(`[${NAME_CHARACTER}.+,= \`]+`);
const ACCESS = pattern(String.raw`\??\.(?!\.)|::|\??\[`);
const ENDS_ARGUMENT = pattern(`[${BLANK}\\r\\n]|$`);
const SEPARATORS = pattern("[;\\r\\n]+");

/** Reads up to the `)` of a group whose opening has been taken. */
export function readGroup(source: Source, isArray: boolean): Expression {
  const body = source.nested(() => readStatements(source));
  source.expect(")");
  return { kind: "group", body, isArray };
}

/** Reads a type's name, with its generic arguments, up to the `]` or `(` after it. */
export function readTypeName(source: Source): string {
  const at = source.position;
  for (let open = 0; ; ) {
    if (source.eat("[")) open++;
    else if (open > 0 && source.eat("]")) open--;
    else if (!source.match(TYPE_TEXT)) break;
  }
  return source.text.slice(at, source.position).trim() || source.fail("a type's name is missing");
}

function readTable(source: Source): Expression {
  const entries: [Expression, Node][] = [];
  for (;;) {
    do source.skipBlanks();
    while (source.match(SEPARATORS));
    if (source.eat("}")) return { kind: "table", entries };
    const name = source.match(SIMPLE_NAME);
    const key: Expression = name ? { kind: "text", text: name } : readOperand(source);
    source.expect("=");
    source.skipLines();
    entries.push([key, readStatement(source)]);
  }
}

function readValue(source: Source): Expression {
  if (isQuote(source.peek(source.peek() === "@" ? 1 : 0))) return readString(source);
  if (source.eat("$(")) return readGroup(source, false);
  if (source.eat("(")) {
    source.skipLines();
    if (source.look(KEYWORD)) source.fail("plain parentheses hold a statement, where `$( )` is needed");
    return readGroup(source, false);
  }
  if (source.eat("@(")) return readGroup(source, true);
  if (source.eat("@{")) return source.nested(() => readTable(source));
  if (source.peek() === "{") return { kind: "block", block: readScriptBlock(source) };
  if (source.eat("$")) return { kind: "variable", name: readVariableName(source) ?? source.unexpected() };
  if (source.eat("[")) {
    const name = readTypeName(source);
    return source.eat("]") ? { kind: "type", name } : source.unexpected();
  }
  return { kind: "number", text: source.match(NUMBER) || source.unexpected() };
}

/** Reads the comma-separated items up to a `)`. */
export function readList<Item>(source: Source, readItem: () => Item): Item[] {
  const items: Item[] = [];
  source.skipLines();
  if (source.eat(")")) return items;
  do {
    source.skipLines();
    items.push(source.nested(readItem));
    source.skipLines();
  } while (source.eat(","));
  source.expect(")");
  return items;
}

function readMember(source: Source, target: Expression, isStatic: boolean, start: number): Expression {
  source.skipLines();
  const simple = source.match(SIMPLE_NAME);
  const name: Expression = simple ? { kind: "text", text: simple } : readValue(source);
  const args = source.eat("(")
    ? readList(source, () => readExpression(source, { commas: false }))
    : source.peek() === "{"
      ? [readValue(source)]
      : undefined;
  return { kind: "member", target, name, isStatic, args, ...source.since(start) };
}

/** Reads a value with the members, calls and indexes that touch it. */
export function readOperand(source: Source, { isArgument = false } = {}): Expression {
  const start = source.position;
  let target = readValue(source);
  for (let length = 0; ; length++) {
    if (length > LIMITS.nesting) throw pastLimit("nesting", source.since(start));
    // PowerShell looks past a block comment for a member, but not past a blank.
    if (source.peek() === "<" && source.peek(1) === "#") source.fail("a comment touches a value");
    // In `[string][int]$a`, the second type is no index.
    if (target.kind === "type" && source.peek() === "[") return target;
    const access = source.match(ACCESS);
    if (!access) return target;
    if (access.endsWith("[")) {
      source.skipLines();
      target = { kind: "index", target, index: source.nested(() => readExpression(source, { commas: true })) };
      source.expect("]");
    } else if (isArgument && source.look(ENDS_ARGUMENT) !== undefined) {
      source.position -= access.length;
      return target;
    } else target = readMember(source, target, access === "::", start);
  }
}
