import {
  type Effect,
  isNumeric,
  mergeOrigins,
  type Origin,
  type Stream,
  shapeOf,
  withOrigin,
} from "../effects/index.ts";
import type { Scope } from "./analysis.ts";

/**
 * A read of a secret counts as showing it. Where the text is captured instead, the read becomes a load and
 * the text carries its origin, so that whichever command gets it next shows or sends it anew.
 */
export function withhold(origin: Origin | undefined): void {
  const effect = origin?.secret;
  if (effect?.kind === "read" && effect.use === "show" && effect.place.secret === "project") effect.use = "load";
}

const showsSecret = (effect: Effect): boolean =>
  effect.kind === "read"
    ? effect.use === "show" && (effect.place.secret !== undefined || effect.place.holdsCredentials === true)
    : effect.kind === "show-secrets" || effect.kind === "show-credential";

const usesNetwork = (effect: Effect): boolean =>
  effect.kind === "fetch" || effect.kind === "change-remote" || ("host" in effect && effect.host !== undefined);

const revealsNothing = (output: Stream): boolean =>
  output.kind === "text" && (shapeOf(output.value) === "" || isNumeric(output.value));

/**
 * Follows secrets and downloads through one program, given its effects. Returns its output with their origin.
 * What a wrapper receives, the command inside it has passed on already.
 */
export function traceOutput(
  { analysis, trail }: Scope,
  effects: readonly Effect[],
  received: Origin | undefined,
  output: Stream,
  isWrapper: boolean,
): Stream {
  const network = effects.find(usesNetwork);
  const printed = output.kind === "text" ? output.value.origin?.loaded : undefined;
  let shown = effects.find(showsSecret);
  if (received?.secret && network) {
    const { secret } = received;
    analysis.act("send-secret", "place" in secret ? secret.place.path : `the output of ${secret.subject}`, trail);
  } else if (!isWrapper) {
    const passedOn = received?.secret ?? printed;
    const isQuiet = revealsNothing(output) && effects.every((effect) => effect.kind === "read");
    if (passedOn && !isQuiet)
      shown = analysis.emit(passedOn.kind === "read" ? { ...passedOn, use: "show" } : passedOn, trail);
  }
  // A program that does more than read may have put the secret elsewhere, so capturing its output changes nothing.
  const leaks = effects.some(
    (effect) => effect.kind !== "read" && effect.kind !== "inspect" && !("place" in effect && effect.place.secret),
  );
  const secret = shown && leaks ? { ...shown } : shown;
  const download = network !== undefined || received?.download;
  const own = secret || download ? { secret, download } : undefined;
  const origin = mergeOrigins(own, received?.environment ? { environment: true } : undefined);
  return withOrigin(secret ? { ...output, origin: undefined } : output, origin);
}
