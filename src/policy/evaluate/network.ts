import { type Credential, display, prefixOf, type Value } from "../effects/index.ts";
import type { Analysis, Trail } from "./analysis.ts";
import /* defer */ * as credentials from "./credentials.ts";
import /* defer */ * as stores from "./data-stores.ts";

export const LOOPBACK = /^(?:(?:[\w-]+\.)*localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[?::1?\]?)$/;

/** The host of a URL, `user@host:path` or bare name. Undefined if run-time text could still change it. */
export function hostOf(url: Value): string | undefined {
  const text = (url.kind === "glob" ? display(url) : prefixOf(url)).replace(/^[a-z][a-z\d+.-]{0,30}:\/\//i, "");
  const end = text.search(/[/?#]/);
  // After `localhost:$PORT`, a value such as `1@evil.example` would be far-fetched; after a bare name it is not.
  if (end < 0 && url.kind === "unknown" && !(url.ifUnset !== undefined && text.endsWith(":"))) return undefined;
  const authority = end < 0 ? text : text.slice(0, end);
  const host = authority.slice(authority.lastIndexOf("@") + 1).toLowerCase();
  return host.startsWith("[") ? host.slice(0, host.indexOf("]") + 1) : host === "::1" ? host : host.split(":", 1)[0];
}

/** A host from the environment stays out of reasons, unless the command spells it out too. */
export function nameFor(host: string, url: Value, analysis: Analysis, trail: Trail): string {
  const mayBeConcealed = url.origin?.environment || trail.invocation?.concealed;
  const isSpelledOut = () =>
    analysis.text
      .toLowerCase()
      .split(/[^\w.-]+/)
      .includes(host);
  return host && (!mayBeConcealed || isSpelledOut()) ? host : "a host named at run time";
}

export function request(
  url: Value,
  changes: boolean,
  analysis: Analysis,
  trail: Trail,
  beside: readonly Credential[] = [],
): void {
  const host = hostOf(url) ?? "";
  const store = changes ? stores.storeChangedBy(url, trail.invocation?.argv ?? []) : undefined;
  const kind = !changes ? "fetch" : LOOPBACK.test(host) && !store ? "run" : "change-remote";
  const subject = `${store ? `a write to ${store} on` : "a request to"} ${nameFor(host, url, analysis, trail)}`;
  analysis.emit({ kind, subject, host, address: url }, trail);
  if (beside.length > 0 || url.origin?.credentials) credentials.sendTo(url, beside, { analysis, trail });
}

/** Reports a host that only the user's rules look at, and returns it. */
export function contact(address: Value, analysis: Analysis, trail: Trail): string {
  const host = hostOf(address) ?? "";
  analysis.emit(
    { kind: "inspect", subject: `a connection to ${nameFor(host, address, analysis, trail)}`, host, address },
    trail,
  );
  if (address.origin?.credentials) credentials.sendTo(address, [], { analysis, trail });
  return host;
}
