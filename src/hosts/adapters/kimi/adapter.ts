import type { Adapter, Handler, HookRequest } from "../hooks/index.ts";
import { claudeLikeAdapter, contextIn, sessionIn, textIn, toolIn } from "../hooks/index.ts";

function whoIs({ event }: HookRequest) {
  const { agent, ...who } = sessionIn(event);
  return { ...who, agent: agent === "main" ? undefined : agent, hearsOfSavesAt: "after-tool" as const };
}

/** It never asks, since Kimi runs a call that a hook asks about. */
const callIn = (request: HookRequest) => ({
  ...whoIs(request),
  ...toolIn(request.event),
  callId: textIn(request.event, "tool_call_id"),
  shell: "bash" as const,
});

/** The only way to say something to the model about a call that runs. */
const appending =
  (handler: Handler): Handler =>
  async (request) => {
    const context = contextIn(await handler(request));
    return context ? { hookSpecificOutput: { appendToolOutput: context } } : undefined;
  };

export const kimiAdapter: Adapter = claudeLikeAdapter({
  who: whoIs,
  call: callIn,
  typed: ({ event: { prompt } }) =>
    Array.isArray(prompt) ? prompt.map((part) => textIn(part, "text")).join("\n") : "",
  after: appending,
});
