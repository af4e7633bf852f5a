import { DATA, type Datum, DOWNLOADED, entryOf, library, plain, taintOf } from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { baseOf, changesWith, makeClient, makeRequest } from "../requests.ts";
import type { Site } from "../site.ts";
import { concatenate } from "../text.ts";

function addressIn(options: Datum): Datum {
  const host = entryOf(options, "hostname") ?? entryOf(options, "host") ?? plain("localhost");
  return entryOf(options, "url") ?? concatenate([plain("http://"), host, plain("/")]);
}

/** `fetch(url, options)`, `http.request(options, callback)` and their like. */
function requestWithOptions(site: Site): Datum {
  const [first = DATA, second] = site.args;
  const options = first.kind === "table" ? first : second?.kind === "closure" ? undefined : second;
  if (options) site.trust(options === first ? 0 : 1);
  const isKnown = !options || (options.kind === "table" && options.exact && !options.entries.has("socketPath"));
  if (!isKnown) site.findings.unproven();
  const address = first.kind === "table" ? addressIn(first) : first;
  return makeRequest(site, address, changesWith(entryOf(options, "method")), baseOf(site));
}

const requestsWithCallback: Handler = (site) => {
  const response = requestWithOptions(site);
  const callback = site.args.at(-1);
  if (callback?.kind === "closure") site.callBack(callback, response);
  const [first = DATA] = site.args;
  return library("http.outgoing", first.kind === "table" ? addressIn(first) : first);
};

const withVerb: Handler = (site) => makeRequest(site, site.arg(0), changesWith(plain(site.lastName)), baseOf(site));

export const requestFunctions = (): Handlers => ({
  "fetch node-fetch undici.fetch axios axios.request got": requestWithOptions,
  ...within("http https", { "get request": requestsWithCallback }),
  ...within("http.outgoing", {
    "write end setHeader appendHeader setHeaders"(site) {
      if (taintOf(site.args)?.credentials) makeRequest(site, site.self, false);
      else site.findings.send(site.args);
      return library("http.outgoing", site.self);
    },
    "on once"(site) {
      site.callBack(site.arg(1), DOWNLOADED);
      return library("http.outgoing", site.self);
    },
  }),
  ...within("axios got", { "get head post put patch delete": withVerb }),
  "axios.create": (site) => makeClient(site, "axios", site.option("baseURL")),
  "got.extend": (site) => makeClient(site, "got", site.option("prefixUrl")),
});
