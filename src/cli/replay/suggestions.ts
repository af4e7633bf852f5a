import type { Decision, UserRule } from "../../policy/index.ts";
import { reachOf, remedyFor } from "../remedy.ts";

export interface Suggestion {
  /** Config rules that are needed together. */
  readonly rules: readonly UserRule[];
  /** What else each lets through. */
  readonly reach: readonly string[];
  /** How many stopped calls they let through, given the suggestions before them. */
  readonly commands: number;
}

/** A command that needs more than this is not worth lifting by rules. */
const MAX_RULES = 3;

/** Counts stopped commands by the rules that each needs, as JSON texts joined by newlines. */
export class Suggestions {
  private readonly needs = new Map<string, number>();

  add(command: string, decision: Decision): void {
    const { rules } = remedyFor(command, decision);
    if (rules.length === 0 || rules.length > MAX_RULES) return;
    const key = rules
      .map((rule) => JSON.stringify(rule))
      .sort()
      .join("\n");
    this.needs.set(key, (this.needs.get(key) ?? 0) + 1);
  }

  /** Takes, each time, the rules that let the most commands through for their number. */
  best(count: number): Suggestion[] {
    const chosen: Suggestion[] = [];
    const worth = ([key, commands]: [string, number]) => commands / key.split("\n").length;
    for (let needs = this.needs; chosen.length < count && needs.size > 0; ) {
      const [bestKey, commands] = [...needs].reduce((best, next) => (worth(next) > worth(best) ? next : best));
      const rules = bestKey.split("\n");
      const parsed = rules.map((rule): UserRule => JSON.parse(rule));
      chosen.push({ rules: parsed, reach: parsed.map(reachOf), commands });
      const left = new Map<string, number>();
      for (const [key, waiting] of needs) {
        const rest = key
          .split("\n")
          .filter((rule) => !rules.includes(rule))
          .join("\n");
        if (rest !== "") left.set(rest, (left.get(rest) ?? 0) + waiting);
      }
      needs = left;
    }
    return chosen;
  }
}
