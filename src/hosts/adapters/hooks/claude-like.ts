import type { SessionCall, SessionRef, SessionResult } from "../../workflows/index.ts";
import type { Adapter, Handler, HookRequest, Own, Reply } from "./adapter.ts";
import { permission, withNote } from "./claude-shape.ts";
import { ANY, read, textIn } from "./fields.ts";
import { followers } from "./follow.ts";

/** What a host with Claude Code's events and answers does in its own way. */
interface Dialect {
  who(request: HookRequest): Own<SessionRef>;
  call(request: HookRequest): Own<SessionCall>;
  /** Default: the request's own. */
  check?(request: HookRequest, call: Own<SessionCall>): Promise<SessionResult>;
  /** The prompt's text, if the event does not have it as a string. */
  typed?(request: HookRequest): string;
  /** It has an event for a call that ran and failed, which a call that was refused never gets. */
  readonly reportsFailures?: boolean;
  /** Wraps the handler that comes after a call. */
  after?(handler: Handler): Handler;
}

/** What an answer in Claude Code's form says to the model. */
export const contextIn = (reply: Reply): string | undefined =>
  textIn(read(reply, { hookSpecificOutput: ANY }).hookSpecificOutput, "additionalContext");

/** The events that the guard, undo and asking once need. Without one for a stop, nothing keeps a run going. */
export function claudeLikeAdapter(dialect: Dialect): Adapter {
  const { start, prompt, afterTool } = followers({
    ...dialect,
    outcome: ({ event }) => ({ failed: "error" in event }),
  });
  const beforeTool: Handler = async (request) => {
    const call = dialect.call(request);
    const result = await (dialect.check?.(request, call) ?? request.check(call));
    return withNote(result, result.verdict === "allow" ? undefined : permission(result.verdict, result.message));
  };
  return {
    eventField: "hook_event_name",
    events: {
      guard: { PreToolUse: beforeTool },
      after: {
        PostToolUse: dialect.after?.(afterTool) ?? afterTool,
        ...(dialect.reportsFailures && { PostToolUseFailure: afterTool }),
      },
      turn: { SessionStart: start, UserPromptSubmit: prompt((text, request) => dialect.typed?.(request) ?? text) },
      stop: {},
    },
    deny: (message) => permission("deny", message),
  };
}
