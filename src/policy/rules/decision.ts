import type { Span } from "../../parser/index.ts";
import type { Effect } from "../effects/index.ts";
import type { Evaluation } from "../evaluate/index.ts";
import { describe } from "./describe.ts";
import { ruleFor } from "./match.ts";
import { type CommandClass, type Profile, RULES, type RuleId, type Verdict, verdictOf } from "./table.ts";

export interface JudgedEffect {
  readonly kind: Effect["kind"];
  /** Where it really leads. Wildcards stay, and `…` marks a part that is known only at run time. */
  readonly path?: string;
  /** The part of the command that causes it. */
  readonly span: Span;
  /** The scripts it was found through, outermost first. */
  readonly via: readonly string[];
  readonly verdict: Verdict;
  readonly rule: string;
  readonly reason: string;
}

export interface Verification {
  /** The command runs the project's tests, type check, linter or format check. */
  readonly verifies: boolean;
  /** An exit status of zero shows that all of those passed. */
  readonly proves: boolean;
}

export interface Decision {
  readonly verdict: Verdict;
  /** One sentence that names the real path or target. */
  readonly reason: string;
  /** A stable id. */
  readonly rule: string;
  /** What the agent could do instead, or that it should stop and ask. */
  readonly advice: string;
  readonly commandClass: CommandClass;
  /** The part of the command that decided the verdict. */
  readonly span: Span;
  readonly effects: readonly JudgedEffect[];
  readonly verification: Verification;
}

const STRICTNESS = { allow: 0, ask: 1, deny: 2 } as const;
const WEIGHTS = new Map(Object.keys(RULES).map((id, index) => [id, index]));

const weightOf = ({ verdict, rule }: JudgedEffect): number =>
  STRICTNESS[verdict] * WEIGHTS.size + (WEIGHTS.get(rule) ?? 0);

function judgeEffect(effect: Effect, profile: Profile): JudgedEffect & { readonly rule: RuleId } {
  const rule = ruleFor(effect);
  const { kind, span, via } = effect;
  const path = "place" in effect ? effect.place.path : undefined;
  return {
    kind,
    path,
    span: { start: span.start, end: span.end },
    via,
    verdict: verdictOf(rule, profile),
    rule,
    reason: describe(effect, rule),
  };
}

/** A loop or a branch can reach one command several times. */
function withoutRepeats<Judged extends JudgedEffect>(effects: Judged[]): Judged[] {
  if (effects.length < 2) return effects;
  return [
    ...new Map(effects.map((effect) => [`${effect.span.start} ${effect.rule} ${effect.reason}`, effect])).values(),
  ];
}

/** The strictest verdict among the effects is the command's. */
export function judge({ effects: found, verifies, proves }: Evaluation, profile: Profile, length: number): Decision {
  const effects = withoutRepeats(found.map((effect) => judgeEffect(effect, profile)));
  const quiet = {
    verdict: "allow",
    rule: "inspect",
    reason: "Changes nothing outside the shell.",
    span: { start: 0, end: length },
  } as const;
  const deciding =
    effects.length > 0
      ? effects.reduce((best, effect) => (weightOf(effect) > weightOf(best) ? effect : best))
      : undefined;
  const { verdict, rule, reason, span } = deciding ?? quiet;
  const isCleanup = rule === "discard-work" && deciding?.kind !== "vcs";
  return {
    verdict,
    reason,
    rule,
    advice: verdict === "allow" ? "Go ahead." : RULES[rule].advice,
    commandClass: isCleanup ? "workspace_cleanup" : RULES[rule].commandClass,
    span,
    effects,
    verification: { verifies, proves },
  };
}
