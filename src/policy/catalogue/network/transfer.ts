import {
  type Call,
  type Credential,
  DOWNLOAD,
  display,
  dropPrefix,
  generated,
  isDash,
  known,
  prefixOf,
  type Role,
  showing,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";

/** Paths at which cloud metadata services hand out the machine's access tokens. */
const TOKEN_PATH =
  /\/iam\/security-credentials\/.|\/service-accounts\/[^/]{1,200}\/token|\/metadata\/identity\/oauth2\/token/;

export function request(url: Value, call: Call, changes = false, credentials?: readonly Credential[]): void {
  if (TOKEN_PATH.test(prefixOf(url))) call.act("show-credential", "a cloud access token");
  call.request(url, { changes, credentials });
}

/** The words of a request that hold a credential. Each comes with what printing it counts as. */
export const credentialParts = (parts: readonly Value[]) =>
  parts.flatMap((part) => {
    const action = showing(part);
    return action ? { part, action } : [];
  });

/** Reports the credentials in a request that an option makes the program print. */
export function showRequest(parts: readonly Value[], option: string, call: Call): void {
  for (const { action } of credentialParts(parts))
    call.act(action, `\`${call.name} ${option}\` prints the credential that it sends`);
}

/** Whether the command line itself feeds the program something. */
export function hasInput({ stdin }: Call): boolean {
  if (stdin.kind === "terminal") return false;
  if (stdin.kind === "file") return textOf(stdin.path) !== "/dev/null";
  return stdin.kind !== "text" || textOf(stdin.value)?.trim() !== "";
}

/** Standard input leaves the machine. A secret on a pipe is followed by the evaluator. */
export function sendInput(call: Call): void {
  const { stdin } = call;
  if (stdin.kind === "file") call.read(stdin.path, { use: "send" });
}

export const sendFile: Role = (path, call) => {
  if (isDash(path) || textOf(path) === "/dev/stdin") sendInput(call);
  else call.read(path, { use: "send" });
};

export const isStandardOutput = (path: Value): boolean => isDash(path) || textOf(path) === "/dev/stdout";

export const saveDownload: Role = (path, call) => {
  if (isStandardOutput(path)) call.print(DOWNLOAD);
  else call.save(path, DOWNLOAD);
};

/** A file name that the server chooses. It has no folder part. */
export const SERVER_NAME: Value = generated("download-*");

/** The last name in a URL's path, which downloaders give the file. */
export function remoteName(url: Value, fallback: string): Value {
  // The shell takes a URL with a bare `?` for a pattern, which matches nothing and stays as it is.
  const tail = url.kind === "unknown" ? url.suffix : url.kind === "known" || url.source === "shell" ? display(url) : "";
  const path = (tail.split(/[?#]/, 1)[0] ?? "").replace(/^\w+:\/\//, "");
  if (!path.includes("/")) return url.kind === "known" ? known(fallback) : SERVER_NAME;
  const name = path.slice(path.lastIndexOf("/") + 1);
  return known(/^\.{0,2}$/.test(name) ? fallback : name);
}

/** The path that a `file:` URL names. */
export function localPathOf(url: Value): Value | undefined {
  const scheme = /^file:(?:\/\/(?:localhost|127\.0\.0\.1)?)?/i.exec(prefixOf(url))?.[0];
  if (scheme === undefined) return undefined;
  const path = dropPrefix(url, scheme.length);
  if (path.kind !== "known") return path;
  // curl expands braces and ranges in a URL itself.
  if (/[{[]/.test(path.text)) return UNKNOWN;
  const escaped = path.text.split(/[?#]/, 1)[0] ?? "";
  return known(escaped.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))));
}

/** Whether an HTTP method may change the server. One that is not known may. */
export const methodChanges = (method: Value): boolean =>
  !/^(?:GET|HEAD|OPTIONS|PROPFIND|QUERY)$/i.test(textOf(method) ?? "");
