import type { Effect } from "../effects/index.ts";
import { isDoubt } from "./doubts.ts";
import { ruleFor } from "./match.ts";
import { type RuleId, verdictOf } from "./table.ts";
import type { Matcher } from "./user/rule.ts";

/**
 * Whether an allow of this kind can lift a built-in verdict. A wide rule such as `rm` or `~/**` is not consent to the
 * worst that it could match, so those verdicts give way only to a rule that is about them.
 */
export function isLiftableBy(matcher: Matcher, effect: Effect, builtIn: RuleId): boolean {
  if (builtIn === "policy-change") return false;
  if (matcher === "rule") return true;
  if (builtIn === "catastrophe" || builtIn === "send-secret" || builtIn === "run-download") return false;
  if (builtIn === "send-secret/credential") return matcher === "host";
  if (builtIn === "credentials") return matcher === "read" || effect.kind === "show-credential";
  // An unknown program that the user allows may still be a wrapper.
  if ("wrapped" in effect && effect.wrapped?.some((inner) => verdictOf(ruleFor(inner), "default") === "deny"))
    return false;
  return !isDoubt(effect) || effect.kind === "unknown-program" || effect.kind === "unknown-option";
}
