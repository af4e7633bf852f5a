import type { Shell } from "../../policy/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";

export const isGrokEvent = (event: HookRequest["event"]): boolean => "hookEventName" in event;

const deny = (reason: string) => ({ decision: "deny", reason });

/** The tool has one name whatever shell is behind it. */
const shellOf = ({ GROK_SHELL }: HookRequest["env"]): Shell | undefined =>
  GROK_SHELL?.trim().toLowerCase() === "bash" ? "bash" : undefined;

async function beforeTool({ event, env, text, required, check }: HookRequest): Promise<Reply> {
  const mode = text("permissionMode");
  const { verdict, message } = await check({
    session: text("sessionId"),
    tool: required("toolName"),
    input: event.toolInput,
    truncated: event.toolInputTruncated === true,
    cwd: required("cwd"),
    project: text("workspaceRoot"),
    shell: shellOf(env),
    // Other modes run a call that a hook asks about. So do the old releases, which send no snake_case fields.
    canAsk: mode === "default" && "hook_event_name" in event,
    planMode: mode === "plan",
    role: text("subagentType"),
  });
  if (verdict === "allow") return undefined;
  return verdict === "ask" ? { decision: "ask", reason: message } : deny(message);
}

export const grokAdapter: Adapter = { eventField: "hookEventName", events: { pre_tool_use: beforeTool }, deny };
