import type { Judgement } from "./judged-effect.ts";
import { type Profile, type RuleId, verdictOf } from "./table.ts";
import type { RuleSet } from "./user/rule-set.ts";

/** A command that was not read to its end might match any rule. */
const UNREAD: readonly string[] = ["unreadable", "syntax-error", "over-limit"] satisfies RuleId[];

const keyOf = ({ effect: { span, rule, reason } }: Judgement): string => `${span.start} ${rule} ${reason}`;

function asFinal(judgement: Judgement): Judgement {
  const { effect } = judgement;
  const reason = effect.userRule
    ? effect.reason
    : `${effect.reason.slice(0, -1)}; the managed config makes that final.`;
  return { ...judgement, isFinal: true, effect: { ...effect, reason, suggestion: undefined, remember: undefined } };
}

/**
 * Adds the stops that nobody may lift. `alone` is the same call judged under the managed config alone, whose `rules`
 * and `profile` are given.
 */
export function withFinalStops(
  judgements: readonly Judgement[],
  alone: readonly Judgement[],
  rules: RuleSet | undefined,
  profile: Profile | undefined,
): Judgement[] {
  const hasStops = rules?.rules.some(({ verdict }) => verdict !== "allow") === true;
  const isFinal = (rule: RuleId) =>
    rule === "policy-change" || (hasStops && UNREAD.includes(rule)) || (profile && verdictOf(rule, profile) === "deny");
  const stops = alone.filter(
    ({ effect }) => effect.verdict !== "allow" && (effect.userRule || isFinal(effect.rule as RuleId)),
  );
  const keys = new Set(stops.map(keyOf));
  // Among equals the first decides, and a refusal should name the rule that cannot be lifted.
  return [...stops.map(asFinal), ...judgements.filter((one) => !keys.has(keyOf(one)))];
}
