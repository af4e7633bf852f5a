import { expressionAt, isName, isSymbol, type Token } from "../../../parser/awk/tokens.ts";
import { concat, either, NUMBER, type Text, UNKNOWN, type Value } from "../../catalogue/core/index.ts";

const COUNTING = ["++", "--", "+=", "-=", "*=", "/=", "%=", "^="];
/** What follows these in a statement may be given any text. */
const SETTERS = ["getline", "sub", "gsub", "for", "function", "func"];
const MAX_DEPTH = 8;

/** Works out the file names and commands that an awk program builds from strings, counters and `-v` settings. */
export class AwkValues {
  private readonly assignments = new Map<string, (Value | readonly Token[])[]>();
  private readonly resolved = new Map<string, Value>();

  constructor(tokens: readonly Token[], settings: readonly (readonly [string, Value])[]) {
    for (const [name, value] of settings) this.assign(name, value);
    for (const name of ["NR", "FNR", "NF"]) this.assign(name, NUMBER);
    let mayBeSet = false;
    for (const [index, token] of tokens.entries()) {
      if (isSymbol(token, ";", "{", "}")) mayBeSet = false;
      if (token.kind !== "name") continue;
      const [previous, next] = [tokens[index - 1], tokens[index + 1]];
      if (isSymbol(next, "=")) this.assign(token.text, expressionAt(tokens, index + 2, [","]));
      else if (isSymbol(next, ...COUNTING) || isSymbol(previous, "++", "--")) this.assign(token.text, NUMBER);
      else if (mayBeSet && !isSymbol(previous, "<", ">", ">>", "|")) this.assign(token.text, UNKNOWN);
      mayBeSet ||= SETTERS.includes(token.text);
    }
    // gawk can set any variable through this table.
    if (tokens.some((token) => isName(token, "SYMTAB"))) this.assignments.clear();
  }

  /** The value of a concatenation. Any other expression is unknown. */
  of(expression: readonly Token[], depth = 0): Value {
    if (depth > MAX_DEPTH) return UNKNOWN;
    const parts: Text[] = [];
    for (let index = 0, token = expression[0]; token; token = expression[++index]) {
      if (token.kind === "name" && isSymbol(expression[index + 1], "(") && ["sprintf", "int"].includes(token.text)) {
        const inner = expressionAt(expression, index + 2, []);
        parts.push(token.text === "int" ? NUMBER : formatted(inner));
        index += inner.length + 2;
      } else if (token.kind === "string" || token.kind === "number") parts.push(token.text);
      else if (token.kind === "name") parts.push(this.variable(token.text, depth));
      else if (!isSymbol(token, "(", ")", "++", "--")) return UNKNOWN;
    }
    return concat(...parts);
  }

  private assign(name: string, source: Value | readonly Token[]): void {
    const sources = this.assignments.get(name);
    if (sources) sources.push(source);
    else this.assignments.set(name, [source]);
  }

  private variable(name: string, depth: number): Value {
    const cached = this.resolved.get(name);
    if (cached) return cached;
    // A variable that is built from itself stays unknown.
    this.resolved.set(name, UNKNOWN);
    const sources = this.assignments.get(name) ?? [UNKNOWN];
    const value = sources.map((source) => ("kind" in source ? source : this.of(source, depth + 1))).reduce(either);
    this.resolved.set(name, value);
    return value;
  }
}

function formatted([format, comma]: readonly Token[]): Value {
  if (format?.kind !== "string" || !isSymbol(comma, ",")) return UNKNOWN;
  const literals = format.text.split(/%\d{0,3}[di]/);
  if (literals.some((literal) => literal.includes("%"))) return UNKNOWN;
  return concat(...literals.flatMap((literal, index) => (index === 0 ? [literal] : [NUMBER, literal])));
}
