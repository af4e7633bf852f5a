import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import { followers, permission, sessionIn, toolIn, withNote } from "../hooks/index.ts";
import { withoutNamespace } from "./tools.ts";

/** Codex runs the call if the reason is empty or there is any other key. */
const deny = (message: string) => permission("deny", message);

/** The event has the model's own `workdir`. The hook's process starts in the session's folder. */
const whoIs = ({ cwd, event }: HookRequest) => ({ ...sessionIn(event), project: cwd });

/** Codex runs the login shell unless the model names another, and the event does not say. */
function callIn(request: HookRequest) {
  const call = { shell: "bash-or-zsh" as const, ...whoIs(request), ...toolIn(request.event) };
  return { ...call, tool: withoutNamespace(call.tool) };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const result = await request.check(callIn(request));
  return result.verdict === "allow" ? withNote(result) : deny(result.message);
}

const { start, prompt, afterTool, childStop, stop } = followers({
  who: whoIs,
  call: callIn,
  // It is only what the command printed.
  outcome: ({ event }) => ({ output: event.tool_response }),
  stop: { runsChecks: true },
});

export const codexAdapter: Adapter = {
  eventField: "hook_event_name",
  events: {
    guard: { PreToolUse: beforeTool },
    after: { PostToolUse: afterTool },
    turn: {
      SessionStart: start,
      UserPromptSubmit: prompt(),
      SubagentStop: childStop("agent_id", "last_assistant_message"),
    },
    stop: { Stop: stop },
  },
  deny,
};
