import { isAbsolute } from "node:path";
import { isPathInside, type Shell } from "../../policy/index.ts";
import type { GateResult } from "../gates/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { fittedMessage } from "./message.ts";

export const isGrokEvent = (event: HookRequest["event"]): boolean => "hookEventName" in event;

const deny = (reason: string) => ({ decision: "deny", reason });

/** The tool has one name whatever shell is behind it. */
const shellOf = ({ GROK_SHELL }: HookRequest["env"]): Shell | undefined =>
  GROK_SHELL?.trim().toLowerCase() === "bash" ? "bash" : undefined;

/** The folder that a sub-agent is sent to, if that is not in the workspace. */
function foreignFolder({ event, text }: HookRequest): string | undefined {
  const folder: unknown = text("toolName") === "spawn_subagent" && Object(event.toolInput).cwd;
  if (typeof folder !== "string") return undefined;
  const cwd = text("cwd") ?? "";
  const isInside = isPathInside(text("workspaceRoot") ?? cwd, isAbsolute(folder) ? folder : `${cwd}/${folder}`);
  return isInside && !/^[\s~"'$]/.test(folder) ? undefined : folder;
}

function replyFor(result: GateResult, advice?: string): Reply {
  const { verdict } = result;
  return verdict === "allow" ? undefined : { decision: verdict, reason: fittedMessage(result, advice) };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const { event, env, text, required, check } = request;
  const mode = text("permissionMode");
  const call = {
    session: text("sessionId"),
    tool: required("toolName"),
    input: event.toolInput,
    truncated: event.toolInputTruncated === true,
    cwd: required("cwd"),
    project: text("workspaceRoot"),
    shell: shellOf(env),
    // Other modes may run a call that a hook asks about. So do old releases, which send no snake_case fields.
    canAsk: mode === "default" && "hook_event_name" in event,
    planMode: mode === "plan",
    role: text("subagentType"),
  };
  // The child's events will give that folder as their workspace, so sending it there is changing it.
  const path = foreignFolder(request);
  const mayMove = call.truncated && call.tool === "spawn_subagent";
  const move = path === undefined && !mayMove ? undefined : await check({ ...call, kind: "edit", input: { path } });
  return (move && replyFor(move, "A sub-agent may change whatever is in its cwd.")) ?? replyFor(await check(call));
}

export const grokAdapter: Adapter = { eventField: "hookEventName", events: { pre_tool_use: beforeTool }, deny };
