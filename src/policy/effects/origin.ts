import type { Effect } from "./effect.ts";
import { type ProcessChoice, sameChoices, unitedChoices } from "./processes.ts";
import type { Stream } from "./stream.ts";
import type { Filter, Value } from "./value.ts";

/** One secret variable, or the token that a command prints. */
export interface Credential {
  /** The variable's name, or that command. */
  readonly name: string;
  /** Its value, if the environment has it. */
  readonly text?: string;
  /** The text is something made from it, such as its Base64. */
  readonly isEncoded?: boolean;
}

/** A file or folder that has been put into an archive. */
export interface Packed {
  /** Absolute. */
  readonly path: Value;
  readonly recursive: boolean;
  readonly filter?: Filter;
}

/** Where text came from, as far as that changes what using it means. */
export interface Origin {
  /** It came from the network. */
  readonly download?: boolean;
  /** All that was downloaded came from a server on this machine. */
  readonly loopback?: boolean;
  /** It is an earlier version of files, out of version control. */
  readonly stored?: boolean;
  /** It came from the caller's environment, so it stays out of reasons and logs. */
  readonly environment?: boolean;
  /** It is the process id of a job that this command started. */
  readonly job?: boolean;
  /** It is the id of a process that was picked in one of these ways. */
  readonly processes?: readonly ProcessChoice[];
  /** It holds what this effect read: a secret file, a credential or the whole environment. */
  readonly secret?: Effect;
  /** It may be a variable from the secret file that this effect loaded: fine to use, but not to print. */
  readonly loaded?: Effect;
  /** It holds these, which may go to their own vendors. */
  readonly credentials?: readonly Credential[];
  /** It is an archive of these. They are searched for secrets only if it is sent. */
  readonly packed?: readonly Packed[];
  /** It holds the messages in which these effects print a credential. */
  readonly messages?: readonly Effect[];
  /** The lines of its secret are no longer as the file has them. */
  readonly isRewritten?: boolean;
  /** It is the path of a process substitution, which yields this. */
  readonly pipe?: Stream;
}

/** One variable may be sent to a server, so it must not stand in for a secret that may not. */
function graver(a: Effect | undefined, b: Effect | undefined): Effect | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (!("variable" in a)) return "picked" in a && !("variable" in b) ? b : a;
  // Whatever captures the text takes back the reports of both.
  return "variable" in b ? Object.assign({}, "token" in b ? b : a, { kind: "show-secrets", joins: [a, b] }) : b;
}

type Credentials = Origin["credentials"];

export function unitedCredentials(a: Credentials, b: Credentials): Credentials {
  if (!a || !b || a === b) return a ?? b;
  return [
    ...a,
    ...b.filter((one) => !a.some(({ name, isEncoded }) => name === one.name && isEncoded === one.isEncoded)),
  ];
}

export const asEncoded = (credentials: Credentials): Credentials =>
  credentials?.map((one) => ({ ...one, isEncoded: true }));

/** HTTP's basic authentication encodes a password without hiding it. */
export const asLogin = (credentials: Credentials): Credentials =>
  credentials?.map((one) => ({ ...one, isEncoded: false }));

export const isFromAfar = (origin: Origin | undefined): boolean => origin?.download === true && !origin.loopback;

export function mergeOrigins(a: Origin | undefined, b: Origin | undefined): Origin | undefined {
  if (!a || !b || a === b) return a ?? b;
  return {
    download: a.download || b.download,
    loopback: (a.loopback || b.loopback) && !isFromAfar(a) && !isFromAfar(b),
    stored: a.stored || b.stored,
    environment: a.environment || b.environment,
    job: a.job && b.job,
    processes: unitedChoices(a.processes, b.processes),
    secret: graver(a.secret, b.secret),
    loaded: graver(a.loaded, b.loaded),
    credentials: unitedCredentials(a.credentials, b.credentials),
    packed: a.packed && b.packed ? [...new Set([...a.packed, ...b.packed])] : (a.packed ?? b.packed),
    isRewritten: a.isRewritten || b.isRewritten,
  };
}

export const sameOrigin = (a: Origin | undefined, b: Origin | undefined): boolean =>
  a === b ||
  (!a?.download === !b?.download &&
    !a?.loopback === !b?.loopback &&
    !a?.environment === !b?.environment &&
    !a?.job === !b?.job &&
    sameChoices(a?.processes, b?.processes) &&
    !a?.secret === !b?.secret &&
    !a?.loaded === !b?.loaded &&
    a?.credentials?.length === b?.credentials?.length &&
    unitedCredentials(a?.credentials, b?.credentials)?.length === a?.credentials?.length &&
    !a?.isRewritten === !b?.isRewritten &&
    !a?.packed === !b?.packed &&
    a?.pipe === b?.pipe);

export function withOrigin<T extends { readonly origin?: Origin }>(carrier: T, origin: Origin | undefined): T {
  return origin ? { ...carrier, origin: mergeOrigins(carrier.origin, origin) } : carrier;
}
