import { type Decision, printable } from "../../policy/index.ts";

/** The ids of refusals that come from a gate, not from the table of effects. */
export type GateRule = "config-error" | "gate-error" | "role-cannot-spawn" | "high-risk-tool";

export function refusal(rule: GateRule, reason: string, advice: string): Decision {
  return {
    verdict: "deny",
    reason: printable(reason),
    rule,
    advice,
    commandClass: "unknown",
    span: { start: 0, end: 0 },
    effects: [],
    verification: { verifies: false, proves: false },
  };
}

/** One line for the model or, in an ask, for the person. `onceId` is given where allow-once can let it through. */
export function messageOf({ verdict, reason, advice, rule }: Decision, onceId?: string, notice?: string): string {
  const once = onceId && `The user can let it through once with \`omx-policy allow-once ${onceId}\`, or add a rule.`;
  const parts = verdict === "deny" ? [advice, once] : [];
  return [`omx-policy (${rule}): ${reason}`, ...parts, notice && printable(notice)].filter(Boolean).join(" ");
}
