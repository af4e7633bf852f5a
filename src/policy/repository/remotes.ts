import type { Config } from "./config.ts";
import { ifReadable } from "./reader.ts";
import type { Store } from "./store.ts";

export interface Remote {
  readonly name: string;
  /** After `insteadOf`. */
  readonly url: string | undefined;
  /** A push goes to all of them. After `pushurl`, `pushInsteadOf` and `insteadOf`. */
  readonly pushUrls: readonly string[];
  /** As of the clone or the last `git remote set-head`. Undefined if git has not noted it. */
  readonly defaultBranch: string | undefined;
}

export interface Push {
  /** A remote's name, a URL, or `.` for this repository. */
  readonly remote: string;
  /** What is pushed if git agrees to push at all, as in `refs/heads/a:refs/heads/b`. `:` is every matching branch. */
  readonly refspecs: readonly string[];
  readonly followsTags: boolean;
}

/** An empty value drops the ones before it. */
function urlsOf(config: Config, key: string): readonly string[] {
  const urls = config.all(key);
  return urls.slice(urls.lastIndexOf("") + 1);
}

/** The longest start that matches is replaced. */
function rewriter({ config, reader }: Store, name: string): (url: string) => string | undefined {
  const rules = config()
    .subsections("url", name)
    .flatMap((base) =>
      config()
        .all(`url.${base}.${name}`)
        .map((start) => ({ base, start })),
    )
    .sort((a, b) => b.start.length - a.start.length);
  return (url) => {
    reader.spend(1 + rules.length / 64);
    const rule = rules.find(({ start }) => url.startsWith(start));
    return rule && rule.base + url.slice(rule.start.length);
  };
}

const remoteNames = (config: Config): string[] => [
  ...new Set([...config.subsections("remote", "url"), ...config.subsections("remote", "pushurl")]),
];

export function remotesOf(store: Store): Remote[] {
  const config = store.config();
  const [forAny, forPush] = [rewriter(store, "insteadof"), rewriter(store, "pushinsteadof")];
  const rewritten = (urls: readonly string[]) => urls.map((url) => forAny(url) ?? url);
  return remoteNames(config).map((name) => {
    const [urls, pushUrls] = [urlsOf(config, `remote.${name}.url`), urlsOf(config, `remote.${name}.pushurl`)];
    const choices = [rewritten(pushUrls), urls.flatMap((url) => forPush(url) ?? []), rewritten(urls)];
    const start = `refs/remotes/${name}/`;
    const head = ifReadable(() => store.ref(`${start}HEAD`).name);
    return {
      name,
      url: rewritten(urls)[0],
      pushUrls: choices.find((choice) => choice.length > 0) ?? [],
      defaultBranch: head?.startsWith(start) && head !== `${start}HEAD` ? head.slice(start.length) : undefined,
    };
  });
}

/** The first refspec whose left side matches the ref, made to name just that ref. */
function mapRef(refspecs: readonly string[], ref: string): { force: string; target: string } | undefined {
  for (const refspec of refspecs) {
    const [, force = "", source = "", target] = /^(\+?)([^:]*):(.+)/.exec(refspec) ?? [];
    const [start = "", end] = source.split("*");
    if (target === undefined) continue;
    if (source === ref) return { force, target };
    if (end !== undefined && ref.startsWith(start) && ref.slice(start.length).endsWith(end))
      return { force, target: target.replace("*", () => ref.slice(start.length, ref.length - end.length)) };
  }
  return undefined;
}

/** The ref that `branch@{upstream}` names. */
export function upstreamOf(config: Config, branch: string): string | undefined {
  const [remote, [merge]] = [config.get(`branch.${branch}.remote`), config.all(`branch.${branch}.merge`)];
  return remote === "." ? merge : merge && mapRef(config.all(`remote.${remote}.fetch`), merge)?.target;
}

/** The rules are in git-push(1), and under `push.default` in git-config(1). */
export function pushOf(store: Store, namedRemote?: string, namedBranch?: string, current = store.branch()): Push {
  const config = store.config();
  const ofCurrent = (name: string) => current && config.get(`branch.${current}.${name}`);
  const [only, another] = remoteNames(config);
  const remote =
    namedRemote ??
    ofCurrent("pushRemote") ??
    config.get("remote.pushDefault") ??
    ofCurrent("remote") ??
    (only && !another ? only : "origin");
  const [configured, mode] = [config.all(`remote.${remote}.push`), config.get("push.default")];

  function refspecOf(branch: string): string {
    const ref = `refs/heads/${branch}`;
    const upstream = mode === "upstream" || mode === "tracking" ? config.get(`branch.${branch}.merge`) : undefined;
    const { force, target } = mapRef(configured, ref) ?? { force: "", target: upstream ?? ref };
    return `${force}${ref}:${target}`;
  }

  function refspecs(): readonly string[] {
    if (config.isOn(`remote.${remote}.mirror`)) return ["+refs/*:refs/*"];
    if (namedBranch !== undefined) return [refspecOf(namedBranch)];
    if (configured.length > 0) return configured;
    if (mode === "matching") return [":"];
    return mode === "nothing" || current === undefined ? [] : [refspecOf(current)];
  }

  return { remote, refspecs: refspecs(), followsTags: config.isOn("push.followTags") };
}
