import { awkTokens, expressionAt, isName, isSymbol, type Token } from "../../../parser/awk/tokens.ts";
import {
  type AwkContext,
  type Call,
  fieldStream,
  known,
  linesStream,
  NUMBER,
  prefixOf,
  rowsMatching,
  type Stream,
  showVariable,
  someLinesOf,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../catalogue/core/index.ts";
import { AwkValues } from "./awk-values.ts";

const COMPARISONS = ["<", ">", "<=", ">=", "==", "!=", "&&", "||"];

class AwkProgram {
  private cachedValues: AwkValues | undefined;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly context: AwkContext,
    private readonly call: Call,
  ) {}

  report(): void {
    let depth = 0;
    /** The bracket depth of the print statement being read, where `>` redirects instead of comparing. */
    let printDepth: number | undefined;
    for (const [index, token] of this.tokens.entries()) {
      if (isSymbol(token, "(", "[")) depth++;
      else if (isSymbol(token, ")", "]")) depth--;
      else if (isSymbol(token, ";", "{", "}")) printDepth = undefined;
      else if (isName(token, "print", "printf")) printDepth = depth;
      else if (isSymbol(token, ">", ">>") && depth === printDepth) this.redirect(index);
      else if (isSymbol(token, "|", "|&")) this.pipe(index);
      else if (isSymbol(token, "@")) this.directive(index);
      else if (token.kind === "name") this.name(token.text, index);
    }
  }

  private valueAt(start: number, stops: readonly string[] = [], step = 1): Value {
    this.cachedValues ??= new AwkValues(this.tokens, this.context.settings);
    return this.cachedValues.of(expressionAt(this.tokens, start, stops, step));
  }

  private run(command: Value): void {
    this.call.shell(command, { detached: true, stdin: UNKNOWN_STREAM });
  }

  private open(path: Value, file: () => void): void {
    if (prefixOf(path).startsWith("/inet")) this.call.act("change-remote", "awk opens a network connection");
    else file();
  }

  private redirect(index: number): void {
    const path = this.valueAt(index + 1);
    const mode = isSymbol(this.tokens[index], ">>") ? "edit" : "replace";
    this.open(path, () => this.call.write(path, { mode }));
  }

  private pipe(index: number): void {
    const feedsGetline = isName(this.tokens[index + 1], "getline");
    const command = feedsGetline ? this.valueAt(index - 1, [",", "=", ...COMPARISONS], -1) : this.valueAt(index + 1);
    this.open(command, () => this.run(command));
  }

  private directive(index: number): void {
    const [word, argument] = [this.tokens[index + 1], this.tokens[index + 2]];
    if (word?.kind === "regex" || isName(word, "namespace")) return;
    if (isName(word, "include", "load") && argument?.kind === "string") this.context.include(argument.text);
    else this.call.act("unreadable", "awk calls a function whose name is known only at run time");
  }

  private name(name: string, index: number): void {
    if (name === "system") this.run(this.valueAt(index + 2));
    else if (name === "getline") this.getline(index);
    else if (name === "ENVIRON" && !this.hasFixedKey(index)) this.call.act("show-secrets", "awk's ENVIRON");
    else if (name === "ENVIRON" && this.tokens.some((token) => isName(token, "print", "printf")))
      showVariable(this.call, this.tokens[index + 2]?.text ?? "");
    else if (name === "ARGV") this.argv(index);
  }

  private getline(index: number): void {
    const variable = expressionAt(this.tokens, index + 1, [",", ...COMPARISONS]);
    const operator = index + 1 + variable.length;
    if (!isSymbol(this.tokens[operator], "<")) return;
    const path = this.valueAt(operator + 1, [",", ...COMPARISONS]);
    this.open(path, () => this.call.read(path));
  }

  private hasFixedKey(index: number): boolean {
    const [open, key, close] = this.tokens.slice(index + 1, index + 4);
    return isSymbol(open, "[") && key?.kind === "string" && isSymbol(close, "]");
  }

  private argv(index: number): void {
    if (!isSymbol(this.tokens[index + 1], "[")) {
      if (!isName(this.tokens[index - 1], "in", "delete")) this.context.input(UNKNOWN);
      return;
    }
    const operator = index + expressionAt(this.tokens, index + 2, []).length + 3;
    if (!isSymbol(this.tokens[operator], "=")) return;
    const path = this.valueAt(operator + 1);
    if (textOf(path) !== "") this.context.input(path);
  }
}

/** What a program of one rule prints: whole lines, one field or line numbers. */
function outputOf(tokens: readonly Token[], records: Stream, separator: Value | undefined): Stream {
  const brace = tokens.findIndex((token) => isSymbol(token, "{"));
  const pattern = brace < 0 ? tokens : tokens.slice(0, brace);
  if (pattern.some((token) => isSymbol(token, "=", ";") || isName(token, "sub", "gsub", "getline", "system"))) {
    return UNKNOWN_STREAM;
  }
  const [first, next] = pattern;
  const isRequired =
    first?.kind === "regex" &&
    (!next || isSymbol(next, "&&")) &&
    !pattern.some((token) => isSymbol(token, "||", "?", ","));
  const input = (isRequired && rowsMatching(records, [known(first.text)])) || records;
  const words = tokens.slice(pattern.length).filter((token) => !isSymbol(token, ";") && !isName(token, "exit"));
  const action = words.map((token) => (token.kind === "string" ? '""' : token.text)).join(" ");
  if (["", "{ print }", "{ print $ 0 }"].includes(action)) return someLinesOf(input);
  if (/^\{ print (?:NR|FNR|NF) \}$/.test(action)) return linesStream([NUMBER]);
  const position = /^\{ print \$ (\d+) \}$/.exec(action)?.[1];
  const character = textOf(separator);
  if (!position || (separator && character?.length !== 1)) return UNKNOWN_STREAM;
  return fieldStream(input, character === " " ? undefined : character, Number(position));
}

/** Reports the files, commands and environment that an awk program uses. */
export function runAwk(call: Call, code: string, context: AwkContext): Stream | undefined {
  const tokens = awkTokens(code);
  if (tokens) new AwkProgram(tokens, context, call).report();
  else call.act("unreadable", "the awk program leaves a string or regular expression open");
  return tokens && outputOf(tokens, context.records, context.separator);
}
