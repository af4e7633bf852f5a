import {
  type Behaviour,
  type Call,
  dirname,
  generated,
  joinPath,
  known,
  mapPath,
  prefixOf,
  type Role,
  textOf,
  type Value,
  type VcsOperation,
} from "../core/index.ts";
import { foldersUpwards } from "../toolchain/index.ts";

/** An object id. */
export const hash = (): Value => generated("+([0-9a-f])");
/** A branch, tag or remote. Such a name cannot start with a dash or hold `..`. */
export const refName = (): Value => generated("[0-9A-Za-z_]*");

const overrides = new WeakMap<Call, Map<string, Value>>();

/** What git's global options have set for the subcommand of this call: variables, and config keys in lower case. */
export function overridesOf(call: Call): Map<string, Value> {
  const settings = overrides.get(call) ?? new Map<string, Value>();
  overrides.set(call, settings);
  return settings;
}

/** A global option that stands for an environment variable. */
export const setsVariable =
  (name: string): Role =>
  (value, call) =>
    overridesOf(call).set(name, value);

const variable = (call: Call, name: string) => overridesOf(call).get(name) ?? call.variable(name);
const namedGitDirectory = (call: Call) => variable(call, "GIT_DIR");
const namedWorkTree = (call: Call) => variable(call, "GIT_WORK_TREE") ?? overridesOf(call).get("core.worktree");

export function topLevel(call: Call): Value {
  const named = namedWorkTree(call);
  if (named) return call.absolute(named);
  const root = foldersUpwards(call).find((folder) => call.exists(joinPath(folder, ".git")));
  if (root) return known(root);
  const isInWorkspace = call.workspace !== undefined && `${prefixOf(call.cwd)}/`.startsWith(`${call.workspace}/`);
  return isInWorkspace ? known(call.workspace) : call.cwd;
}

export const gitDirectory = (call: Call): Value => namedGitDirectory(call) ?? joinPath(topLevel(call), ".git");
export const gitFile = (call: Call, name: string): Value => joinPath(gitDirectory(call), name);

/** Reports an operation on the work tree, and on the repository too where that is named apart. */
export function operate(call: Call, operation: VcsOperation): void {
  const [directory, workTree] = [namedGitDirectory(call), namedWorkTree(call)];
  if (workTree) call.at(workTree).vcs(operation);
  if (!workTree || !directory) call.vcs(operation);
  if (directory) call.at(mapPath(directory, (path) => path.replace(/(^|\/)\.git\/?$/, "$1."))).vcs(operation);
  const index = call.variable("GIT_INDEX_FILE");
  if (index && operation !== "inspect" && !call.isLocal(index)) call.write(index);
}

export const inspects: Behaviour = (call) => operate(call, "inspect");
export const changes: Behaviour = (call) => operate(call, "change");
export const discards: Behaviour = (call) => operate(call, "discard");

export function currentBranch(call: Call): string | undefined {
  return /^ref: refs\/heads\/(\S+)/.exec(call.fileText(gitFile(call, "HEAD")) ?? "")?.[1];
}

/** Whether the repository certainly has this ref, such as `heads/main`. */
export function hasRef(call: Call, ref: string): boolean {
  const loose = gitFile(call, `refs/${ref}`);
  if (call.exists(loose)) return !call.isDirectory(loose);
  return call.fileText(gitFile(call, "packed-refs"))?.includes(` refs/${ref}\n`) ?? false;
}

/** Whether forcing this name onto another commit may drop a branch's own commits. */
export function mayReplaceBranch(call: Call, name: Value): boolean {
  const branch = textOf(name);
  if (branch === undefined || branch === currentBranch(call) || hasRef(call, `heads/${branch}`)) return true;
  const packed = gitFile(call, "packed-refs");
  // A linked work tree keeps its refs elsewhere, and a long list of refs is not read.
  const isLinked = call.exists(dirname(packed)) && !call.isDirectory(dirname(packed));
  return isLinked || (call.exists(packed) && call.fileText(packed) === undefined);
}
