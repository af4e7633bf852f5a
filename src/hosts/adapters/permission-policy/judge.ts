import { join, resolve } from "node:path";
import { startRuntime } from "../../../parser/index.ts";
import { type Decision, foldersOf, type Profile, policyNow, type ToolPolicy } from "../../../policy/index.ts";
import { decideInShell, readCall, refusalFor, repositoryAt, shellsFor, type ToolCall } from "../../gate/index.ts";

let policy: ToolPolicy | Error = new Error("the policy is still loading. Try again.");

/** Every decision is a block until this resolves. It rejects if the parser cannot be loaded. */
export const ready: Promise<void> = startRuntime().then(() => {
  policy = policyNow({});
});

// A caller that does not await it must not crash. Its decisions name the cause.
ready.catch((error: Error) => {
  policy = error;
});

export interface Request extends Pick<ToolCall, "tool" | "input" | "kind"> {
  readonly profile: Profile;
  /** Where the call starts, unless it names a folder. */
  readonly cwd: string | undefined;
  readonly workspace: string | undefined;
  /** A folder that the model named. It is the workspace only if the caller offers no repository. */
  readonly named?: string;
}

function judgeOrThrow(request: Request): Decision {
  if (policy instanceof Error) throw policy;
  const start = resolve(request.cwd ?? request.workspace ?? "");
  const call = readCall(request, foldersOf({ workspace: start }).home);
  const workspace =
    request.workspace ??
    repositoryAt({ cwd: start }) ??
    repositoryAt({ cwd: resolve(start, request.named ?? "") }) ??
    foldersOf({ cwd: start }).workspace ??
    join(foldersOf({ cwd: start }).state, "no-workspace");
  const shells = shellsFor(call.shell, {});
  const cwd = resolve(start, call.folder ?? "");
  return decideInShell(policy, call, { cwd, workspace, shells, profile: request.profile }).decision;
}

/** It reads no config, logs nothing and never throws. */
export function judge(request: () => Request): Decision {
  try {
    return judgeOrThrow(request());
  } catch (error) {
    return refusalFor(error);
  }
}
