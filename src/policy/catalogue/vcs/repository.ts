import type { Repository } from "../../repository/index.ts";
import {
  type Behaviour,
  basename,
  type Call,
  dirname,
  generated,
  joinPath,
  known,
  mapPath,
  prefixOf,
  type Role,
  type Stream,
  textOf,
  type Value,
  type VcsOperation,
  type WorkTreeUse,
  wordsOf,
} from "../core/index.ts";
import { foldersUpwards } from "../toolchain/index.ts";

/** An object id. */
export const hash = (): Value => generated("+([0-9a-f])");
/** A branch, tag or remote. Such a name cannot start with a dash or hold `..`. */
export const refName = (): Value => generated("[0-9A-Za-z_]*");

/** What git prints of a file or a tree as it once was. */
export const STORED: Stream = { kind: "unknown", origin: { stored: true } };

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

/** The repository that git works on, as it is before the command. Undefined if there is none, or it cannot be told. */
export function repositoryOf(call: Call): Repository | undefined {
  const directory = namedGitDirectory(call);
  if (!directory) return call.repository();
  const isUsual = textOf(basename(directory)) === ".git" && call.exists(directory);
  return isUsual ? call.at(dirname(directory)).repository() : undefined;
}

export const currentBranch = (call: Call): string | undefined => repositoryOf(call)?.branch();

/** Whether the repository certainly has this ref, such as `heads/main`. */
export const hasRef = (call: Call, ref: string): boolean => repositoryOf(call)?.hasRef(`refs/${ref}`) === true;

/** Whether forcing this name onto another commit may drop a branch's own commits. */
export function mayReplaceBranch(call: Call, name: Value): boolean {
  const branch = textOf(name);
  const repository = repositoryOf(call);
  if (branch === undefined || !repository) return branch === undefined || namedGitDirectory(call) !== undefined;
  return branch === repository.branch() || repository.hasRef(`refs/heads/${branch}`) !== false;
}

/** Settings and variables under which git sees other files, or other changes, than its own folder shows. */
const CHANGES_VIEW = /^(?:GIT_|core\.(?!pager|editor|quotepath|hookspath|longpaths)|submodule\.|include)/;
const VIEW_VARIABLES = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_ICASE_PATHSPECS";

/** Reports an operation together with what it does to the changes in the work tree, where that can be told. */
export function useWorkTree(call: Call, operation: VcsOperation, use: WorkTreeUse | undefined): void {
  const isPlain =
    ![...overridesOf(call).keys()].some((key) => CHANGES_VIEW.test(key)) &&
    !wordsOf(VIEW_VARIABLES).some((name) => call.variable(name));
  if (use && isPlain) call.vcs(operation, undefined, use);
  else operate(call, operation);
}

export const installsHooks: Behaviour = (call) => call.write(gitFile(call, "hooks/pre-commit"));
