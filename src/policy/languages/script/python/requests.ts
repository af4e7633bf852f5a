import {
  DATA,
  type Datum,
  DOWNLOADED,
  entryOf,
  isNothing,
  library,
  listOf,
  plain,
  type Table,
  taintOf,
} from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { readContents, saveFile } from "../files.ts";
import { baseOf, changesWith, makeClient, makeRequest } from "../requests.ts";
import { concatenate } from "../text.ts";

const isGiven = (datum: Datum | undefined): boolean => datum !== undefined && !isNothing(datum);

const withVerb: Handler = (site) => {
  const changes = changesWith(plain(site.lastName));
  return makeRequest(site, site.arg(0, "url"), changes, baseOf(site));
};

const withMethod: Handler = (site) => {
  if (site.given.node?.args[0]?.kind !== "text") site.trust(0, "method");
  return makeRequest(site, site.arg(1, "url"), changesWith(site.arg(0, "method")), baseOf(site));
};

const makesClient: Handler = (site) => makeClient(site, "requests", site.keywords.get("base_url"));

/** A `urllib.request.Request`, with its parts as members. */
const describesRequest: Handler = (site): Table => {
  site.trust(1, "data", "method");
  const parts = { full_url: site.arg(0, "url"), data: site.optional(1, "data"), method: site.optional(5, "method") };
  const entries = new Map(Object.entries(parts).flatMap(([name, part]) => (part ? [[name, part] as const] : [])));
  return { kind: "table", entries, exact: false, hasMembers: true, taint: taintOf([listOf(site.everything)]) };
};

const opensUrl: Handler = (site) => {
  const target = site.arg(0, "url");
  const method = entryOf(target, "method");
  const hasBody = isGiven(site.optional(1, "data")) || isGiven(entryOf(target, "data"));
  // The argument may be a request whose method was lost from sight or is set later.
  if (target.kind === "table") site.findings.trustsValues = true;
  else if (target.kind !== "plain" || (target.value.kind === "unknown" && target.value.prefix === ""))
    site.findings.unproven();
  site.trust(1, "data");
  return makeRequest(site, entryOf(target, "full_url") ?? target, isGiven(method) ? changesWith(method) : hasBody);
};

export const AWS_SECRET: Datum = { ...DATA, secret: { name: "an AWS secret key", action: "show-credential" } };

const gives =
  (name: string): Handler =>
  ({ findings }) => {
    findings.unproven();
    return library(name);
  };

export const requestFunctions = (): Handlers => ({
  ...within("requests", {
    "get head options post put patch delete": withVerb,
    "request stream": withMethod,
    "Session session Client AsyncClient": makesClient,
    close: () => {},
  }),
  "aiohttp.ClientSession urllib3.PoolManager": makesClient,
  "http.client.HTTPConnection http.client.HTTPSConnection": (site) =>
    library("requests", concatenate([plain("http://"), site.arg(0, "host")])),
  "boto3.Session boto3.session.Session botocore.session.get_session botocore.session.Session": gives("boto3"),
  "boto3.get_credentials boto3.credentials.get_frozen_credentials": gives("boto3.credentials"),
  "netrc.netrc": (site) => readContents(site.optional(0, "file") ?? plain(site.call.home(".netrc")), site),
  "smtplib.SMTP smtplib.SMTP_SSL": (site) => library("smtplib.server", site.arg(0, "host")),
  ...within("smtplib.server", { "sendmail send_message": (site) => makeRequest(site, site.self, true) }),
  "socket.gethostbyname socket.getaddrinfo": (site) => makeRequest(site, site.arg(0, "host"), false),
  "requests.getresponse": () => DOWNLOADED,
  "urllib.request.Request": describesRequest,
  "urllib.request.urlopen": opensUrl,
  "urllib.request.urlretrieve"(site) {
    const body = makeRequest(site, site.arg(0, "url"), isGiven(site.optional(3, "data")));
    const path = site.optional(1, "filename");
    if (path) saveFile(path, body, site.findings);
    else site.findings.unproven();
  },
});
