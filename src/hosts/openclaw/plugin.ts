import { createGate, failureMessage, inTime } from "../gates/index.ts";
import type { PluginApi, ToolAnswer, ToolContext, ToolEvent } from "./api.ts";
import { sessionOf } from "./session.ts";

/** Ahead of autopilot's guard, at 10, and the audit plugin, at 9. */
const PRIORITY = 11;
const MAX_DESCRIPTION = 512;

/** The prompt shows nothing of the call but this. */
function approval(message: string, { toolName, params }: ToolEvent): ToolAnswer {
  const text = `${message}\n${JSON.stringify(params)}`;
  const description = text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION - 1)}…` : text;
  const title = `Allow this ${toolName.slice(0, 60)} call?`;
  return { requireApproval: { title, description, severity: "warning", allowedDecisions: ["allow-once", "deny"] } };
}

async function answer(api: PluginApi, event: ToolEvent, { sessionKey, agentId }: ToolContext): Promise<ToolAnswer> {
  if (!sessionKey) throw new Error("the host named no session.");
  const gate = await inTime(createGate());
  const session = sessionOf(api, sessionKey, agentId);
  const { verdict, message } = gate.check({
    ...session,
    host: "openclaw",
    session: sessionKey,
    role: agentId,
    tool: event.toolName,
    input: event.params,
    // Code mode calls its tool `exec` too.
    kind: event.toolKind === "code_mode_exec" ? "code" : undefined,
    // Nothing in an event says whether a person can be reached, so the user has to say so.
    canAsk: api.pluginConfig?.ask === true && !session.subagent && !/(?:^|:)(?:cron|acp|hook):/i.test(sessionKey),
    highRiskTools: api.pluginConfig?.highRiskTools,
  });
  if (verdict === "allow") return undefined;
  return verdict === "ask" ? approval(message, event) : { block: true, blockReason: message };
}

/** The host drops a plugin that throws here, and evaluates it several times. So this only adds the hook, and keeps no state. */
export function register(api: PluginApi): void {
  const guard = async (event: ToolEvent, context: ToolContext): Promise<ToolAnswer> => {
    try {
      return await answer(api, event, context);
    } catch (error) {
      return { block: true, blockReason: failureMessage(error) };
    }
  };
  api.on("before_tool_call", guard, { priority: PRIORITY });
}
