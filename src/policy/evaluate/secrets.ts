import {
  type Excerpt,
  excerptIn,
  isConnectionVariable,
  lineTestOf,
  listingIn,
  printsVariable,
} from "../catalogue/core/index.ts";
import {
  asEncoded,
  display,
  type Effect,
  generated,
  isFromAfar,
  isNumeric,
  lineStream,
  mergeOrigins,
  type Origin,
  type Stream,
  shapeOf,
  UNKNOWN_STREAM,
  unitedCredentials,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import { isEnvFileName, nameOf } from "../paths/index.ts";
import type { Scope } from "./analysis.ts";
import /* defer */ * as sending from "./credentials.ts";
import { noteDownloads } from "./downloads.ts";
import { Files } from "./files.ts";
import { LOOPBACK } from "./network.ts";
import { omitsSecrets, retract, tokenPrintedBy } from "./secret-variables.ts";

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
  const effect = origin?.secret;
  if (!effect || !printsVariable(effect)) return;
  // A token in a file could be read from there, and the user has not put it in the agent's reach.
  if (files.locate(path).every(({ zone }) => ("token" in effect ? zone === "void" : zone !== "terminal")))
    retract(effect);
}

/** The lines in which an effect prints a secret, if it does so only among error messages. */
export const messagesOf = (effect: Effect): readonly string[] | undefined =>
  "messages" in effect ? effect.messages : undefined;

/** Takes back such a report, since those lines do not reach the screen. */
export const silence = (effect: Effect): void => void Object.assign(effect, { kind: "inspect" });

/** A filter that drops those lines silences them. */
function filterMessages({ stdin }: Scope, output: Stream): void {
  const effects = stdin.origin?.messages ?? [];
  const keeps = effects.length > 0 ? lineTestOf(output) : undefined;
  for (const effect of effects) if (keeps && !messagesOf(effect)?.some(keeps)) silence(effect);
}

const showsSecret = (effect: Effect): boolean =>
  effect.kind === "read"
    ? effect.use === "show" && (effect.place.secret !== undefined || effect.place.holdsCredentials === true)
    : (effect.kind === "show-secrets" || effect.kind === "show-credential") && !effect.messages;

const usesNetwork = (effect: Effect): boolean =>
  effect.kind === "fetch" || effect.kind === "change-remote" || (effect.kind === "run" && effect.host !== undefined);

const isToLoopback = (effect: Effect): boolean => "host" in effect && LOOPBACK.test(effect.host ?? "");

/** Installing and pushing send the names and addresses that they are given, and nothing else. */
const reachesOut = (effect: Effect): boolean =>
  effect.kind === "vcs"
    ? effect.operation === "push"
    : usesNetwork(effect) || "address" in effect || effect.kind === "install" || effect.kind === "run-package";

const onlyFilter = (effects: readonly Effect[]): boolean =>
  effects.every(({ kind }) => kind === "read" || kind === "inspect");

const writes = ({ kind }: Effect): boolean => kind === "write";
const writesToScreen = (effect: Effect): boolean => effect.kind === "write" && effect.place.zone === "terminal";

export const asShown = (effect: Effect): Effect =>
  effect.kind === "read"
    ? { ...effect, use: "show" }
    : effect.kind === "inspect" || effect.kind === "show-secrets"
      ? { ...effect, kind: "token" in effect ? "show-credential" : "show-secrets" }
      : { ...effect };

const revealsNothing = (output: Stream): boolean =>
  output.kind === "text" && (shapeOf(output.value) === "" || isNumeric(output.value));

const TOKEN = generated("+([0-9A-Za-z_])");
const COUNTS = /^(?:wc|[ef]?grep|rg) -/;

/** The secret that a program was given and may print. */
function passedOn(scope: Scope, effects: readonly Effect[], given: Effect, output: Stream): Effect | undefined {
  const onlyFilters = onlyFilter(effects);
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
  const onlyReads = effects.every(({ kind }) => kind === "read") || (onlyFilters && COUNTS.test(commandLine(scope)));
  return revealsNothing(output) && onlyReads ? undefined : asShown(given);
}

const keepsLines = (line: string): boolean =>
  /^(?:cat|tac|sort|uniq|head|tail|[ef]?grep|rg)(?: |$)/.test(line) &&
  !/ (?:-[a-zA-Z]*[ocz]|--(?:only|bytes|replace|null))|^rg(?: .*)? -[a-zA-Z]*r/.test(line);
const KEEPS_WORDS = /^(?:echo|printf|printenv|cat|head|tail|tee|[ef]?grep|rg|cut|sed|awk|jq|xargs|tr -d)(?: |$)/;

const commandLine = ({ trail }: Scope): string => trail.invocation?.argv.map(display).join(" ") ?? "";

/** Whether a secret is read from a file that has the form which the excerpt expects. */
function fits(effect: Effect, kind: Excerpt): boolean {
  if (effect.kind !== "read" || effect.place.secret !== "project") return false;
  return kind === "keys" || isEnvFileName(nameOf(effect.place.path));
}

/** The credentials in what a program prints, of those that it was given. */
function credentialsPrinted(scope: Scope, effects: readonly Effect[], given: Origin | undefined, output: Stream) {
  if (!given?.credentials || revealsNothing(output) || !(onlyFilter(effects) || output === scope.stdin))
    return undefined;
  const isKept = KEEPS_WORDS.test(commandLine(scope));
  return isKept ? given.credentials : asEncoded(given.credentials);
}

/** The credentials that the command has written to a file which is now sent. */
function credentialsInFile(effect: Effect, { analysis }: Scope): Origin["credentials"] {
  if (effect.kind !== "read" || effect.use !== "send") return undefined;
  const versions = analysis.boundary.disk.versions(effect.place.path, false);
  return versions.map(({ origin }) => origin?.credentials).reduce(unitedCredentials, undefined);
}

/** One variable out of a secret file is a credential, unless its name says that it is an address or the like. */
function pickVariable(read: Effect, name: string): Origin["credentials"] {
  Object.assign(read, { picked: true });
  return /(?:^|_)(?:URL|HOST|PORT|ENDPOINT|ID|REGION|NAME|MODEL)$/.test(name) && !isConnectionVariable(name)
    ? undefined
    : [{ name }];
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
  if (!isWrapper) noteDownloads(effects, scope.stdin.origin, scope);
  if (!isWrapper) filterMessages(scope, output);
  if (network && received?.packed) new Files(analysis, trail, scope.cwd).sendPacked(received);
  const inText = output.kind === "text" ? output.value.origin : undefined;
  const printed = inText?.loaded ?? (inText?.credentials && inText.secret);
  const left = isWrapper || received?.isRewritten || !onlyFilter(effects) ? undefined : excerptIn(output);
  const sources = left ? [...effects.filter(showsSecret), ...(received?.secret ? [received.secret] : [])] : [];
  const isExcerpt = left !== undefined && sources.length > 0 && sources.every((source) => fits(source, left));
  if (isExcerpt && typeof left === "string") {
    for (const secret of sources) withhold({ secret });
    return UNKNOWN_STREAM;
  }
  if (!isWrapper && effects.some(reachesOut)) {
    const given = effects
      .map((effect) => credentialsInFile(effect, scope))
      .reduce(unitedCredentials, received?.credentials);
    if (given) sending.sendGiven(given, effects, scope);
  }
  let shown = effects.find(showsSecret);
  const token = shown && tokenPrintedBy(shown);
  if (received?.secret && network && !printsVariable(received.secret) && !("picked" in received.secret)) {
    const { secret } = received;
    analysis.act("send-secret", "place" in secret ? secret.place.path : `the output of ${secret.subject}`, trail);
  } else if (!isWrapper) {
    const given = received?.secret ?? printed;
    const isUsed = given !== undefined && "picked" in given && network !== undefined;
    const again = given && !isUsed && passedOn(scope, effects, given, output);
    // What it reads for itself may be more than the one variable that it was given.
    if (again) shown = mergeOrigins({ secret: analysis.emit(again, trail) }, { secret: shown })?.secret;
  }
  // A program that does more than read may have put the secret elsewhere, so capturing its output changes nothing.
  const leaks = effects.some(
    (effect) =>
      effect !== shown &&
      effect.kind !== "read" &&
      effect.kind !== "inspect" &&
      !("place" in effect && effect.place.secret),
  );
  const secret =
    shown && leaks && (!printsVariable(shown) || effects.some("token" in shown ? writes : writesToScreen))
      ? { ...shown }
      : shown;
  const download = network !== undefined || received?.download;
  const loopback = download && !isFromAfar(received) && effects.every((one) => !usesNetwork(one) || isToLoopback(one));
  const credentials =
    isExcerpt && secret && typeof left === "object"
      ? pickVariable(secret, left.variable)
      : unitedCredentials(
          token ? [token] : (output.origin?.credentials ?? inText?.credentials),
          credentialsPrinted(scope, effects, received, output),
        );
  const isRewritten = secret && (received?.isRewritten || !keepsLines(commandLine(scope)));
  const own = secret || download || credentials ? { secret, download, loopback, credentials, isRewritten } : undefined;
  const { environment } = received ?? {};
  const packed = network ? undefined : (output.origin?.packed ?? received?.packed);
  const origin = mergeOrigins(own, environment || packed ? { environment, packed } : undefined);
  // An entry says that it prints a download, but not where from.
  const located = network && loopback ? { ...output, origin: { ...output.origin, loopback } } : output;
  // A token is one word, so it needs no quotes.
  if (token && !/^(?:az|aws codeartifact) /.test(token.name) && !isWrapper)
    return withOrigin(lineStream(TOKEN), origin);
  const isShown = secret ?? (output.origin?.messages && effects.some(writesToScreen));
  return withOrigin(isShown ? { ...output, origin: undefined } : located, origin);
}
