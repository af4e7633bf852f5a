import { lower } from "./lower.ts";
import { NUMBER, readOperand } from "./operands.ts";
import { type Mask, Outline } from "./outline.ts";
import { DASH, pattern, QUOTES, type Source } from "./source.ts";
import type { Expression } from "./syntax.ts";

const word = (names: string): string => `${DASH}(?:${names})(?!\\p{L})`;
const COMPARISONS =
  "[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)|is(?:not)?|as|join|sh[lr]";

const UNARY = pattern(`${word("b?not|join|[ci]?split")}|\\+\\+|${DASH}{2}|[+!,]|${DASH}(?![\\p{L}_?])`);
const STEP = pattern(`\\+\\+|${DASH}{2}`);
const VALUE_START = pattern(`[$({[${QUOTES}]|@[({${QUOTES}]`);
const MAY_BE_BINARY = pattern(`${DASH}|[+*/%.?:,]`);

/** Each operator is shown to the grammar as the first of its rank. */
const BINARY = (
  [
    ["-eq", word(COMPARISONS)],
    ["-and", word("and|x?or")],
    ["-band", word("band|bx?or")],
    ["-f", word("f")],
    ["+", `(?:\\+|${DASH}(?!\\p{L}))(?!=)`],
    ["*", "[*/%](?![=>])"],
    ["..", "\\.\\."],
    ["??", "\\?\\?(?!=)"],
    ["?", "\\?(?!\\?)"],
    [":", ":"],
    [",", ","],
  ] satisfies [Mask, string][]
).map(([mask, text]) => [mask, pattern(text)] as const);

export const plainOperator = (written: string): string => written.toLowerCase().replace(/[\u2013-\u2015]/g, "-");

export const startsExpression = (source: Source): boolean =>
  (source.look(VALUE_START) ?? source.look(NUMBER) ?? source.look(UNARY)) !== undefined;

/** Scans an operand with its unary operators and casts. */
function scanUnary(source: Source, outline: Outline): void {
  for (;;) {
    const start = source.position;
    const operator = source.match(UNARY);
    if (operator) {
      outline.add("-not", start, { text: plainOperator(operator) });
      source.skipLines();
      continue;
    }
    let value = readOperand(source);
    const end = source.position;
    source.skipBlanks();
    if (value.kind === "type" && source.peek() !== "," && startsExpression(source)) {
      outline.add("[t]", start, { text: value.name });
      continue;
    }
    const step = source.match(STEP);
    if (step) value = { kind: "operation", operator: plainOperator(step), operands: [value] };
    outline.add("$v", start, { value, end });
    return;
  }
}

function scanBinary(source: Source, outline: Outline, commas: boolean): boolean {
  source.skipBlanks();
  const start = source.position;
  if (!source.look(MAY_BE_BINARY) || (!commas && source.peek() === ",")) return false;
  for (const [mask, operators] of BINARY) {
    const operator = source.match(operators);
    if (!operator) continue;
    outline.add(mask, start, { text: plainOperator(operator) });
    source.skipLines();
    return true;
  }
  return false;
}

export function scanExpression(source: Source, outline: Outline, commas = true): void {
  do scanUnary(source, outline);
  while (scanBinary(source, outline, commas));
}

/** Reads an expression where no statement can stand, as in a method's arguments. */
export function readExpression(source: Source, { commas }: { readonly commas: boolean }): Expression {
  const outline = new Outline(source);
  scanExpression(source, outline, commas);
  const node = lower(outline);
  return node.kind === "expression" ? node.value : source.unexpected();
}
