// The repository reader knows the state before the command. This lays the command's earlier steps over it.
import type { Repository } from "../../repository/index.ts";
import {
  type Call,
  isOneOf,
  joinPath,
  known,
  type Text,
  textOf,
  toValue,
  UNKNOWN,
  type Value,
  wordsOf,
} from "../core/index.ts";
import { foldersUpwards } from "../toolchain/index.ts";
import { overridesOf, refName } from "./repository.ts";

export interface Checkout {
  readonly root: string;
  readonly repository: Repository;
}

/** With one of these, git works on another repository or reads other settings than the folder's own. */
const RELOCATING = "GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE HOME XDG_CONFIG_HOME";

function isRelocated(call: Call): boolean {
  return wordsOf(RELOCATING).some((name) => {
    const value = overridesOf(call).get(name) ?? call.variable(name);
    return value !== undefined && (name.startsWith("GIT_") || !value.origin?.environment);
  });
}

const wasRecorded = (call: Call, key: string): boolean => call.recorded(key).some(Boolean);

/** The work tree that git runs in. Undefined if it cannot be told, as in a repository that the command has made. */
export function checkoutOf(call: Call): Checkout | undefined {
  if (isRelocated(call)) return undefined;
  for (const root of foldersUpwards(call.at(call.realPath(".")))) {
    const made = call.recorded(`checkout ${root}`).findLast(Boolean);
    if (!made && !call.exists(joinPath(root, ".git"))) continue;
    const source = made ? textOf(made) : root;
    const repository = source === undefined ? undefined : call.at(source).repository();
    return repository && repository.root === source ? { root, repository } : undefined;
  }
  return undefined;
}

export function recordClone(folder: Value, call: Call): void {
  call.record(`checkout ${textOf(call.realPath(folder))}`, UNKNOWN);
}

export function recordWorkTree(folder: Value, branch: Value, call: Call): void {
  // Git refuses a folder that is in use.
  if (call.exists(joinPath(folder, ".git"))) return;
  const root = textOf(call.realPath(folder));
  call.record(`checkout ${root}`, toValue(checkoutOf(call)?.repository.root ?? UNKNOWN));
  call.record(`head ${root}`, branch);
}

/** For a name such as `heads/topic` or `tags/v1`. */
export const recordRef = (ref: Value, call: Call): void => call.record(`ref ${textOf(ref)}`, ref);
export const isNewRef = (ref: string, call: Call): boolean => wasRecorded(call, `ref ${ref}`);
export const hasUnnamedRefs = (call: Call): boolean => wasRecorded(call, "ref undefined");

/**
 * As with `cd`, switching is taken to work if the branch is there, or if a new one is not. Otherwise the old branch
 * counts too.
 */
export function recordSwitch(target: Text, call: Call, { creates = false, resets = false } = {}): void {
  const checkout = checkoutOf(call);
  if (!checkout) {
    if (isRelocated(call)) recordSetting(UNKNOWN, call);
    return;
  }
  const { root, repository } = checkout;
  const name = textOf(toValue(target));
  const has = (ref: string) => isNewRef(ref, call) || repository.hasRef(`refs/${ref}`) === true;
  const works = resets || (creates ? !has(`heads/${name}`) : has(`heads/${name}`) || has(`remotes/origin/${name}`));
  const isNamed = name !== undefined && !/^-$|@\{/.test(name);
  if (name === "HEAD" || name === "@") return;
  call.record(`head ${root}`, isNamed ? known(name) : UNKNOWN, { mayFail: !works });
  if (isNamed && (creates || resets)) recordRef(known(`heads/${name}`), call);
}

/** Each branch that the work tree may be on by now. Undefined stands for one that cannot be told, or for none. */
export function possibleBranches({ root, repository }: Checkout, call: Call): (string | undefined)[] {
  return [...new Set(call.recorded(`head ${root}`).map((head) => (head ? textOf(head) : repository.branch())))];
}

/** What git prints as the name of the current branch. */
export function currentBranchName(call: Call): Value {
  const checkout = checkoutOf(call);
  const [branch, ...others] = checkout ? possibleBranches(checkout, call) : [];
  return branch === undefined || others.length > 0 ? refName() : known(branch);
}

/** Notes a changed setting, if it bears on where a push or a post goes. */
export function recordSetting(key: Text, call: Call, value?: Value): void {
  const name = textOf(toValue(key));
  const remote = /^remote\.(.+)\.(?!fetch$|prune|tagopt$)[^.]+$/i.exec(name ?? "")?.[1];
  // Removing a whole section names no key.
  const section = /^remote\.([^.]+)$/i.exec(name ?? "")?.[1];
  if (remote ?? section) call.record(`remote ${remote ?? section}`, UNKNOWN);
  const isSameName = name?.toLowerCase() === "push.default" && isOneOf(value, "current simple");
  const steers =
    /^(?:url\.|remote\.pushdefault$|push\.(?:default|followtags|recursesubmodules|pushoption)$|branch\..+\.(?:remote|pushremote|merge)$)/i;
  if (name === undefined || (steers.test(name) && !isSameName)) call.record("push settings", UNKNOWN);
}

/** Whether an earlier step has changed where a push to this remote goes. */
export const isRedirected = (remote: string, call: Call): boolean =>
  wasRecorded(call, "push settings") || wasRecorded(call, `remote ${remote}`);

export const recordUpstream = (call: Call): void => call.record("upstream", UNKNOWN);
export const hasNewUpstream = (branch: string, call: Call): boolean =>
  wasRecorded(call, "upstream") || isNewRef(`heads/${branch}`, call);
