// The rules are in git-push(1).
import {
  ANY_BRANCH,
  type Arguments,
  BASE_BRANCH,
  branchesNamed,
  type Call,
  flag,
  isOneOf,
  known,
  mayStartWith,
  type Program,
  prefixOf,
  shellCode,
  textOf,
  type Value,
} from "../core/index.ts";
import { command, DRY_RUN_OPTIONS, isDryRun, remote } from "./git-command.ts";
import {
  type Checkout,
  checkoutOf,
  hasNewUpstream,
  hasUnnamedRefs,
  isNewRef,
  isRedirected,
  possibleBranches,
} from "./git-state.ts";
import { operate, overridesOf } from "./repository.ts";

/** A refspec that starts with `+` forces, and one that starts with `:` deletes. */
export const rewrites = (refspec: Value): boolean => textOf(refspec) !== ":" && mayStartWith(refspec, "+", ":");

const REWRITING = "git push that rewrites or deletes remote refs";
const UNTOLD = "git push to a branch that cannot be told";
const TAGS = "git push of tags";
/** What a name that is no branch yet is taken for: another program may have just tagged a release. */
const VERSION = /(?:^(?:release-)?|@|(?:^|[/-])v)\d+\.\d+[\w.+-]*$|^v\d+$/;
const TOPIC = /^(?:feat|feature|fix|bugfix|chore|refactor|upgrade|bump|dependabot|renovate)[/-]/;
/** GitLab's push options can merge a request or set variables of a pipeline. */
const PLAIN_PUSH_OPTION = /^(?:ci\.skip$|merge_request\.(?!merge_when|auto_merge))/;

/** One push, from a work tree that is on the branch `current`. */
class Pushing {
  constructor(
    private readonly checkout: Checkout,
    private readonly current: string | undefined,
    private readonly call: Call,
  ) {}

  private has(ref: string): boolean {
    return isNewRef(ref, this.call) || this.checkout.repository.hasRef(`refs/${ref}`) === true;
  }

  private mayBeTag(name: string): boolean {
    if (/^(?:refs\/)?tags\//.test(name) || this.has(`tags/${name}`)) return true;
    return !this.has(`heads/${name}`) && ((VERSION.test(name) && !TOPIC.test(name)) || hasUnnamedRefs(this.call));
  }

  /** A branch that is pushed without `:` goes where the config sends it. */
  private configured(remote: string, branch: string | undefined): readonly string[] {
    const { repository } = this.checkout;
    const source = branch ?? this.current;
    const followsUpstream = isOneOf(repository.config()?.get("push.default") ?? "", "upstream tracking");
    if (source === undefined || (followsUpstream && hasNewUpstream(source, this.call))) return [":"];
    return repository.push(remote, branch, this.current)?.refspecs ?? [":"];
  }

  private report(remote: string, defaults: readonly (string | undefined)[], refspec: string): void {
    const [source = "", written = source] = refspec.split(/:(?=[^:]*$)/);
    const target = !refspec.includes(":") && isOneOf(source, "HEAD @") ? (this.current ?? "") : written;
    const branch = target.replace(/^(?:refs\/)?heads\//, "");
    if (rewrites(known(refspec))) this.call.act("change-remote", REWRITING);
    else if (branch === target && (this.mayBeTag(target) || this.mayBeTag(source))) this.call.vcs("push", TAGS);
    else if (/^$|^(?:refs|remotes)\/|^HEAD$|[*~^:]|@\{/.test(branch)) this.call.vcs("push", UNTOLD);
    else this.call.push({ remote, branch, isDefault: defaults.includes(branch) });
  }

  /** The branches that a refspec may change, with force or without. No refspec stands for the config's. */
  branches(named: string | undefined, refspec: string | undefined): string[] {
    if (refspec !== undefined && isOneOf(refspec, "HEAD @")) return branchesNamed(this.current ?? "");
    const remote = this.checkout.repository.push(named, undefined, this.current)?.remote;
    if (remote === undefined || isRedirected(remote, this.call)) return [ANY_BRANCH];
    return this.configured(remote, refspec?.replace(/^(?:refs\/)?heads\//, "")).flatMap((one) =>
      branchesNamed(/^\+?HEAD$/.test(one) ? (this.current ?? "") : one.replace(/^.*:|^\+/, "")),
    );
  }

  push(named: string | undefined, refspecs: readonly string[], keepsTags: boolean): void {
    const { call } = this;
    const { repository } = this.checkout;
    const plan = repository.push(named, undefined, this.current);
    const remotes = repository.remotes() ?? [];
    const own = remotes.find(({ name }) => name === plan?.remote);
    if (!plan || !own || isRedirected(own.name, call)) {
      call.vcs("push", "git push to a remote that was not set up before this command");
      return;
    }
    const config = repository.config();
    if (plan.followsTags && !keepsTags) call.vcs("push", `${TAGS}, by the setting push.followTags`);
    if (/^on/.test(config?.get("push.recurseSubmodules") ?? "")) call.vcs("push", UNTOLD);
    // A remote that was added by hand has no default branch noted. It is most likely a fork of another.
    const defaults = (own.defaultBranch ? [own] : remotes).map(({ defaultBranch }) => defaultBranch);
    const isWhole = (refspec: string) => /:|^(?:HEAD|@)$/.test(refspec) || this.mayBeTag(refspec);
    const all =
      refspecs.length === 0
        ? this.configured(own.name, undefined)
        : refspecs.flatMap((refspec) =>
            isWhole(refspec) ? refspec : this.configured(own.name, refspec.replace(/^(?:refs\/)?heads\//, "")),
          );
    for (const refspec of all.length > 0 ? all : [":"]) this.report(own.name, defaults, refspec);
  }
}

/** Reports each branch that a push without force may reach. `operands` are the remote and the refspecs. */
export function pushBranches(operands: readonly Value[], call: Call, { keepsTags = false } = {}): void {
  const checkout = checkoutOf(call);
  const words = operands.flatMap((word) => textOf(word) ?? []);
  if (!checkout || words.length < operands.length) operate(call, "push");
  else if (words.includes("tag", 1)) call.vcs("push", TAGS);
  else {
    for (const current of possibleBranches(checkout, call))
      new Pushing(checkout, current, call).push(words[0], words.slice(1), keepsTags);
  }
}

type PushArguments = Arguments<
  "--all" | "--tags" | "--follow-tags" | "--mirror" | "--delete" | "--recurse-submodules" | "--push-option"
>;

const mayMerge = (args: PushArguments): boolean =>
  args.values("--push-option").some((option) => !PLAIN_PUSH_OPTION.test(prefixOf(option)));

/** Each branch that a push may change, on whichever remote. */
function branchesOfPush([target, ...refspecs]: readonly Value[], args: PushArguments, call: Call): string[] {
  const words = refspecs.flatMap((word) => textOf(word)?.replace(/^\+/, "") ?? []);
  const remote = textOf(target);
  if (args.has("--all", "--mirror") || words.length < refspecs.length || (target && remote === undefined))
    return [ANY_BRANCH];
  const checkout = overridesOf(call).has("remote.mirror") ? undefined : checkoutOf(call);
  const branchesOf = (refspec: string | undefined): string[] => {
    if (refspec !== undefined && (args.has("--delete") || /:|^refs\/(?!heads\/)/.test(refspec)))
      return branchesNamed(refspec.replace(/^.*:/, ""));
    if (!checkout) return [ANY_BRANCH];
    return possibleBranches(checkout, call).flatMap((current) =>
      new Pushing(checkout, current, call).branches(remote, refspec),
    );
  };
  if (words.length === 0) return args.has("--tags") ? [] : branchesOf(undefined);
  return words.filter((word, at) => word !== "tag" && words[at - 1] !== "tag").flatMap(branchesOf);
}

function reachesMore(args: PushArguments): boolean {
  return (
    args.has("--all", "--tags", "--follow-tags") ||
    args.values("--recurse-submodules").some((mode) => !isOneOf(mode, "no check")) ||
    mayMerge(args)
  );
}

export const push = (): Program =>
  command({
    inert: `-4 -6 -q -u -v --ipv4 --ipv6 --quiet --verbose --set-upstream --porcelain --progress --thin --atomic --signed=?
      --verify --no-* --force-if-includes`,
    options: {
      "-f --force --force-with-lease --prune": flag,
      "--mirror": flag,
      "-d --delete": flag,
      ...DRY_RUN_OPTIONS,
      "--all --branches": flag,
      "--tags": flag,
      "--follow-tags": flag,
      "--no-follow-tags": flag,
      "--recurse-submodules=": flag,
      "-o --push-option=": flag,
      "--repo=": flag,
      "--receive-pack --exec=": shellCode,
    },
    refine(args, call) {
      const operands = args.operands.length > 0 ? args.operands : args.values("--repo").slice(-1);
      const [target, ...refspecs] = operands;
      if (target && prefixOf(target).startsWith("ext::")) remote(target, call);
      if (isDryRun(args)) return call.act("fetch");
      call.reaches([...branchesOfPush(operands, args, call), ...(mayMerge(args) ? [BASE_BRANCH] : [])]);
      const settings = overridesOf(call);
      const isForced = args.has("--force", "--mirror", "--delete") || settings.has("remote.mirror");
      if (isForced || [...refspecs, settings.get("remote.push") ?? known("")].some(rewrites))
        call.act("change-remote", REWRITING);
      else if (reachesMore(args)) operate(call, "push");
      else pushBranches(operands, call, { keepsTags: args.has("--no-follow-tags") });
    },
  });
