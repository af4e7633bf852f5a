import { join, resolve } from "node:path";
import { managedOptions } from "../../../config/index.ts";
import { startRuntime } from "../../../parser/index.ts";
import { type Decision, foldersOf, type Profile, policyNow, type ToolPolicy } from "../../../policy/index.ts";
import { decideInShell, readCall, refusalFor, repositoryAt, shellsFor, type ToolCall } from "../../gate/index.ts";
import { objectionTo } from "./untrusted.ts";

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
  const { profile } = request;
  const options = managedOptions({ workspace });
  const inForce = options.managed ? policyNow({ ...options, workspace }) : policy;
  const { decision, shell } = decideInShell(inForce, call, { cwd, workspace, shells, profile });
  if (profile !== "subagent") return decision;
  const reason = call.isCommand
    ? objectionTo(policy.explain(call.text, { cwd, workspace, shell, profile }).commands)
    : call.kind === "code" && "Its code cannot be shown to be harmless.";
  const advice = "An untrusted session may not do this. Leave it to your caller.";
  if (!reason) return decision;
  const refusal = { verdict: "deny", rule: "default-deny", reason, advice } as const;
  // Without its effects, no option can lift the block.
  return { ...decision, ...(decision.verdict === "allow" && refusal), effects: [] };
}

/** It reads no config but the managed one, logs nothing and never throws. */
export function judge(request: () => Request): Decision {
  try {
    return judgeOrThrow(request());
  } catch (error) {
    return refusalFor(error);
  }
}
