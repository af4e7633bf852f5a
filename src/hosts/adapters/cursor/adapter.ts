import { foldersOf } from "../../../policy/index.ts";
import { Input } from "../../gate/index.ts";
import type { Adapter, Handler, HookRequest, Reply } from "../hooks/index.ts";
import { checkInTerminal, contextIn, followers, read, TEXT, TEXT_OR_EMPTY, textIn, toolIn } from "../hooks/index.ts";

/** The CLI shows the model only the first message. */
const deny = (message: string) => ({ permission: "deny", user_message: message, agent_message: message });

/** Cursor takes an answer without `permission` for a failure of the hook, and blocks the call. */
const pass = { permission: "allow" };

/** On Windows a root is written as in a URL: `/c:/work`. */
const rootsIn = ({ event: { workspace_roots: roots } }: HookRequest): string[] =>
  Array.isArray(roots) ? roots.map((root) => `${root}`.replace(/^\/(?=[a-z]:)/i, "")) : [];

/** The event's `cwd` is mostly empty, and the hook's own process starts in Cursor's folder. */
function whoIs(request: HookRequest) {
  const { conversation_id, cwd } = read(request.event, { conversation_id: TEXT, cwd: TEXT });
  const [project = request.env.CURSOR_PROJECT_DIR || undefined] = rootsIn(request);
  // The terminal of a window without a folder starts in home, which is no workspace.
  const folder = cwd ?? project ?? foldersOf({ env: request.env, workspace: "/" }).home;
  return { session: conversation_id, cwd: folder, project, hearsOfSavesAt: "after-tool" as const };
}

function callIn(request: HookRequest) {
  const { tool, input, callId } = toolIn(request.event);
  const { pattern, output_mode } = read(input, { pattern: TEXT_OR_EMPTY, output_mode: TEXT });
  const isGlob = tool === "Grep" && pattern === "" && output_mode === "files_with_matches";
  return {
    ...whoIs(request),
    // The event does not name the server.
    tool: isGlob ? "Glob" : tool.replace(/^MCP:/, "mcp__cursor__"),
    input,
    callId,
    extraWorkspaces: rootsIn(request).slice(1),
  };
}

/** It never asks, since Cursor runs a call that this hook asks about. */
async function beforeTool(request: HookRequest): Promise<Reply> {
  const call = callIn(request);
  const namesFolder = textIn(request.event, "cwd") ?? new Input(call.input).texts("folder")[0];
  const isInTerminal = call.tool === "Shell" && !namesFolder;
  const { verdict, message } = await (isInTerminal ? checkInTerminal(request, call) : request.check(call));
  return verdict === "allow" ? pass : deny(message);
}

const { start, prompt, afterTool } = followers({
  who: whoIs,
  call: callIn,
  outcome: ({ event }) => ({ output: event.tool_output }),
});

/** Turns an answer in Claude Code's form into Cursor's. */
const inOwnForm =
  (handler: Handler): Handler =>
  async (request) => {
    const reply = await handler(request);
    const [reason, context] = [textIn(reply, "reason"), contextIn(reply)];
    if (reason) return { continue: false, user_message: reason };
    return context ? { additional_context: context } : undefined;
  };

export const cursorAdapter: Adapter = {
  eventField: "hook_event_name",
  events: {
    guard: { preToolUse: beforeTool },
    after: { postToolUse: inOwnForm(afterTool) },
    turn: { sessionStart: inOwnForm(start), beforeSubmitPrompt: inOwnForm(prompt()) },
    stop: {},
  },
  deny,
  pass,
};
