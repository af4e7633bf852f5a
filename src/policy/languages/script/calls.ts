import { asEncoded, byName, UNKNOWN } from "../../catalogue/core/index.ts";
import { counts, describes, joins, looks, prints, stringifies } from "./collections.ts";
import {
  type Closure,
  DATA,
  type Datum,
  derived,
  isSuspect,
  listOf,
  literalOf,
  mergeTaints,
  optionsOf,
  plain,
  type Single,
  taintOf,
} from "./datum.ts";
import { type Dialect, type Handler, handlerFor } from "./dialect.ts";
import { callLibrary } from "./libraries/index.ts";
import { ownMember } from "./members.ts";
import { isClient } from "./requests.ts";
import { type Arguments, type Runner, Site } from "./site.ts";

/** These keep and call nothing, so they may be given anything. */
const onlyLooks = (handler: Handler): boolean =>
  [prints, looks, counts, describes, stringifies, joins].includes(handler);

const computes: Handler = () => {};

/** What the callee may call: functions, and unknown data given as a sort key. */
function callbacksOf(site: Site): Datum[] {
  const functions = site.everything.flatMap(optionsOf).filter(({ kind }) => kind === "closure" || kind === "library");
  const key = site.keywords.get("key");
  const all = key?.kind === "plain" && key.value.kind === "unknown" ? [...functions, key] : functions;
  return all.filter((callback) => !site.calledBack.has(callback));
}

/** Calls that run the function which they are given. Others, such as a server's routes, keep it for later. */
const RUNS_CALLBACK =
  /^(?:then|catch|finally|reduce|each|\$?transaction|begin|serialize|connect|query|run|submit|retry|(?:node:)?test|it|describe|suite|(?:before|after)(?:Each|All)?)$/;

const ENCODES =
  /^(?:(?:urlsafe_|standard_)?[ab](?:16|32|64|85)encode|encodebytes|hexlify|b2a_\w+|hex|btoa|toBase64|toHex|compress|(?:gzip|deflate)Sync|reversed?|charCodeAt|ord)$/;

function encodes({ given: { node }, args, ...site }: Site): boolean {
  // A function that only computes has lost its name, but for the one that it is called by.
  const lastName = node && "name" in node.callee ? node.callee.name : site.name;
  const isFormat = (arg: Datum) => /^(?:base64(?:url)?|hex|rot[-_]?13)$/.test(literalOf(arg) ?? "");
  return ENCODES.test(lastName) || (/^(?:toString|encode)$/.test(lastName) && args.some(isFormat));
}

/** A credential that is put into headers or a query, of a client or of an object that is not followed, goes out later. */
function keepCredentials(site: Site): void {
  const { name, lastName, self, findings, everything } = site;
  if (!/^(?:set|append|update|setdefault|putheader|add_(?:unredirected_)?header|setRequestHeader)$/.test(lastName))
    return;
  if (isClient(name)) findings.giveTo(self, everything);
  else if (self.kind === "table") self.taint = mergeTaints(self.taint, taintOf(everything));
  else if (name === lastName && self.kind === "plain" && lastName !== "update") findings.giveTo(DATA, everything);
}

function handle(handler: Handler, site: Site, callsBack = true): Datum {
  const result = resultOf(handler, site, callsBack);
  if (taintOf(site.everything)?.credentials) keepCredentials(site);
  const taint = taintOf([result]);
  if (!taint?.credentials || !encodes(site)) return result;
  return { ...derived(result), taint: { ...taint, credentials: asEncoded(taint.credentials) } };
}

function resultOf(handler: Handler, site: Site, callsBack: boolean): Datum {
  const result = handler(site);
  const mayWrite = !/^(?:truncate|seek|flush|read\w*|ftruncate(?:Sync)?)$/.test(site.lastName);
  for (const one of mayWrite ? [site.self, ...site.everything].flatMap(optionsOf) : [])
    if (one.kind === "plain" && one.output) Object.assign(one.output, { isUsed: true, isWritten: true });
  if (onlyLooks(handler)) return result || DATA;
  const data = derived(site.self, listOf(site.everything));
  const follows = callsBack || !site.findings.file || RUNS_CALLBACK.test(site.lastName);
  for (const callback of follows ? callbacksOf(site) : []) {
    if (callback.kind === "library") site.findings.release(callback);
    else site.runner.apply(callback, { args: [data], uncertain: true });
  }
  if (site.everything.flatMap(optionsOf).some(isSuspect)) site.findings.unproven();
  return result || data;
}

function handleUnknown(dialect: Dialect, site: Site, isLibrary = false): Datum {
  site.findings.unproven();
  // A function that is handed the environment mostly passes it to a child, and does not give it back.
  const taint = taintOf([site.self, ...site.everything]);
  const result = plain(UNKNOWN, taint && { ...taint, environment: taintOf([site.self])?.environment });
  return handle((unknown) => (isLibrary && callLibrary(unknown)) || dialect.guess(unknown) || result, site, false);
}

export function applyLibrary(
  runner: Runner,
  dialect: Dialect,
  callee: Exclude<Single, Closure>,
  given: Arguments,
): Datum {
  if (callee.kind !== "library") {
    const site = new Site(runner, "", callee, given);
    return callee.kind === "plain" && callee.pure ? handle(computes, site) : handleUnknown(dialect, site);
  }
  const site = new Site(runner, callee.name, callee.self ?? DATA, given);
  const handler = handlerFor(dialect, callee.name);
  return handler ? handle(handler, site) : handleUnknown(dialect, site, true);
}

export function applyMethod(runner: Runner, dialect: Dialect, self: Single, name: string, given: Arguments): Datum {
  // What `import()` gives is a promise of the module.
  if (self.kind === "library" && name !== "then") return runner.apply(runner.member(self, name), given);
  const own = ownMember(self, name);
  if (own) return runner.apply(own.kind === "closure" ? { ...own, self } : own, given);
  const site = new Site(runner, name, self, given);
  const handler = byName(dialect.methods, name) ?? (dialect.pureMethods.has(name) ? computes : undefined);
  const result = handler ? handle(handler, site, false) : handleUnknown(dialect, site);
  return isSuspect(self) ? derived(self, result) : result;
}
