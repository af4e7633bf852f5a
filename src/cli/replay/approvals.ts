import { type Decision, type JudgedEffect, lastsFor } from "../../policy/index.ts";

/** Asking once, for a person who says yes to every prompt, unless told otherwise. A project or conversation is told by its object. */
export class Approvals {
  private readonly keys = new WeakMap<object, Set<string>>();

  apply(decision: Decision, project: object, conversation: object, saysYes = true): Decision {
    if (decision.verdict !== "ask") return decision;
    const keysFor = (key: string) => {
      const scope = lastsFor(key) === "project" ? project : conversation;
      const keys = this.keys.get(scope) ?? new Set();
      this.keys.set(scope, keys);
      return keys;
    };
    const isApproved = ({ remember }: JudgedEffect) => remember !== undefined && keysFor(remember).has(remember);
    const effects = decision.effects.filter((effect) => !isApproved(effect));
    const stops = effects.filter(({ verdict }) => verdict !== "allow");
    // Like the gate, it learns nothing from a prompt that also asks about something without a key.
    const taught = stops.flatMap(({ remember }) => remember ?? []);
    if (saysYes && taught.length === stops.length) for (const key of taught) keysFor(key).add(key);
    const deciding = stops.find(({ reason }) => reason === decision.reason) ?? stops[0];
    return deciding
      ? { ...decision, effects, rule: deciding.rule, reason: deciding.reason }
      : { ...decision, effects, verdict: "allow", rule: "approved" };
  }
}
