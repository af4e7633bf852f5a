import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";

const deny = (reason: string) => ({ decision: "deny", reason });

/** It never asks: the event does not say whether a person is there, and without one Gemini waits for ever. */
async function beforeTool({ event, env, text, required, check }: HookRequest): Promise<Reply> {
  const { verdict, message } = await check({
    session: text("session_id"),
    tool: required("tool_name"),
    input: event.tool_input,
    cwd: required("cwd"),
    project: env.GEMINI_PROJECT_DIR || undefined,
  });
  return verdict === "allow" ? undefined : deny(message);
}

export const geminiAdapter: Adapter = { eventField: "hook_event_name", events: { BeforeTool: beforeTool }, deny };
