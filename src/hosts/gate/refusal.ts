import { ConfigError } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { type AnyRuleId, type Decision, OptionError, printable } from "../../policy/index.ts";

/** A refusal that comes from a gate, not from the table of effects. */
export function refusal(rule: AnyRuleId, reason: string, advice: string): Decision {
  return {
    verdict: "deny",
    reason: printable(reason),
    rule,
    advice,
    commandClass: "unknown",
    span: { start: 0, end: 0 },
    effects: [],
    atRisk: [],
    verification: { verifies: false, proves: false },
  };
}

export function refusalFor(error: unknown): Decision {
  const message = reportFault(error);
  return error instanceof ConfigError || error instanceof OptionError
    ? refusal("config-error", `The config cannot be used: ${message}`, "Stop and ask the user to fix it.")
    : refusal("gate-error", `The call could not be judged: ${message}`, "Stop and tell the user.");
}

/** One line for the model or, in an ask, for the person. `onceId` is given where allow-once can let it through. */
export function messageOf(decision: Decision, onceId?: string, notice?: string): string {
  const { verdict, reason, advice, rule, effects } = decision;
  const stops = effects.filter((effect) => effect.verdict !== "allow");
  const hasRules = stops.length > 0 && stops.every(({ suggestion }) => suggestion);
  const lasting = hasRules ? `, or from now on with \`omx-policy allow ${onceId}\`` : "";
  const once = onceId && `The user can let it through once with \`omx-policy allow-once ${onceId}\`${lasting}.`;
  const parts = verdict === "deny" ? [advice, once] : [];
  return [`omx-policy (${rule}): ${reason}`, ...parts, notice && printable(notice)].filter(Boolean).join(" ");
}

/** The reason to block with when an adapter itself fails. */
export const failureMessage = (error: unknown): string => messageOf(refusalFor(error));
