import type { RuleId } from "./table.ts";
import type { Matcher } from "./user/rule.ts";

/** A rule from a config file or the `rules` option: whose it is, its key and its pattern. */
export type UserRuleId = `${"user" | "project" | "managed"}:${Matcher}:${string}`;

/** Only a gate and its workflows answer with these. They are here because a decision has one type everywhere. */
type GateRuleId =
  | "allow-once"
  | "remembered"
  | "config-error"
  | "gate-error"
  | "role-cannot-spawn"
  | "high-risk-tool"
  | "unsaved-work"
  | "default-deny"
  | "role-order"
  | "run-order"
  | "plan-not-approved"
  | "collect-results"
  | "delegate-first"
  | "diagnostics"
  | "explore-first"
  | "narrating-comment"
  | "open-todos"
  | "plan-review"
  | "read-before-write"
  | "required-skill";

/** Every id that a decision can name. The package exports it as `RuleId`. */
export type AnyRuleId = RuleId | GateRuleId | UserRuleId;
