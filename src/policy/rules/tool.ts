import type { Span } from "../../parser/index.ts";
import { describeCommand } from "./describe.ts";
import { byUserRule, commandJudgement, type Judgement, underRule } from "./judged-effect.ts";
import type { Profile } from "./table.ts";
import type { RuleSet } from "./user/rule-set.ts";

export interface Tool {
  readonly name: string;
  /** It may change things in ways that its operations do not show. */
  readonly isUnknown: boolean;
  /** What suggests that it does harm, as a clause. */
  readonly sign?: string;
  /** It runs code that it is given, so an allow for it would cover anything. */
  readonly runsCode?: boolean;
}

/** Judges a host's tool by its name. An allow lifts only the doubt about the tool, not what its paths show. */
export function judgeTool(
  { name, isUnknown, sign, runsCode }: Tool,
  span: Span,
  profile: Profile,
  rules?: RuleSet,
): Judgement[] {
  const id = sign ? "unknown-tool/risky" : isUnknown ? "unknown-tool" : undefined;
  const named = [...(rules?.named("tool", name) ?? []), ...((id && rules?.forRule(id)) || [])];
  if (!id && named.length === 0) return [];
  const tool = commandJudgement(`the tool ${name}`, span);
  const stops = named.filter(({ rule }) => rule.verdict !== "allow").map((match) => byUserRule(tool, match, profile));
  if (!id) return stops;
  const allow = named.find(({ rule }) => rule.verdict === "allow");
  const reason = describeCommand(`the tool ${name}, ${sign ?? "whose effects are not known"}`, []);
  const suggestion = runsCode || name.includes("*") ? undefined : { verdict: "allow" as const, tool: name };
  const doubt = underRule({ ...tool.effect, reason }, id, profile, suggestion);
  return [allow ? byUserRule(doubt, allow, profile) : doubt, ...stops];
}
