import type { Verdict } from "../../../policy/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { followers } from "../hooks/index.ts";

const decided = (permissionDecision: Verdict, permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

const whoIs = ({ env, text, required }: HookRequest) => ({
  session: text("session_id"),
  agent: text("agent_id"),
  // It follows the model's `cd`.
  cwd: required("cwd"),
  project: env.CLAUDE_PROJECT_DIR || undefined,
});

function callIn(request: HookRequest) {
  const { event, text, required } = request;
  const [tool, mode] = [required("tool_name"), text("permission_mode")];
  const { command, ws } = Object(event.tool_input);
  // This tool follows either a command or a WebSocket.
  const onlyListens = tool === "Monitor" && ws && command === undefined;
  return {
    ...whoIs(request),
    callId: text("tool_use_id"),
    tool,
    ...(onlyListens ? { kind: "fetch" as const, input: ws } : { input: event.tool_input }),
    // On Windows too, where PowerShell has a tool of its own.
    shell: "bash" as const,
    canAsk: mode !== "dontAsk",
    planMode: mode === "plan",
    role: text("agent_type"),
  };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const { verdict, message, approve } = await request.check(callIn(request));
  return verdict === "allow" && !approve ? undefined : decided(verdict, message);
}

/** A command that fails has an event of its own, unless Claude Code explains its status away, as for grep. */
function outcomeOf({ event, text }: HookRequest) {
  const { stdout, interrupted, backgroundTaskId, returnCodeInterpretation, exitMeaning, status, agentId } = Object(
    event.tool_response,
  );
  const failed = text("hook_event_name") === "PostToolUseFailure" || interrupted === true;
  const background = Boolean(backgroundTaskId);
  const isZero = typeof stdout === "string" && !failed && !background && !returnCodeInterpretation && !exitMeaning;
  const child = status === "completed" ? agentId : undefined;
  return { exitCode: isZero ? 0 : undefined, failed, background, output: event.tool_response, child };
}

const { tell, start, afterTool, stop } = followers({ who: whoIs, call: callIn, outcome: outcomeOf });

async function onPrompt(request: HookRequest): Promise<Reply> {
  const text = request.text("prompt") ?? "";
  return text.startsWith("<task-notification>") ? undefined : tell(request, { type: "prompt", text });
}

async function onFailure(request: HookRequest): Promise<Reply> {
  const reply = await afterTool(request);
  return request.event.is_interrupt === true ? tell(request, { type: "abort" }) : reply;
}

export const claudeAdapter: Adapter = {
  eventField: "hook_event_name",
  events: { PreToolUse: beforeTool },
  follows: {
    SessionStart: start,
    UserPromptSubmit: onPrompt,
    PostToolUse: afterTool,
    PostToolUseFailure: onFailure,
    Stop: stop,
  },
  deny: (message) => decided("deny", message),
};
