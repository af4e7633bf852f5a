import type { Verdict } from "../../policy/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";

const decided = (permissionDecision: Verdict, permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

async function beforeTool({ event, env, text, required, check }: HookRequest): Promise<Reply> {
  const [tool, mode] = [required("tool_name"), text("permission_mode")];
  const { command, ws } = Object(event.tool_input);
  // This tool follows either a command or a WebSocket.
  const onlyListens = tool === "Monitor" && ws && command === undefined;
  const { verdict, message, approve } = await check({
    session: text("session_id"),
    tool,
    ...(onlyListens ? { kind: "fetch", input: ws } : { input: event.tool_input }),
    // It follows the model's `cd`.
    cwd: required("cwd"),
    project: env.CLAUDE_PROJECT_DIR || undefined,
    // On Windows too, where PowerShell has a tool of its own.
    shell: "bash",
    canAsk: mode !== "dontAsk",
    planMode: mode === "plan",
    role: text("agent_type"),
  });
  return verdict === "allow" && !approve ? undefined : decided(verdict, message);
}

export const claudeAdapter: Adapter = {
  eventField: "hook_event_name",
  events: { PreToolUse: beforeTool },
  deny: (message) => decided("deny", message),
};
