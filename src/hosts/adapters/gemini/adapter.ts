import { isAbsolute } from "node:path";
import { isPathInside } from "../../../policy/index.ts";
import type { Adapter, HookEvent, HookRequest, Reply } from "../hooks/index.ts";
import { ANY, followers, REQUIRED, read, TEXT, textIn } from "../hooks/index.ts";
import /* defer */ * as edited from "./edited-files.ts";

const deny = (reason: string) => ({ decision: "deny", reason });

/** `mcp_server_tool` does not show where the server's name ends. */
function mcpName({ mcp_context }: HookEvent): string | undefined {
  const { server_name, tool_name } = read(mcp_context, { server_name: TEXT, tool_name: TEXT });
  return server_name && tool_name ? `mcp__${server_name}__${tool_name}` : undefined;
}

/** The event has no mode, but a file in the session's plans folder is a plan. */
function isAboutPlan({ tool_input }: HookEvent, plans: string | undefined): boolean {
  const path = textIn(tool_input, "file_path");
  return !!plans && !!path && isAbsolute(path) && isPathInside(plans, path);
}

function whoIs({ env, event }: HookRequest) {
  const { session_id, cwd } = read(event, { session_id: TEXT, cwd: REQUIRED });
  return {
    session: session_id,
    cwd,
    project: env.GEMINI_PROJECT_DIR || undefined,
    hearsOfSavesAt: "after-tool" as const,
  };
}

function inputOf({ event: { tool_name, tool_input }, env }: HookRequest, cwd: string): unknown {
  const { file_path, old_string } = read(tool_input, { file_path: TEXT, old_string: TEXT });
  if (tool_name !== "replace" || !old_string || !file_path || isAbsolute(file_path)) return tool_input;
  const paths = edited.filesSearchedFor(file_path, cwd, env);
  return paths.length > 0 ? { ...(tool_input as object), paths } : tool_input;
}

const callIn = (request: HookRequest) => ({
  ...whoIs(request),
  tool: mcpName(request.event) ?? read(request.event, { tool_name: REQUIRED }).tool_name,
  input: inputOf(request, whoIs(request).cwd),
  // Whatever `SHELL` says.
  shell: process.platform === "win32" ? undefined : ("bash" as const),
  planMode: isAboutPlan(request.event, request.env.GEMINI_PLANS_DIR),
});

/** It never asks: the event does not say whether a person is there, and without one Gemini waits for ever. */
async function beforeTool(request: HookRequest): Promise<Reply> {
  const { verdict, message } = await request.check(callIn(request));
  return verdict === "allow" ? undefined : deny(message);
}

const { start, prompt, afterTool, stop } = followers({
  who: whoIs,
  call: callIn,
  // The exit status is only in text, mixed with what the command printed.
  outcome: ({ event }) => ({
    failed: Boolean(read(event.tool_response, { error: ANY }).error),
    output: event.tool_response,
    child: event.tool_name === "invoke_agent" ? textIn(event.tool_input, "agent_name") : undefined,
  }),
  stop: { runsChecks: true },
  echoesStops: true,
});

/** What hooks said at the start stands before the first prompt. */
const onPrompt = prompt((text) => text.replace(/^<hook_context>.*<\/hook_context>/s, ""));

export const geminiAdapter: Adapter = {
  eventField: "hook_event_name",
  events: {
    guard: { BeforeTool: beforeTool },
    after: { AfterTool: afterTool },
    turn: { SessionStart: start, BeforeAgent: onPrompt },
    stop: { AfterAgent: stop },
  },
  deny,
};
