import type { Action, EffectDetail } from "../effects/index.ts";
import type { Setup } from "../evaluate/index.ts";

const DOUBTS: ReadonlySet<string> = new Set<Action>([
  "unknown-program",
  "unknown-option",
  "unreadable",
  "syntax-error",
  "limit",
]);

/** Whether an effect only says that something could not be told. */
export const isDoubt = (effect: EffectDetail): boolean =>
  "place" in effect ? effect.place.zone === "unbounded" && effect.kind !== "read" : DOUBTS.has(effect.kind);

/**
 * What cannot be told inside a project's script is project code, like a script that is not read at all. In the project's
 * own check, an unknown program is part of that check. One that may wrap another command is judged by that command,
 * and one with a sign of harm by that sign.
 */
export const meaningInScript: Setup["meaningInScript"] = (effect, { via, verifies }) => {
  if (!isDoubt(effect) || (!("place" in effect) && (effect.wrapped || effect.sign))) return effect;
  return { kind: verifies && effect.kind === "unknown-program" ? "verify" : "run", subject: via.at(-1) ?? "" };
};
