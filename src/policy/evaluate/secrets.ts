import { listingIn, printsVariable } from "../catalogue/core/index.ts";
import {
  type Effect,
  isFromAfar,
  isNumeric,
  mergeOrigins,
  type Origin,
  type Stream,
  shapeOf,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import type { Scope } from "./analysis.ts";
import type { Files } from "./files.ts";
import { LOOPBACK } from "./network.ts";
import { omitsSecrets, retract } from "./secret-variables.ts";

/**
 * A read of a secret counts as showing it. Where the text is captured instead, the read becomes a load and
 * the text carries its origin, so that whichever command gets it next shows or sends it anew.
 */
export function withhold(origin: Origin | undefined): void {
  const effect = origin?.secret;
  if (effect?.kind === "read" && effect.use === "show" && effect.place.secret === "project") effect.use = "load";
  else if (printsVariable(effect)) retract(effect);
}

/** Writing a variable to a file is a use of it, unless the file is the screen. */
export function withholdVariable(origin: Origin | undefined, files: Files, path: Value): void {
  if (printsVariable(origin?.secret) && files.locate(path).every(({ zone }) => zone !== "terminal"))
    retract(origin?.secret);
}

const showsSecret = (effect: Effect): boolean =>
  effect.kind === "read"
    ? effect.use === "show" && (effect.place.secret !== undefined || effect.place.holdsCredentials === true)
    : effect.kind === "show-secrets" || effect.kind === "show-credential";

const usesNetwork = (effect: Effect): boolean =>
  effect.kind === "fetch" || effect.kind === "change-remote" || (effect.kind === "run" && effect.host !== undefined);

const isToLoopback = (effect: Effect): boolean => "host" in effect && LOOPBACK.test(effect.host ?? "");

const writesToScreen = (effect: Effect): boolean => effect.kind === "write" && effect.place.zone === "terminal";

const asShown = (effect: Effect): Effect =>
  effect.kind === "read"
    ? { ...effect, use: "show" }
    : effect.kind === "inspect"
      ? { ...effect, kind: "show-secrets" }
      : { ...effect };

const revealsNothing = (output: Stream): boolean =>
  output.kind === "text" && (shapeOf(output.value) === "" || isNumeric(output.value));

/** The secret that a program was given and may print. */
function passedOn(scope: Scope, effects: readonly Effect[], given: Effect, output: Stream): Effect | undefined {
  const onlyFilters = effects.every(({ kind }) => kind === "read" || kind === "inspect");
  if (printsVariable(given)) {
    // A program that works with a secret is not taken to print it, unless it is known to.
    const prints = onlyFilters || output === scope.stdin || (output.kind === "text" && output.value.origin?.loaded);
    return prints && !revealsNothing(output) ? asShown(given) : undefined;
  }
  if (onlyFilters && given === scope.stdin.origin?.secret && listingIn(scope.stdin)) {
    // The filter has taken the listing off the screen, and answers for what is left of it.
    const shown = revealsNothing(output) || omitsSecrets(output, scope) ? undefined : asShown(given);
    if (!shown || listingIn(output)) retract(given);
    return shown;
  }
  return revealsNothing(output) && effects.every(({ kind }) => kind === "read") ? undefined : asShown(given);
}

/**
 * Follows secrets and downloads through one program, given its effects. Returns its output with their origin.
 * What a wrapper receives, the command inside it has passed on already.
 */
export function traceOutput(
  scope: Scope,
  effects: readonly Effect[],
  received: Origin | undefined,
  output: Stream,
  isWrapper: boolean,
): Stream {
  const { analysis, trail } = scope;
  const network = effects.find(usesNetwork);
  const printed = output.kind === "text" ? output.value.origin?.loaded : undefined;
  let shown = effects.find(showsSecret);
  if (received?.secret && network && !printsVariable(received.secret)) {
    const { secret } = received;
    analysis.act("send-secret", "place" in secret ? secret.place.path : `the output of ${secret.subject}`, trail);
  } else if (!isWrapper) {
    const given = received?.secret ?? printed;
    const again = given && passedOn(scope, effects, given, output);
    if (again) shown = analysis.emit(again, trail);
  }
  // A program that does more than read may have put the secret elsewhere, so capturing its output changes nothing.
  const leaks = effects.some(
    (effect) =>
      effect !== shown &&
      effect.kind !== "read" &&
      effect.kind !== "inspect" &&
      !("place" in effect && effect.place.secret),
  );
  const secret = shown && leaks && (!printsVariable(shown) || effects.some(writesToScreen)) ? { ...shown } : shown;
  const download = network !== undefined || received?.download;
  const loopback = download && !isFromAfar(received) && effects.every((one) => !usesNetwork(one) || isToLoopback(one));
  const own = secret || download ? { secret, download, loopback } : undefined;
  const origin = mergeOrigins(own, received?.environment ? { environment: true } : undefined);
  // An entry says that it prints a download, but not where from.
  const located = network && loopback ? { ...output, origin: { ...output.origin, loopback } } : output;
  return withOrigin(secret ? { ...output, origin: undefined } : located, origin);
}
