import { claudeAdapter } from "../claude/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";

/** Codex took the form from Claude Code. It runs the call if the reason is empty or there is any other key. */
const deny = (message: string) => claudeAdapter.deny(message);

async function beforeTool({ event, cwd, text, required, check }: HookRequest): Promise<Reply> {
  const { verdict, message } = await check({
    session: text("session_id"),
    tool: required("tool_name"),
    input: event.tool_input,
    // The event has the model's own `workdir`. The hook's process starts in the session's folder.
    cwd: required("cwd"),
    project: cwd,
    planMode: text("permission_mode") === "plan",
    role: text("agent_type"),
  });
  return verdict === "allow" ? undefined : deny(message);
}

export const codexAdapter: Adapter = { eventField: "hook_event_name", events: { PreToolUse: beforeTool }, deny };
