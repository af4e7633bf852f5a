import { isAbsolute } from "node:path";
import { isPathInside, type Shell } from "../../../policy/index.ts";
import type { GateResult } from "../../gate/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { followers } from "../hooks/index.ts";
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

const whoIs = ({ text, required }: HookRequest) => ({
  session: text("sessionId"),
  cwd: required("cwd"),
  project: text("workspaceRoot"),
  child: text("subagentType") !== undefined,
  hearsLate: true,
});

function callIn(request: HookRequest) {
  const { event, env, text, required } = request;
  const mode = text("permissionMode");
  return {
    ...whoIs(request),
    callId: text("toolUseId"),
    tool: required("toolName"),
    input: event.toolInput,
    truncated: event.toolInputTruncated === true,
    shell: shellOf(env),
    // Other modes may run a call that a hook asks about. So do old releases, which send no snake_case fields.
    canAsk: mode === "default" && "hook_event_name" in event,
    planMode: mode === "plan",
    role: text("subagentType"),
  };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const { check } = request;
  const call = callIn(request);
  // The child's events will give that folder as their workspace, so sending it there is changing it.
  const path = foreignFolder(request);
  const mayMove = call.truncated && call.tool === "spawn_subagent";
  const move = path === undefined && !mayMove ? undefined : await check({ ...call, kind: "edit", input: { path } });
  return (move && replyFor(move, "A sub-agent may change whatever is in its cwd.")) ?? replyFor(await check(call));
}

/** A result that Grok has cut short is text, and has lost its exit status. */
function outcomeOf({ event, text }: HookRequest) {
  const { type, exit_code, timed_out, signal, subagent_id } = Object(event.toolResult);
  return {
    exitCode: type === "Bash" && typeof exit_code === "number" ? exit_code : undefined,
    failed: text("hookEventName") === "post_tool_use_failure" || timed_out === true || Boolean(signal),
    background: type === "BackgroundTaskStarted" || event.isBackgrounded === true,
    output: event.toolResult,
    child: type === "SubagentCompleted" ? subagent_id : undefined,
  };
}

/** A turn that a finished task starts has an id that says so, and is not the person's. */
const isTyped = ({ text }: HookRequest): boolean => /^[\da-f-]*$/i.test(text("promptId") ?? "");

const { tell, start, afterTool, stop } = followers({ who: whoIs, call: callIn, outcome: outcomeOf });

export const grokAdapter: Adapter = {
  eventField: "hookEventName",
  events: { pre_tool_use: beforeTool },
  follows: {
    session_start: start,
    user_prompt_submit: async (request) =>
      isTyped(request) ? tell(request, { type: "prompt", text: request.text("prompt") ?? "" }) : undefined,
    post_tool_use: afterTool,
    post_tool_use_failure: afterTool,
    // It comes once more as Grok exits.
    stop: async (request) => (request.text("reason") === "end_turn" ? stop(request) : undefined),
    stop_cancelled: (request) => tell(request, { type: "abort" }),
    post_compact: (request) => tell(request, { type: "compaction" }),
  },
  deny,
};
