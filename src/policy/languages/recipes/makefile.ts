import { type Call, wordsOf } from "../../catalogue/core/index.ts";
import { COST, spend } from "./allowance.ts";
import { isFinal, linesOfFile, RUN_TIME } from "./lines.ts";
import { findOutside, splitOutside, stemOf, withStem } from "./make-functions.ts";
import { type Assignment, escapeDollars, type MakeVariables } from "./make-variables.ts";

export interface Rule {
  readonly prerequisites: readonly string[];
  readonly recipe: string[];
  readonly stem?: string;
}

/** Whether a conditional's lines are taken, and whether an earlier branch of it was. */
interface Branch {
  taken: boolean | "maybe";
  earlier: boolean | "maybe";
}

const MAX_FILES = 30;
const CONDITIONAL = /^(ifeq|ifneq|ifdef|ifndef)(?:\s+|(?=\())(.*)$/s;

/** Joins continued lines. A recipe keeps its backslashes for the shell. */
function logicalLines(text: string): string[] {
  const lines: string[] = [];
  let isContinued = false;
  for (const line of linesOfFile(text)) {
    lines.push(isContinued ? `${lines.pop()}\n${line.replace(/^\t/, "")}` : line);
    let backslashes = 0;
    while (line[line.length - 1 - backslashes] === "\\") backslashes++;
    isContinued = backslashes % 2 === 1;
  }
  return lines;
}

function withoutComment(line: string): string {
  let hash = findOutside(line, "#");
  while (hash > 0 && line[hash - 1] === "\\") hash = findOutside(line, "#", hash + 1);
  return (hash < 0 ? line : line.slice(0, hash)).replaceAll("\\#", "#");
}

/** The words of expanded text, without breaking up a substitution. */
const namesIn = (text: string): string[] => splitOutside(text, " \t\n").filter((word) => word !== "" && word !== "|");

function parseAssignment(line: string): (Assignment & { readonly exports: boolean }) | undefined {
  const first = findOutside(line, ":=");
  const [operator] = first < 0 ? [] : (/^:{0,3}=/.exec(line.slice(first)) ?? []);
  if (operator === undefined) return undefined;
  const mark = operator === "=" && /[?+!]/.test(line.charAt(first - 1)) ? line.charAt(first - 1) : "";
  const words = namesIn(line.slice(0, first - mark.length));
  return {
    name: words.at(-1) ?? "",
    operator: mark + operator,
    text: line.slice(first + operator.length).trim(),
    overrides: words.includes("override"),
    exports: words.includes("export"),
  };
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  spend(COST.item);
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The rules of a makefile and of the files that it includes. */
export class Makefile {
  readonly rules = new Map<string, Rule[]>();
  readonly targetVariables = new Map<string, Assignment[]>();
  firstTarget: string | undefined;
  private readonly files = new Set<string>();
  private readonly branches: Branch[] = [];
  private recipe: string[] | undefined;

  constructor(
    readonly variables: MakeVariables,
    private readonly call: Call,
  ) {
    variables.evaluate = (text) => this.readLines(text);
  }

  read(name: string, text: string): void {
    this.files.add(name);
    this.variables.assign({ name: "MAKEFILE_LIST", operator: "+=", text: escapeDollars(name) });
    this.readLines(text);
  }

  private readLines(text: string): void {
    const lines = logicalLines(text);
    spend(text.length + COST.item * lines.length);
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index] ?? "";
      const prefix = this.variables.definition(".RECIPEPREFIX")?.[0] ?? "\t";
      if (this.recipe && line.startsWith(prefix)) {
        if (this.isActive) this.recipe.push(line.slice(1));
        continue;
      }
      const statement = withoutComment(line.replaceAll("\\\n", " ")).trim();
      const defined = /^(?:(?:export|override)\s+)?define\s+([^\s:?+=]+)/.exec(statement)?.[1];
      if (defined !== undefined) {
        const start = index + 1;
        while (index < lines.length && !/^endef\b/.test(lines[index]?.trim() ?? "")) index++;
        if (this.isActive) this.assign({ name: defined, operator: "=", text: lines.slice(start, index).join("\n") });
      } else if (statement !== "" && !this.conditional(statement) && this.isActive) this.statement(statement, line);
    }
    this.recipe = undefined;
  }

  private get isActive(): boolean {
    return this.branches.at(-1)?.taken !== false;
  }

  private assign(assignment: Assignment): void {
    this.variables.assign(assignment, this.branches.at(-1)?.taken !== "maybe");
  }

  private test(condition: string): boolean | "maybe" {
    const [, keyword = "", rest = ""] = CONDITIONAL.exec(condition) ?? [];
    if (keyword === "") return true;
    const negated = keyword.startsWith("ifn");
    if (keyword.endsWith("def")) {
      const definition = this.variables.definition(this.variables.expand(rest));
      return definition === undefined && !this.variables.isComplete ? "maybe" : Boolean(definition) !== negated;
    }
    const written = rest.startsWith("(")
      ? splitOutside(rest.slice(1, -1), ",")
      : namesIn(rest).map((side) => side.slice(1, -1));
    const sides = written.map((side) => this.variables.expand(side).trim());
    if (sides.length !== 2 || sides.some((side) => !isFinal(side) || side.includes("*"))) return "maybe";
    return (sides[0] === sides[1]) !== negated;
  }

  private conditional(statement: string): boolean {
    const isElse = /^else(?:\s|$)/.test(statement);
    if (!isElse && statement !== "endif" && !CONDITIONAL.test(statement)) return false;
    const closed = isElse || statement === "endif" ? this.branches.pop() : undefined;
    if (statement === "endif") return true;
    const [outer = true, earlier = false] = [this.branches.at(-1)?.taken, closed?.earlier];
    const holds = outer !== false && earlier !== true && this.test(isElse ? statement.slice(4).trim() : statement);
    const taken = holds && (outer === "maybe" || earlier === "maybe" ? "maybe" : holds);
    this.branches.push({ taken, earlier: holds === true || earlier || holds });
    return true;
  }

  private statement(statement: string, line: string): void {
    this.recipe = undefined;
    const assignment = parseAssignment(statement);
    const [keyword = "", ...names] = wordsOf(statement);
    if (assignment) {
      const name = this.variables.expand(assignment.name);
      if (assignment.exports) this.variables.exported.add(name);
      this.assign({ ...assignment, name });
    } else if (/^[-s]?include$/.test(keyword)) {
      for (const file of namesIn(this.variables.expand(names.join(" ")))) this.include(file, keyword !== "include");
    } else if (keyword === "export") for (const name of names) this.variables.exported.add(name);
    else if (findOutside(statement, ":") >= 0) this.rule(statement, line);
    // A line of function calls can expand to rules.
    else if (!/^(?:unexport|vpath|undefine)$/.test(keyword) && this.variables.expand(statement).trim() !== "") {
      this.variables.isComplete = false;
    }
  }

  private include(file: string, isOptional: boolean): void {
    // Compilers write `.d` files, which hold nothing but prerequisites.
    if (this.files.has(file) || file.endsWith(".d")) return;
    const isNamed = isFinal(file) && !/[*?[]/.test(file);
    if (isNamed && isOptional && !this.call.exists(file)) return;
    // Values from an env file must not reach a reason or a log.
    const isEnvFile = /(?:^|\/)\.env|\.env$/.test(file);
    if (isNamed && isEnvFile) this.call.read(file, { use: "load" });
    const text = isNamed && !isEnvFile && this.files.size < MAX_FILES ? this.call.fileText(file) : undefined;
    if (text === undefined) this.variables.isComplete = false;
    else this.read(file, text);
  }

  private rule(statement: string, line: string): void {
    const colon = findOutside(statement, ":");
    const targets = namesIn(this.variables.expand(statement.slice(0, colon).replace(/&$/, "")));
    const [head = "", inline] = splitOutside(statement.slice(colon + 1).replace(/^:/, ""), ";");
    const assignment = parseAssignment(head);
    if (assignment) {
      for (const target of targets) append(this.targetVariables, target, assignment);
      return;
    }
    const [first = [], afterPattern] = splitOutside(head, ":").map((part) => namesIn(this.variables.expand(part)));
    const recipe = inline === undefined ? [] : [line.slice(findOutside(line, ";") + 1)];
    this.recipe = recipe;
    for (const target of targets) {
      if (target.includes(RUN_TIME)) this.variables.isComplete = false;
      const stem = afterPattern && (stemOf(first[0] ?? "", target) ?? "");
      spend(afterPattern?.length ?? 0);
      const prerequisites = afterPattern?.map((pattern) => withStem(pattern, stem ?? "")) ?? first;
      append(this.rules, target, { prerequisites, recipe, stem });
      if (!/^\.[^/]*$|%/.test(target)) this.firstTarget ??= target;
    }
  }
}
