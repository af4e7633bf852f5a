import type { GateResult } from "../../gate/index.ts";

/** Grok shows the model no more of a refusal than this. */
const MAX_LENGTH = 256;

function withoutMiddle(text: string, length: number): string {
  const characters = [...text];
  const half = Math.floor((length - 1) / 2);
  return characters.length <= length ? text : [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
}

/** A refusal that Grok does not cut. The advice gives way first, then the middle of the reason, never the way out. */
export function fittedMessage({ message, decision, id, offer }: GateResult, advice?: string): string {
  if (!advice && message.length <= MAX_LENGTH) return message;
  // The person must know what approving teaches, so that comes before whatever may be cut.
  if (offer) return `${offer} ${message.replace(offer, "").trim()}`;
  const commands = ["allow-once", "allow"].map((name) => `\`omx-policy ${name} ${id}\``);
  const offered = commands.filter((command) => message.includes(command));
  const wayOut = offered.length > 0 ? ` The user can run ${offered.join(" or ")}.` : "";
  const reason = `omx-policy (${decision.rule}): ${decision.reason}`;
  const whole = `${reason} ${advice ?? decision.advice}${wayOut}`;
  return whole.length <= MAX_LENGTH ? whole : withoutMiddle(reason, MAX_LENGTH - wayOut.length) + wayOut;
}
