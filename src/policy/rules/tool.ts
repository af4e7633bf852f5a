import type { Span } from "../../parser/index.ts";
import { describeCommand } from "./describe.ts";
import { byUserRule, commandJudgement, type Judgement, underRule } from "./judged-effect.ts";
import type { Profile } from "./table.ts";
import type { RuleSet } from "./user/rule-set.ts";

/** Judges a host's tool by its name. An allow lifts only the doubt about the tool, not what its paths show. */
export function judgeTool(
  name: string,
  isUnknown: boolean,
  span: Span,
  profile: Profile,
  rules?: RuleSet,
): Judgement[] {
  const named = [...(rules?.named("tool", name) ?? []), ...((isUnknown && rules?.forRule("unknown-tool")) || [])];
  if (!isUnknown && named.length === 0) return [];
  const tool = commandJudgement(`the tool ${name}`, span);
  const stops = named.filter(({ rule }) => rule.verdict !== "allow").map((match) => byUserRule(tool, match, profile));
  if (!isUnknown) return stops;
  const allow = named.find(({ rule }) => rule.verdict === "allow");
  const reason = describeCommand(`the tool ${name}, whose effects are not known`, []);
  const doubt = underRule({ ...tool.effect, reason }, "unknown-tool", profile, { verdict: "allow", tool: name });
  return [allow ? byUserRule(doubt, allow, profile) : doubt, ...stops];
}
