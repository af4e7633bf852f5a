import { redactorFor } from "../audit/index.ts";
import { MANAGED_PATH } from "../config/index.ts";
import { type Decision, type JudgedEffect, printable, type UserRule } from "../policy/index.ts";

/** What it takes to let a stopped call through. `allow`, `explain` and `replay` all offer this. */
export interface Remedy {
  /** The rules that are needed together. There are none if anything stands in the way. */
  readonly rules: readonly UserRule[];
  /** Why no rule can or should, one sentence or two for each cause. */
  readonly obstacles: readonly string[];
}

function obstacleOf({ rule, userRule }: JudgedEffect): string {
  if (userRule?.owner === "project")
    return `No allow can beat the project's rule at ${userRule.source}. To allow it, change that rule.`;
  if (userRule) return `No allow can beat the rule at ${userRule.source}. To allow it, change that rule.`;
  switch (rule) {
    case "policy-change":
      return "No rule can allow a change to the policy itself.";
    case "unreadable":
    case "syntax-error":
    case "over-limit":
      return "Part of it cannot be read, so a rule for it would let anything through. Have it written out literally.";
    case "catastrophe":
    case "credentials":
    case "run-download":
    case "send-secret":
      return `No lasting rule should allow what falls under ${rule}.`;
    default:
      return "Any rule for it would let much more through: it takes input, or has a word that a rule cannot hold.";
  }
}

export const FINAL = `The managed config, ${MANAGED_PATH}, makes this final. Only an administrator can change that.`;
const HOLDS_SECRET = "A rule for it would put a secret into the config.";

export function remedyFor(command: string, { effects, managed }: Decision): Remedy {
  if (managed) return { rules: [], obstacles: [FINAL] };
  const stops = effects.filter(({ verdict }) => verdict !== "allow");
  const obstacles = stops.flatMap((effect) => (effect.suggestion ? [] : printable(obstacleOf(effect))));
  if (obstacles.length > 0) return { rules: [], obstacles: [...new Set(obstacles)] };
  const suggested = stops.flatMap(({ suggestion }) => suggestion ?? []);
  const redactor = redactorFor(command, effects);
  const holdsSecret = ({ env = {}, ...rule }: UserRule) =>
    [...Object.values(rule), ...Object.entries(env).map(([name, value]) => `${name}=${value}`)]
      .map(String)
      .some((text) => redactor.derived(text, text.length) !== text);
  if (suggested.some(holdsSecret)) return { rules: [], obstacles: [HOLDS_SECRET] };
  return { rules: [...new Map(suggested.map((rule) => [JSON.stringify(rule), rule])).values()], obstacles: [] };
}

/** What else a suggested rule lets through. */
export function reachOf({ command, read, write, delete: deleted, host, tool }: UserRule): string {
  if (command) return "these words in this folder, whatever the files and scripts that they name hold by then";
  if (host) return `any request to ${host}, from any project`;
  if (tool) return `any call of the tool ${tool}, whatever its arguments, from any project`;
  const access = read ? "read of" : write ? "write to" : "deletion of";
  return `any ${access} ${read ?? write ?? deleted} or what lies below it, from any project`;
}

export const configLine = (rule: UserRule): string =>
  printable(
    `{ ${Object.entries(rule)
      .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`)
      .join(", ")} },`,
  );

/** Each rule as a line of the config, with a comment on how far it reaches. */
export const ruleLines = (rules: readonly UserRule[]): string[] =>
  rules.flatMap((rule) => [`  ${configLine(rule)}`, `  // ${printable(`Lets through ${reachOf(rule)}.`)}`]);
