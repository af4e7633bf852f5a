import { DATA, type Datum, DOWNLOADED, entryOf, library, plain } from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { changesWith, makeRequest } from "../requests.ts";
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
  return makeRequest(site, first.kind === "table" ? addressIn(first) : first, changesWith(entryOf(options, "method")));
}

const requestsWithCallback: Handler = (site) => {
  const response = requestWithOptions(site);
  const callback = site.args.at(-1);
  if (callback?.kind === "closure") site.callBack(callback, response);
  return library("http.outgoing");
};

const withVerb: Handler = (site) =>
  makeRequest(site, site.arg(0), changesWith(plain(site.lastName)), site.self === DATA ? undefined : site.self);

export const requestFunctions = (): Handlers => ({
  "fetch node-fetch undici.fetch axios axios.request got": requestWithOptions,
  ...within("http https", { "get request": requestsWithCallback }),
  ...within("http.outgoing", {
    "write end setHeader"(site) {
      site.findings.send(site.args);
      return library("http.outgoing");
    },
    "on once"(site) {
      site.callBack(site.arg(1), DOWNLOADED);
      return library("http.outgoing");
    },
  }),
  ...within("axios got", { "get head post put patch delete": withVerb }),
  "axios.create": (site) => library("axios", entryOf(site.args[0], "baseURL")),
});
