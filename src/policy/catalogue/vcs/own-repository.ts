import type { Remote } from "../../repository/index.ts";
import { type Call, textOf, type Value } from "../core/index.ts";
import { checkoutOf, isRedirected } from "./git-state.ts";
import { overridesOf } from "./repository.ts";

/** A repository on a server. Its path is like `acme/shop`. */
export interface Address {
  readonly host: string | undefined;
  readonly path: string;
}

const URL_PARTS = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/|(?:[\w.-]+@)?([\w.-]+):(?!\/\/))(.+)$/i;

/** Reads a URL, or `host:path` as ssh takes it. */
export function addressOf(url: string | undefined): Address | undefined {
  const [, host, sshHost, path] = URL_PARTS.exec(url ?? "") ?? [];
  return path === undefined ? undefined : { host: host ?? sshHost, path: path.replace(/^\/|(?:\.git)?\/?$/g, "") };
}

export const isSameAddress = (a: Address | undefined, b: Address | undefined): boolean =>
  a !== undefined && `${a.host}/${a.path}`.toLowerCase() === `${b?.host}/${b?.path}`.toLowerCase();

/** A remote may name its server by an alias from the ssh config, such as `work` or `github.com-work`. */
function isAt(remote: Address, { host, path }: Address): boolean {
  const server = remote.host?.toLowerCase().replace(/^(?:ssh|altssh|www)\./, "") ?? "";
  const asked = host?.toLowerCase() ?? server;
  const isThere =
    server === asked ||
    server.startsWith(`${asked}-`) ||
    (!server.includes(".") && /^git(?:hub|lab)\.com$/.test(asked));
  return isThere && remote.path.toLowerCase() === path.toLowerCase();
}

const addressesOf = (remotes: readonly Remote[]): Address[] =>
  remotes.flatMap(({ url, pushUrls }) => [url, ...pushUrls].flatMap((one) => addressOf(one) ?? []));

/** The workspace's remotes. Where the workspace is a folder of repositories, those of the one in use. */
function ownAddresses(call: Call): Address[] {
  const here = call.repository();
  const inUse = here?.root.startsWith(`${call.workspace}/`) ? here : undefined;
  const repository = call.workspace === undefined ? undefined : (call.at(call.workspace).repository() ?? inUse);
  return addressesOf(repository?.remotes() ?? []);
}

const isGitHub = (call: Call): boolean => call.name !== "glab";

/** The global options of `gh` and `glab` are kept under the names of gh's variables. */
function setting(call: Call, name: "GH_REPO" | "GH_HOST"): Value | undefined {
  const variable = isGitHub(call) ? name : name.replace("GH", "GITLAB");
  const value = overridesOf(call).get(name) ?? call.variable(variable);
  return textOf(value) === "" ? undefined : value;
}

/** Whether `OWNER/REPO`, `HOST/OWNER/REPO` or a URL is one of the workspace's remotes. */
export function isOwnRepository(name: string | undefined, call: Call): boolean {
  const given = setting(call, "GH_HOST");
  if (name === undefined || (given && given.kind !== "known")) return false;
  const [, host, path = name] = /^([\w-]+\.[\w.-]+)\/(.+\/.+)$/.exec(name) ?? [];
  const usual = textOf(given)?.replace(/^https?:\/\/|\/$/g, "") ?? (isGitHub(call) ? "github.com" : undefined);
  const address = addressOf(name) ?? { host: host ?? usual, path };
  return ownAddresses(call).some((own) => isAt(own, address));
}

/** The repositories that a command may pick from the remotes, with the likeliest first. Empty if they cannot be told. */
function impliedAddresses(call: Call): Address[] {
  const repository = checkoutOf(call)?.repository;
  const remotes = repository?.remotes() ?? [];
  const rank = ({ name }: Remote) => ["origin", "github", "gitlab", "upstream"].indexOf(name);
  // `gh repo set-default` can choose a repository that is no remote.
  const isPlain = ({ name }: Remote) =>
    !isRedirected(name, call) && (repository?.config()?.get(`remote.${name}.gh-resolved`) ?? "base") === "base";
  const mayBeAdded = ["origin", "github", "gitlab", "upstream"].some((name) => isRedirected(name, call));
  return mayBeAdded || !remotes.every(isPlain) ? [] : addressesOf(remotes.sort((a, b) => rank(b) - rank(a)));
}

/** Whether the repository that the command works on, by its options or its folder, is the workspace's own. */
export function worksOnOwnRepository(call: Call): boolean {
  const named = setting(call, "GH_REPO");
  if (named) return isOwnRepository(textOf(named), call);
  const [implied, own, host] = [impliedAddresses(call), ownAddresses(call), setting(call, "GH_HOST")];
  return (
    implied.length > 0 &&
    implied.every((address) => own.some((one) => isSameAddress(one, address))) &&
    (!host || implied.some(({ path }) => isOwnRepository(path, call)))
  );
}

/** The repository that a command most likely works on, if none is named. */
export const likelyRepository = (call: Call): Address | undefined =>
  setting(call, "GH_REPO") ? undefined : impliedAddresses(call)[0];
