import type { Speaker } from "../../gate/index.ts";
import {
  bashOrZshAt,
  createGate,
  failureMessage,
  inTime,
  reportPrompt,
  reportRun,
  reportStart,
} from "../../gate/index.ts";
import type { Api, Context, ToolCallEvent } from "./api.ts";
import { pi } from "./index.ts";

const speakerOf = ({ cwd, sessionManager }: Context): Speaker => ({
  host: pi.name,
  session: sessionManager.getSessionId(),
  cwd,
});

export function plugin(host: Api): void {
  /** What the model is to be told with the result of a call, by the call's id. */
  const notes = new Map<string, string>();

  async function refusalOf({ toolName, toolCallId, input }: ToolCallEvent, context: Context) {
    const gate = await inTime(createGate());
    const call = {
      ...speakerOf(context),
      tool: toolName,
      input,
      kind: pi.tools?.get(toolName),
      callId: toolCallId,
      shell: bashOrZshAt(host.getSettings?.().shellPath) ?? "bash",
      canAsk: context.hasUI,
      remembers: context.mode === "tui",
    };
    const { verdict, message, saved } = gate.check(call);
    if (verdict === "deny") return message;
    if (verdict === "ask") {
      const isApproved = await context.ui.confirm(`Allow this ${toolName} call?`, message, { signal: context.signal });
      if (!isApproved) return `The user has declined. ${message}`;
      reportRun(call);
    }
    if (saved?.note) notes.set(toolCallId, saved.note);
    return undefined;
  }

  host.on("tool_call", async (event, context) => {
    const reason = await refusalOf(event, context).catch(failureMessage);
    return reason === undefined ? undefined : { block: true, reason };
  });

  host.on("tool_result", ({ toolCallId, parentToolCallId, content, structuredContent }) => {
    const text = notes.get(toolCallId);
    notes.delete(toolCallId);
    if (!text) return undefined;
    if (!parentToolCallId) return { content: [...content, { type: "text", text }], structuredContent };
    // The model sees only the result of the outermost call.
    notes.set(parentToolCallId, [notes.get(parentToolCallId), text].filter(Boolean).join("\n"));
    return undefined;
  });

  host.on("session_start", ({ reason }, context) =>
    reportStart(speakerOf(context), reason === "reload" ? "turn" : "new"),
  );

  host.on("input", ({ source }, context) => {
    const notice = source === "extension" ? undefined : reportPrompt(speakerOf(context)).notice;
    if (notice) context.ui.notify(notice, "warning");
  });
}
