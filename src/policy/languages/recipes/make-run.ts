import { posix } from "node:path";
import { type Call, known } from "../../catalogue/core/index.ts";
import { isCheck, reportUnreadRelease, runUnread } from "../../catalogue/tasks/targets.ts";
import { COST, spend } from "./allowance.ts";
import { isFinal, MAX_TARGETS, RUN_TIME, runLine } from "./lines.ts";
import { stemOf, withStem } from "./make-functions.ts";
import type { Makefile, Rule } from "./makefile.ts";

const MAX_DEPTH = 50;

export interface MakeMode {
  readonly isDryRun: boolean;
  readonly ignoresErrors: boolean;
}

function automaticVariables(target: string, prerequisites: readonly string[], stem: string): Map<string, string> {
  const all = prerequisites.join(" ");
  const values = { "@": target, "<": prerequisites[0] ?? "", "^": all, "+": all, "?": all, "*": stem };
  return new Map(
    Object.entries(values).flatMap(([name, value]) => [
      [name, value],
      [`${name}D`, posix.dirname(value)],
      [`${name}F`, posix.basename(value)],
    ]),
  );
}

/** Follows goals through a makefile's rules. Every target counts as out of date. */
export class MakeRun {
  private readonly visited = new Set<string | Rule>();
  private readonly patterns: readonly (readonly [string, Rule])[];
  private targetsRead = 0;

  constructor(
    private readonly makefile: Makefile,
    private readonly mode: MakeMode,
  ) {
    this.patterns = [...makefile.rules]
      .filter(([pattern]) => pattern.includes("%"))
      .flatMap(([pattern, rules]) =>
        rules.filter(({ recipe }) => recipe.length > 0).map((rule) => [pattern, rule] as const),
      )
      .sort(([a], [b]) => b.length - a.length);
  }

  goal(name: string, call: Call): void {
    call.inside({ label: `make target "${name}"`, verifies: isCheck(name) }, (inner) => this.make(name, 0, inner));
  }

  /** A pattern rule is read once for prerequisites, however many files it builds. */
  private implicitRule(target: string, isGoal: boolean): Rule | "read" | undefined {
    spend(this.patterns.length);
    for (const [pattern, rule] of this.patterns) {
      const stem = stemOf(pattern, target);
      if (!stem || (pattern === "%" && !isGoal)) continue;
      if (this.visited.has(rule) && !isGoal) return "read";
      this.visited.add(rule);
      return { recipe: rule.recipe, stem, prerequisites: rule.prerequisites.map((name) => withStem(name, stem)) };
    }
    return undefined;
  }

  private make(target: string, depth: number, call: Call): void {
    const isGoal = depth === 0;
    if (this.visited.has(target)) return;
    this.visited.add(target);
    const { rules, variables, targetVariables } = this.makefile;
    const explicit = rules.get(target) ?? [];
    const implicit = explicit.some(({ recipe }) => recipe.length > 0) ? undefined : this.implicitRule(target, isGoal);
    const found = typeof implicit === "object" ? [implicit, ...explicit] : explicit;
    spend(COST.fileLookup);
    if (found.length === 0 && !isGoal && (implicit || call.exists(target))) return;
    const hasRecipe = found.some(({ recipe }) => recipe.length > 0);
    if (found.length === 0 || (hasRecipe && ++this.targetsRead > MAX_TARGETS) || depth > MAX_DEPTH) {
      if (!this.mode.isDryRun) runUnread(known(target), call);
      return;
    }
    const prerequisites = found.flatMap((rule) => rule.prerequisites);
    variables.within(targetVariables.get(target) ?? [], () => {
      for (const name of prerequisites) this.make(name, depth + 1, call);
      const locals = automaticVariables(target, prerequisites, found.find(({ stem }) => stem)?.stem ?? "");
      const lines = found.flatMap(({ recipe }) => recipe).filter((line) => this.runs(line));
      const expanded = lines.map((line) => variables.expand(line, locals));
      this.runRecipe(expanded, call);
      if (this.mode.isDryRun) return;
      const isUnread = hasRecipe
        ? expanded.some((line) => line.includes(RUN_TIME))
        : !variables.isComplete || !prerequisites.every(isFinal);
      if (isUnread) reportUnreadRelease(target, call);
      // Make's built-in rules compile a file that has no recipe.
      if (!hasRecipe && !this.isPhony(target) && prerequisites.some((name) => name.includes("."))) call.act("run");
    });
  }

  private isPhony(target: string): boolean {
    return this.makefile.rules.get(".PHONY")?.some(({ prerequisites }) => prerequisites.includes(target)) ?? false;
  }

  /** A dry run still runs the lines that start with `+` or name `$(MAKE)`, and expands the others. */
  private runs(line: string): boolean {
    if (!this.mode.isDryRun || /^[\s@-]*\+|\$[({]MAKE[)}]/.test(line)) return true;
    this.makefile.variables.expand(line);
    return false;
  }

  private runRecipe(expanded: readonly string[], call: Call): void {
    if (expanded.length === 0) return;
    const { rules, variables } = this.makefile;
    const shell = variables.expand("$(SHELL)").trim();
    if (!/^(?:\S*\/)?(?:env +)?(?:ba|da|z|k)?sh\b|^\$/.test(shell)) {
      call.act("run");
      return;
    }
    const env = variables.environment();
    const commands = expanded
      .flatMap((line) => line.split(/(?<!\\)\n/))
      .map((line) => {
        const [prefix = ""] = /^[\s@+-]*/.exec(line) ?? [];
        return { code: line.slice(prefix.length), ignoresErrors: prefix.includes("-") || this.mode.ignoresErrors };
      });
    if (rules.has(".ONESHELL"))
      runLine(commands.map(({ code }) => code).join("\n"), this.mode.ignoresErrors, env, shell, call);
    else
      for (const { code, ignoresErrors } of commands)
        runLine(code, ignoresErrors || rules.has(".IGNORE"), env, shell, call);
  }
}
