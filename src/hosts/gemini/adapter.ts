import { isAbsolute } from "node:path";
import { isPathInside } from "../../policy/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";

const deny = (reason: string) => ({ decision: "deny", reason });

/** `mcp_server_tool` does not show where the server's name ends. */
function mcpName({ mcp_context }: HookRequest["event"]): string | undefined {
  const { server_name, tool_name } = Object(mcp_context);
  return server_name && tool_name ? `mcp__${server_name}__${tool_name}` : undefined;
}

/** The event has no mode, but a file in the session's plans folder is a plan. */
function isAboutPlan({ tool_input }: HookRequest["event"], plans: string | undefined): boolean {
  const { file_path: path } = Object(tool_input);
  return !!plans && typeof path === "string" && isAbsolute(path) && isPathInside(plans, path);
}

/** It never asks: the event does not say whether a person is there, and without one Gemini waits for ever. */
async function beforeTool({ event, env, text, required, check }: HookRequest): Promise<Reply> {
  const { verdict, message } = await check({
    session: text("session_id"),
    tool: mcpName(event) ?? required("tool_name"),
    input: event.tool_input,
    cwd: required("cwd"),
    project: env.GEMINI_PROJECT_DIR || undefined,
    planMode: isAboutPlan(event, env.GEMINI_PLANS_DIR),
  });
  return verdict === "allow" ? undefined : deny(message);
}

export const geminiAdapter: Adapter = { eventField: "hook_event_name", events: { BeforeTool: beforeTool }, deny };
