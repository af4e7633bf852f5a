/** Where a command sends the secret variables and tokens that it is given. */

import { belongsTo, hasVendor, isConnectionVariable } from "../catalogue/core/index.ts";
import { type Credential, display, type Effect, known, prefixOf, textOf, type Value } from "../effects/index.ts";
import type { Analysis, Trail } from "./analysis.ts";
import { hostOf, LOOPBACK, nameFor } from "./network.ts";

interface Sender {
  readonly analysis: Analysis;
  readonly trail: Trail;
}

const IN_AUTHORITY = /^(?:[a-z][a-z\d+.-]*:\/\/)?[^/?#]*$/i;
const URL_START = /^(?:--?[\w-]+=)?(?:[a-z]+\+)?https?:\/\//i;
const LOOKS_UP_HOSTS =
  /^(?:dig|nslookup|host|whois|drill|delv|doggo|mtr|f?ping6?|trace(?:route6?|path|rt)|resolve-dnsname|test-(?:net)?connection)$/i;
const LOOKS_UP_PACKAGES = /^(?:p?np[mx]|yarn|bunx?|pip[\dx.]*|uvx?|poetry|cargo|go|gem|composer|brew)$/;
/** HTTP's basic authentication encodes a password without hiding it. */
const BASIC_LOGIN = /authorization\W{1,8}basic /i;
const SIGNS_IN = /token|pass|key|secret|auth|header|^-[aHkptu]/i;

/** The text before and after a credential in a word. Undefined if the word holds only something made from it. */
function around(word: Value, { text }: Credential): readonly [before: string, after: string] | undefined {
  if (word.kind === "unknown" && !(text && word.prefix.includes(text))) return [word.prefix, word.suffix];
  const whole = display(word);
  if (word.kind === "glob" && !text) return [prefixOf(word), whole.slice(whole.lastIndexOf(")") + 1)];
  const at = text ? whole.indexOf(text) : -1;
  return text && at >= 0 ? [whole.slice(0, at), whole.slice(at + text.length)] : undefined;
}

/** The address without a user name and password that are known only at run time. */
function withoutLogin(address: Value): Value {
  if (address.kind !== "unknown" || !IN_AUTHORITY.test(address.prefix)) return address;
  const rest = /^[^/]*@(.+)/.exec(address.suffix) ?? /^[^/]*\/\/[^/]*@([^/]+\/)/.exec(address.ifUnset ?? "");
  return rest?.[1] ? known(rest[1]) : address;
}

function partHolding(address: Value, credential: Credential): "host" | "path" | "value" {
  const [before, after = ""] = around(address, credential) ?? [];
  if (before === undefined) return "path";
  const rest = address.kind === "unknown" ? (address.ifUnset ?? after) : after;
  if (address.kind === "unknown" && /[?&][^/]*=/.test(rest) && !/^\.\w/.test(after)) return "value";
  if (!IN_AUTHORITY.test(before)) return before.includes("?") ? "value" : "path";
  if (withoutLogin(address) !== address || /^[^/]*@/.test(after)) return "value";
  // The first part that is not known is a port, so the credential comes later.
  if (before.endsWith(":") && rest.includes("/")) return "path";
  // An address that starts with a variable has its host in that one.
  return before === "" && !/^\.\w/.test(after) ? "value" : "host";
}

/** The user has set the address, in the environment or a secret file, just as they have set the credential. */
function isConfigured(address: Value, host: string | undefined, { machine }: Analysis): boolean {
  if (host !== undefined)
    return Object.values(machine.env).some((text) => text?.includes(host) && hostOf(known(text)) === host);
  if (address.kind !== "unknown" || address.origin?.download || !/^(?:https?:\/\/)?$/.test(address.prefix))
    return false;
  const { loaded, secret } = address.origin ?? {};
  return /^(?:https?:\/\/)?(?:[/:?]|$)/.test(address.ifUnset ?? "-") || (loaded ?? secret)?.kind === "read";
}

function report(credential: Credential, host: string | undefined, to: string, isHidden: boolean, sender: Sender): void {
  const subject = `${credential.name} to ${to}`;
  const kind = isHidden ? "send-secret" : "send-credential";
  // A host that the reason may not name is no key to remember either.
  const named = to === host ? { host, identity: credential.name } : {};
  sender.analysis.emit({ kind, subject, ...named }, sender.trail);
}

/** Reports the credentials in an address, and those that go `beside` it, as headers or a body do. */
export function sendTo(address: Value, beside: readonly Credential[], sender: Sender): void {
  const { analysis, trail } = sender;
  const host = hostOf(withoutLogin(address));
  for (const credential of new Set([...(address.origin?.credentials ?? []), ...beside])) {
    const { name, text, isEncoded } = credential;
    const part = beside.includes(credential) ? "value" : partHolding(address, credential);
    if (part === "host") {
      report(credential, undefined, "a name server", true, sender);
      continue;
    }
    if (host && (LOOPBACK.test(host) || belongsTo(name, host) || (text && hostOf(known(text)) === host))) continue;
    if ((host === undefined || !hasVendor(name)) && isConfigured(address, host, analysis)) continue;
    const words = trail.invocation?.argv.map(prefixOf) ?? [];
    const isLogin = beside.includes(credential) && [analysis.text, ...words].some((text) => BASIC_LOGIN.test(text));
    const to = nameFor(host ?? "", address, analysis, trail);
    report(credential, host, to, part === "path" || (isEncoded === true && !isLogin), sender);
  }
}

/** A program that names no host talks to its own service, which may have a credential only as a way to sign in. */
function sendToService(program: string, words: readonly Value[], sender: Sender): void {
  for (const [index, word] of words.entries()) {
    for (const credential of word.origin?.credentials ?? []) {
      const [before = "", after = ""] = around(word, credential) ?? [];
      const previous = textOf(words[index - 1]) ?? "";
      const isName = !/^-|[=\s]/.test(before) && (!previous.startsWith("-") || before + after !== "");
      if (LOOKS_UP_HOSTS.test(program)) report(credential, undefined, "a name server", true, sender);
      else if (before === "" && isConnectionVariable(credential.name, credential.text) && !/^--?[bmt]/.test(previous))
        continue;
      else if (isName && LOOKS_UP_PACKAGES.test(program)) report(credential, undefined, "a registry", true, sender);
      else if (!SIGNS_IN.test(before) && !(previous.startsWith("-") && SIGNS_IN.test(previous)))
        report(credential, undefined, `the service behind ${program}`, credential.isEncoded === true, sender);
    }
  }
}

/** Follows the credentials that a program gets in its words or its input, given what the program itself does. */
export function sendGiven(given: readonly Credential[], effects: readonly Effect[], sender: Sender): void {
  const [first, ...words] = sender.trail.invocation?.argv ?? [];
  const addresses = effects.flatMap((effect) => ("address" in effect && effect.address) || []);
  const urls = addresses.length > 0 ? [] : words.filter((word) => URL_START.test(prefixOf(word)));
  const beside = (address: Value) => given.filter((one) => !address.origin?.credentials?.includes(one));
  // Those inside an address were reported with the request.
  for (const address of addresses)
    sendTo({ ...address, origin: { ...address.origin, credentials: [] } }, beside(address), sender);
  if (addresses.length > 0) return;
  for (const url of urls) if (url.origin?.credentials) sendTo(url, [], sender);
  const program = textOf(first)?.split("/").at(-1) ?? "";
  sendToService(
    program,
    words.filter((word) => !urls.includes(word)),
    sender,
  );
}
