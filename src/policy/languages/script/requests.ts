import {
  type Call,
  type Credential,
  concat,
  prefixOf,
  textOf,
  type Value,
  withOrigin,
} from "../../catalogue/core/index.ts";
import { localPathOf, methodChanges, request } from "../../catalogue/network/transfer.ts";
import { type Datum, DOWNLOADED, entryOf, isNothing, literalOf, plain, taintOf, valuesOf } from "./datum.ts";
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

/** Makes a request to `urls`, which may be relative to the address that a client was made with. */
export function makeRequest(site: Site, urls: Datum, changes: boolean, base?: Datum): Datum {
  const { call, findings } = site;
  const addresses = valuesOf(urls).flatMap((url) =>
    base && !isWebAddress(url) ? valuesOf(base).map((start) => concat(start, "/", url)) : [url],
  );
  const inside = taintOf([urls])?.credentials;
  const beside = taintOf(site.everything)?.credentials?.filter((one) => !inside?.includes(one));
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
