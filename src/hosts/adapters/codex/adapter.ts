import { claudeAdapter } from "../claude/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { followers } from "../hooks/index.ts";

/** Codex took the form from Claude Code. It runs the call if the reason is empty or there is any other key. */
const deny = (message: string) => claudeAdapter.deny(message);

const whoIs = ({ cwd, text, required }: HookRequest) => ({
  session: text("session_id"),
  agent: text("agent_id"),
  // The event has the model's own `workdir`. The hook's process starts in the session's folder.
  cwd: required("cwd"),
  project: cwd,
});

const callIn = (request: HookRequest) => ({
  ...whoIs(request),
  callId: request.text("tool_use_id"),
  tool: request.required("tool_name"),
  input: request.event.tool_input,
  planMode: request.text("permission_mode") === "plan",
  role: request.text("agent_type"),
});

async function beforeTool(request: HookRequest): Promise<Reply> {
  const { verdict, message } = await request.check(callIn(request));
  return verdict === "allow" ? undefined : deny(message);
}

const { tell, start, afterTool, stop } = followers({
  who: whoIs,
  call: callIn,
  // It is only what the command printed.
  outcome: ({ event }) => ({ output: event.tool_response }),
  stop: { runsChecks: true },
});

export const codexAdapter: Adapter = {
  eventField: "hook_event_name",
  events: { PreToolUse: beforeTool },
  follows: {
    SessionStart: start,
    UserPromptSubmit: (request) => tell(request, { type: "prompt", text: request.text("prompt") ?? "" }),
    PostToolUse: afterTool,
    SubagentStop: (request) => tell(request, { type: "child-finished", child: request.text("agent_id") }),
    Stop: stop,
  },
  deny,
};
