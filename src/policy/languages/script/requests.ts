import {
  type Call,
  type Credential,
  concat,
  prefixOf,
  textOf,
  unitedCredentials,
  type Value,
  withOrigin,
} from "../../catalogue/core/index.ts";
import { localPathOf, methodChanges, request } from "../../catalogue/network/transfer.ts";
import {
  DATA,
  type Datum,
  DOWNLOADED,
  entryOf,
  isNothing,
  library,
  literalOf,
  plain,
  taintOf,
  valuesOf,
} from "./datum.ts";
import { readFile } from "./files.ts";
import type { Site } from "./site.ts";

export const isWebAddress = (url: Value): boolean => /^https?:\/\//i.test(prefixOf(url));

/** A container beside this one, such as `http://api:8000`. A script that exercises it is project code. */
const DEV_SERVICE = /^http:\/\/[a-z][\w-]*:\d+(?:\/|$)/i;

export const changesWith = (method: Datum | undefined): boolean =>
  method !== undefined && !isNothing(method) && valuesOf(method).some(methodChanges);

/** A change to an address of which nothing is known is unreadable, which in inline code is project code. */
function requestFrom(url: Value, changes: boolean, call: Call, credentials?: readonly Credential[]): void {
  if (changes && url.kind === "unknown" && /^(?:https?:\/\/)?$/.test(url.prefix)) call.act("run");
  else {
    // What follows `host:` is a port.
    const hasPort = url.kind === "unknown" && /\w:$/.test(url.prefix) && !url.suffix.startsWith("@");
    request(hasPort ? concat(url.prefix, "1/", url) : url, call, changes, credentials);
  }
}

/** Many APIs take their questions by POST, so in a script on disk only the other methods are recognised as changes. */
function mayOnlyAsk({ findings, lastName, everything }: Site): boolean {
  const methods = everything.map((given) => literalOf(entryOf(given, "method") ?? given) ?? "");
  return (
    findings.setting.isOnDisk === true &&
    ![lastName, ...methods].some((name) => /^(?:put|patch|delete|send_?(?:mail|message))$/i.test(name))
  );
}

/** The modules whose objects keep headers for later requests. */
export const isClient = (name: string): boolean => /^(?:requests|axios|got)\b/.test(name);

const withoutBase = new WeakSet<Datum>();

/** A session or client. Its `self` tells it from others, and is the address that it was made with. */
export function makeClient(site: Site, name: string, base: Datum | undefined): Datum {
  const self = { ...(base ?? DATA) };
  if (!base) withoutBase.add(self);
  site.findings.send(site.everything);
  const settings = site.everything.filter((given) => given !== base);
  site.findings.giveTo(self, settings);
  return library(name, self);
}

export const baseOf = ({ self }: Site): Datum | undefined =>
  self === DATA || withoutBase.has(self) ? undefined : self;

/** Makes a request to `urls`, which may be relative to the address that a client was made with. */
export function makeRequest(site: Site, urls: Datum, changes: boolean, base?: Datum): Datum {
  const { call, findings } = site;
  const addresses = valuesOf(urls).flatMap((url) =>
    base && !isWebAddress(url) ? valuesOf(base).map((start) => concat(start, "/", url)) : [url],
  );
  const inside = taintOf([urls])?.credentials;
  const given = unitedCredentials(taintOf(site.everything)?.credentials, findings.heldBy(site.self));
  const beside = given?.filter((one) => !inside?.includes(one));
  for (const url of addresses) {
    const path = localPathOf(url);
    if (path) return readFile(plain(path), call);
    if (textOf(url)?.startsWith("/")) findings.unproven();
    else if (changes && findings.file && DEV_SERVICE.test(prefixOf(url))) {
      call.contact(url);
      call.act("run");
    } else requestFrom(withOrigin(url, inside && { credentials: inside }), changes && !mayOnlyAsk(site), call, beside);
  }
  findings.send(site.everything);
  return DOWNLOADED;
}

/** An unknown client's `post`, `put`, `patch` or `delete` to a full address. */
export function guessRequest(site: Site): void {
  const url = site.arg(0, "url");
  if (/^(?:post|put|patch|delete)$/.test(site.lastName) && valuesOf(url).every(isWebAddress))
    makeRequest(site, url, true);
}
