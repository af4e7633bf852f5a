import { posix } from "node:path";
import { byName, type Call, textOf, type Value, wordsOf } from "../../catalogue/core/index.ts";
import { COST, spend } from "./allowance.ts";
import { isFinal, outputOf, RUN_TIME, referenceTo } from "./lines.ts";
import { findOutside, splitOutside, substitutePattern, TEXT_FUNCTIONS } from "./make-functions.ts";

const BUILT_IN: Readonly<Record<string, string>> = {
  MAKE: "make",
  RM: "rm -f",
  "CC LD": "cc",
  CXX: "g++",
  CPP: "cc -E",
  AR: "ar",
  AS: "as",
  ARFLAGS: "rv",
  SHELL: "/bin/sh",
  LEX: "lex",
  YACC: "yacc",
};

const MAX_DEPTH = 40;
/** A function whose result could be longer than this is left unknown. */
const MAX_RESULT = 2_000_000;

/** Values of automatic variables, loop variables and function arguments. */
export type Locals = ReadonlyMap<string, string>;

export interface Assignment {
  readonly name: string;
  readonly operator: string;
  readonly text: string;
  /** It beats the command line. */
  readonly overrides?: boolean;
}

export const escapeDollars = (text: string): string => text.replaceAll("$", "$$$$");

/** The variables of one run of make. They expand to shell code, in which what is not known is a substitution. */
export class MakeVariables {
  /** Every included file was read, so a variable that is not defined is empty. */
  isComplete = true;
  readonly exported = new Set<string>();
  /** Reads the text that `$(eval)` is given as lines of the makefile. */
  evaluate: (text: string) => void = () => {};
  private definitions = new Map<string, string>();
  private depth = 0;

  constructor(
    private readonly call: Call,
    private readonly commandLine: ReadonlyMap<string, Value>,
  ) {
    for (const [name, value] of commandLine) {
      const reference = referenceTo(name, value);
      this.definitions.set(name, reference === textOf(value) ? reference : escapeDollars(reference));
    }
  }

  /** With `isCertain` false, the assignment stands in a branch that may not be taken. */
  assign({ name, operator, text, overrides }: Assignment, isCertain = true): void {
    const expandsNow = operator.startsWith(":") || operator === "!=";
    const value = !expandsNow
      ? text
      : escapeDollars(operator === "!=" ? this.shell(this.expand(text)) : this.expand(text));
    const old = this.definition(name);
    if ((this.commandLine.has(name) && !overrides) || (operator === "?=" && old !== undefined)) return;
    if (operator === "+=") this.definitions.set(name, old ? `${old} ${value}` : value);
    else if (isCertain || old === undefined || old === value) this.definitions.set(name, value);
    else this.definitions.set(name, escapeDollars(RUN_TIME));
  }

  /** Runs `body` with a target's own variables in force. */
  within(assignments: readonly Assignment[], body: () => void): void {
    const outer = this.definitions;
    if (assignments.length > 0) this.definitions = new Map(outer);
    spend(assignments.length > 0 ? outer.size + COST.item * assignments.length : 0);
    for (const assignment of assignments) this.assign(assignment);
    body();
    this.definitions = outer;
  }

  /** What recipes find in their environment, besides what make itself was given. */
  environment(): Record<string, string | Value> {
    const values = [...this.exported].map((name) => [name, this.valueOf(name, new Map())] as const);
    return {
      ...Object.fromEntries(values.filter(([, value]) => isFinal(value))),
      ...Object.fromEntries(this.commandLine),
    };
  }

  definition(name: string): string | undefined {
    const defined = this.definitions.get(name);
    if (defined !== undefined) return defined;
    if (name === "CURDIR" || name === "PWD") return escapeDollars(textOf(this.call.cwd) ?? "${PWD}");
    const inherited = name === "SHELL" ? undefined : this.call.variable(name);
    return inherited ? escapeDollars(referenceTo(name, inherited)) : byName(BUILT_IN, name);
  }

  expand(text: string, locals: Locals = new Map()): string {
    if (this.depth >= MAX_DEPTH) return RUN_TIME;
    this.depth++;
    let [expanded, index] = ["", 0];
    for (let dollar = text.indexOf("$"); dollar >= 0; dollar = text.indexOf("$", index)) {
      const next = text.charAt(dollar + 1);
      const isBracketed = next === "(" || next === "{";
      const close = isBracketed ? findOutside(text, next === "(" ? ")" : "}", dollar + 2) : dollar + 1;
      const end = close < 0 ? text.length : close;
      const value = next === "$" ? "$" : this.reference(isBracketed ? text.slice(dollar + 2, end) : next, locals);
      expanded += text.slice(index, dollar) + value;
      spend(COST.item + COST.expandedCharacter * (value.length + end - dollar));
      index = end + 1;
    }
    this.depth--;
    return expanded + text.slice(index);
  }

  private valueOf(name: string, locals: Locals): string {
    const local = locals.get(name);
    if (local !== undefined) return local;
    const definition = this.definition(name);
    if (definition !== undefined) return this.expand(definition, locals);
    return this.isComplete && isFinal(name) && !name.includes(" ") ? "" : RUN_TIME;
  }

  private reference(body: string, locals: Locals): string {
    const [, name, rest] = /^([a-z-]+)[ \t](.*)$/s.exec(body) ?? [];
    if (name !== undefined && rest !== undefined) return this.apply(name, rest.trimStart(), locals);
    const [variable = "", substitution] = splitOutside(body, ":").map((part) => this.expand(part, locals));
    const value = this.valueOf(variable, locals);
    if (substitution === undefined) return value;
    const [from = "", to = ""] = substitution.split("=");
    if (!isFinal(value)) return RUN_TIME;
    return from.includes("%") ? substitutePattern(from, to, value) : substitutePattern(`%${from}`, `%${to}`, value);
  }

  private shell(code: string): string {
    spend(COST.command);
    this.call.shell(code, { detached: true });
    return code.trim() === "pwd" ? (textOf(this.call.cwd) ?? RUN_TIME) : outputOf(code);
  }

  private apply(name: string, rest: string, locals: Locals): string {
    const expand = (text = "") => this.expand(text, locals);
    if (name === "shell") return this.shell(expand(rest));
    const written = splitOutside(rest, ",");
    if (name === "if") {
      const condition = expand(written[0]).trim();
      const [then, otherwise] = [written[1], written.slice(2).join(",")];
      // Either branch may be a command, so both are kept.
      return isFinal(condition) ? expand(condition ? then : otherwise) : `${expand(then)} ${expand(otherwise)}`;
    }
    if (name === "foreach") {
      const [variable, list] = [expand(written[0]).trim(), expand(written[1])];
      const body = written.slice(2).join(",");
      const words = isFinal(list) ? wordsOf(list) : [RUN_TIME];
      spend(COST.item * words.length);
      return words.map((word) => this.expand(body, new Map([...locals, [variable, word]]))).join(" ");
    }
    const values = written.map(expand);
    const [first = "", second = "", third = ""] = values;
    if (name === "call") {
      return this.valueOf(
        first.trim(),
        new Map([...locals, ...values.map((value, index) => [`${index}`, value] as const)]),
      );
    }
    if (name === "or") return values.find((value) => value.trim() !== "") ?? "";
    if (name === "eval") this.evaluate(values.join(","));
    if (/^(?:eval|info|warning|error)$/.test(name)) return "";
    if (name === "file" && first.startsWith(">") && isFinal(first)) this.call.write(first.replace(/^>+/, "").trim());
    return this.applyToText(name, [first, second, third]);
  }

  private applyToText(name: string, values: readonly [string, string, string]): string {
    const [first] = values;
    const rearrange = byName(TEXT_FUNCTIONS, name);
    const largestResult = values[1].length * (first.length + values[2].length);
    if (!values.every(isFinal) || largestResult > MAX_RESULT) return RUN_TIME;
    spend(largestResult / 50 + values.join("").length);
    if (rearrange) return rearrange(...values);
    // The shell expands a pattern to the same files.
    if (name === "wildcard") {
      const paths = wordsOf(first);
      spend(COST.fileLookup * paths.length);
      return paths.filter((path) => /[*?[]/.test(path) || this.call.exists(path)).join(" ");
    }
    const cwd = textOf(this.call.cwd);
    const resolves = cwd !== undefined && (name === "abspath" || name === "realpath");
    return resolves
      ? wordsOf(first)
          .map((path) => posix.resolve(cwd, path))
          .join(" ")
      : RUN_TIME;
  }
}
