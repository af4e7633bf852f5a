import { isAbsolute } from "node:path";
import { isPathInside } from "../../../policy/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { followers } from "../hooks/index.ts";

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

const whoIs = ({ env, text, required }: HookRequest) => ({
  session: text("session_id"),
  cwd: required("cwd"),
  project: env.GEMINI_PROJECT_DIR || undefined,
});

const callIn = (request: HookRequest) => ({
  ...whoIs(request),
  tool: mcpName(request.event) ?? request.required("tool_name"),
  input: request.event.tool_input,
  planMode: isAboutPlan(request.event, request.env.GEMINI_PLANS_DIR),
});

/** It never asks: the event does not say whether a person is there, and without one Gemini waits for ever. */
async function beforeTool(request: HookRequest): Promise<Reply> {
  const { verdict, message } = await request.check(callIn(request));
  return verdict === "allow" ? undefined : deny(message);
}

const { tell, start, afterTool, stop } = followers({
  who: whoIs,
  call: callIn,
  // The exit status is only in text, mixed with what the command printed.
  outcome: ({ event, text }) => ({
    failed: Boolean(Object(event.tool_response).error),
    output: event.tool_response,
    child: text("tool_name") === "invoke_agent" ? Object(event.tool_input).agent_name : undefined,
  }),
  stop: { runsChecks: true },
});

/** What hooks said at the start stands before the first prompt. */
const typedText = ({ text }: HookRequest): string =>
  (text("prompt") ?? "").replace(/^<hook_context>.*<\/hook_context>/s, "");

export const geminiAdapter: Adapter = {
  eventField: "hook_event_name",
  events: { BeforeTool: beforeTool },
  follows: {
    SessionStart: start,
    BeforeAgent: (request) => tell(request, { type: "prompt", text: typedText(request) }),
    AfterTool: afterTool,
    AfterAgent: stop,
  },
  deny,
};
