import { type Config, observesAll } from "../../config/index.ts";
import type { Decision } from "../../policy/index.ts";
import type { ToolCall } from "./call.ts";
import { placeOf } from "./place.ts";

/** The decision that the gate acts on. In observe mode there is none, unless the managed config insists. */
export function enforced(decision: Decision, observes: Config["observes"]): Decision | undefined {
  if (!observes) return decision;
  return observes === "unmanaged" && decision.managed ? { ...decision, ...decision.managed } : undefined;
}

/** The mode for a call that could not be judged. Such a call might match a managed rule, so none may be in force. */
export function observesAfterFailure(call: ToolCall): Config["observes"] {
  const { env, platform } = call;
  let workspace: string | undefined;
  try {
    ({ workspace } = placeOf(call, undefined, ""));
  } catch {
    // The managed file and the user's need no workspace.
  }
  return observesAll({ env, platform, workspace, cwd: "/" }) ? "all" : undefined;
}
