// Which branches of a remote a command changes. No branch can have `*` or `?` in its name.

/** Every branch, or one that cannot be told. */
export const ANY_BRANCH = "*";
/** The base of a pull request that is merged, which only the server knows. */
export const BASE_BRANCH = "?";

/** The branch that the target of a refspec names. A tag or a note is none. */
export function branchesNamed(ref: string): string[] {
  const branch = ref.replace(/^(?:refs\/)?heads\//, "");
  if (branch === ref && /^refs\/\w+\//.test(ref)) return [];
  return [/^$|^HEAD$|^@$|[*?~^:…]|@\{/.test(branch) ? ANY_BRANCH : branch];
}

/** From the REST references of GitHub and GitLab: the path below a repository, and the field that names the branch. */
const FIELDS: readonly (readonly [RegExp, string])[] = [
  [/^git\/refs$/, "ref"],
  [/^merges$/, "base"],
  [
    /^(?:contents\/|merge-upstream$|repository\/(?:files\/|branches$|commits(?:\/\w+\/(?:cherry_pick|revert))?$))/,
    "branch",
  ],
];

/** The branches that a request to a forge's API changes. `valuesOf` gives a field's values, as far as they are known. */
export function branchesAtEndpoint(
  url: string,
  valuesOf: (field: string) => (string | undefined)[] = () => [],
): string[] {
  const plain = url.replace(/%([\da-f]{2})/gi, (whole, code) =>
    whole.toUpperCase() === "%2F" ? whole : String.fromCharCode(Number.parseInt(code, 16)),
  );
  const [, path = "", query] =
    /(?:^|\/)(?:repos\/[^/]+|projects|repositories)\/[^/]+\/([^?#]+?)\/?(\?.*)?$/.exec(plain) ?? [];
  if (/^(?:pulls|merge_requests)\/[^/]+\/merge$/.test(path)) return [BASE_BRANCH];
  const named = /^git\/(refs\/.+)$|^branches\/(.+)\/rename$|^repository\/branches\/(.+)$/
    .exec(path)
    ?.slice(1)
    .find(Boolean);
  if (named) return branchesNamed(named.replace(/%2F/gi, "/").replace(/\{branch\}|:branch/, ANY_BRANCH));
  const field = FIELDS.find(([paths]) => paths.test(path))?.[1];
  if (field === undefined) return [];
  const values = query ? [] : valuesOf(field);
  return values.length > 0
    ? values.flatMap((value) => branchesNamed(value?.replace("{branch}", ANY_BRANCH) ?? ""))
    : [ANY_BRANCH];
}
