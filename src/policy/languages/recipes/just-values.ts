import { posix } from "node:path";
import { type Expression, type Justfile, readTokens, takeValue } from "../../../parser/just/justfile.ts";
import { type Call, textOf } from "../../catalogue/core/index.ts";
import { COST, spend } from "./allowance.ts";
import { isFinal, outputOf, RUN_TIME, referenceTo } from "./lines.ts";

export type Scope = ReadonlyMap<string, string>;

const MAX_LENGTH = 100_000;
const MAX_TOKENS = 200;

export function unquote(token: string): string {
  const width = /^(?:'''|"""|```)/.test(token) ? 3 : 1;
  const text = token.slice(width, -width);
  return token.startsWith('"')
    ? text.replace(/\\(.)/g, (_, letter) => ({ n: "\n", t: "\t" })[letter as string] ?? letter)
    : text;
}

/** Works out a justfile's expressions as shell code, in which what is not known is a substitution. */
export class JustValues {
  private readonly values: Map<string, string>;

  constructor(
    private readonly justfile: Justfile,
    overrides: Scope,
    private readonly call: Call,
    private readonly invokedIn: string,
  ) {
    this.values = new Map(overrides);
  }

  variable(name: string): string {
    const found = this.values.get(name);
    const expression = this.justfile.variables.get(name);
    if (found !== undefined || !expression) return found ?? RUN_TIME;
    // Set first, so that a variable that names itself ends.
    this.values.set(name, RUN_TIME);
    const value = this.values.size > MAX_TOKENS * 5 ? RUN_TIME : this.evaluate(expression, new Map());
    this.values.set(name, value);
    return value;
  }

  evaluate(expression: Expression, scope: Scope): string {
    if (expression.length > MAX_TOKENS || expression.some((token) => /^(?:if|&&|\|)$/.test(token))) {
      for (const token of expression) if (token.startsWith("`")) this.shell(unquote(token));
      return RUN_TIME;
    }
    const tokens = [...expression];
    let value = "";
    while (tokens.length > 0 && value.length < MAX_LENGTH)
      value += this.term(takeValue(tokens, { calls: true }), scope);
    spend(COST.item + COST.expandedCharacter * value.length);
    return value.length < MAX_LENGTH ? value : RUN_TIME;
  }

  /** Fills in the `{{ }}` of a recipe's line. */
  interpolate(line: string, scope: Scope): string {
    const [start = "", ...pieces] = line.split("{{");
    return pieces.reduce((text, piece) => {
      const end = piece.indexOf("}}");
      if (end < 0) return `${text}{{${piece}`;
      return text + this.evaluate(readTokens(piece.slice(0, end), spend)[0], scope) + piece.slice(end + 2);
    }, start);
  }

  private shell(code: string): string {
    spend(COST.command);
    this.call.shell(code, { detached: true });
    return outputOf(code);
  }

  private term([first = "", ...rest]: Expression, scope: Scope): string {
    if (first === "+" || first === "/") return first === "/" ? "/" : "";
    if (first.startsWith("`")) return this.shell(unquote(first));
    if (/^['"]/.test(first)) return unquote(first);
    if (first === "(") return this.evaluate(rest.slice(0, -1), scope);
    if (rest.length === 0) return scope.get(first) ?? this.variable(first);
    const [tokens, values] = [rest.slice(1, -1), [""]];
    while (tokens.length > 0) {
      const value = takeValue(tokens, { calls: true });
      values.push(value[0] === "," ? "" : values.pop() + this.term(value, scope));
    }
    return this.apply(first, values);
  }

  private apply(name: string, values: readonly string[]): string {
    const [first = "", second] = values;
    const directory = textOf(this.call.cwd) ?? RUN_TIME;
    switch (name.replace(/_directory$/, "_dir")) {
      case "justfile_dir":
      case "source_dir":
        return directory;
      case "invocation_dir":
        return this.invokedIn;
      case "home_dir":
        return "${HOME}";
      case "just_executable":
        return "just";
      case "env":
      case "env_var":
      case "env_var_or_default": {
        const value = this.call.variable(first);
        return value ? referenceTo(first, value) : (second ?? RUN_TIME);
      }
      case "join":
        return values.join("/");
      case "absolute_path":
        return isFinal(first + directory) ? posix.resolve(directory, first) : RUN_TIME;
      case "quote":
        return isFinal(first) ? `'${first.replaceAll("'", "'\\''")}'` : `"${first}"`;
      case "shell":
        return this.shell(first);
      default:
        return RUN_TIME;
    }
  }
}
