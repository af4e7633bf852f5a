import { homedir } from "node:os";
import { redact } from "../../audit/index.ts";
import { type Decision, isPathInside, type JudgedEffect, type UserRule } from "../../policy/index.ts";

export interface Suggestion {
  /** Config rules that are needed together. */
  readonly rules: readonly UserRule[];
  /** How many stopped commands they let through, given the suggestions before them. */
  readonly commands: number;
}

/** A command that needs more than this is not worth lifting by rules. */
const MAX_RULES = 3;

/** However often it would help, giving away the user's credentials or all of home is no advice. */
function isAdvisable({ suggestion, rule }: JudgedEffect): boolean {
  if (suggestion === undefined || rule === "credentials") return false;
  const pattern = suggestion.delete ?? suggestion.write ?? suggestion.read;
  const folder = /^(.*)\*\*\/\*$/s.exec(pattern ?? "")?.[1];
  return folder === undefined || !isPathInside(folder, homedir());
}

/** Counts stopped commands by the rules that each needs, as JSON texts joined by newlines. */
export class Suggestions {
  private readonly needs = new Map<string, number>();

  add({ effects }: Decision): void {
    const stops = effects.filter(({ verdict }) => verdict !== "allow");
    if (stops.length === 0 || !stops.every(isAdvisable)) return;
    const rules = new Set(stops.map(({ suggestion }) => JSON.stringify(suggestion)));
    const key = [...rules].sort().join("\n");
    if (rules.size <= MAX_RULES && redact(key) === key) this.needs.set(key, (this.needs.get(key) ?? 0) + 1);
  }

  /** Takes, each time, the rules that let the most commands through for their number. */
  best(count: number): Suggestion[] {
    const chosen: Suggestion[] = [];
    const worth = ([key, commands]: [string, number]) => commands / key.split("\n").length;
    for (let needs = this.needs; chosen.length < count && needs.size > 0; ) {
      const [bestKey, commands] = [...needs].reduce((best, next) => (worth(next) > worth(best) ? next : best));
      const rules = bestKey.split("\n");
      chosen.push({ rules: rules.map((rule) => JSON.parse(rule)), commands });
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
