import { failureMessage, inTime } from "../../gate/index.ts";
import { createSessionGate } from "../../workflows/index.ts";
import type { HookContext, PluginApi, ToolAnswer, ToolEvent } from "./api.ts";
import { registerControls } from "./controls.ts";
import { driver } from "./driver.ts";
import { sessionHooks } from "./hooks.ts";
import { SESSION_EXTENSION } from "./projection.ts";
import { refOf } from "./session.ts";
import { turns } from "./turns.ts";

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

async function answer(api: PluginApi, event: ToolEvent, { sessionKey, agentId }: HookContext): Promise<ToolAnswer> {
  if (!sessionKey) throw new Error("the host named no session.");
  const gate = await inTime(createSessionGate());
  const session = refOf(api, sessionKey, agentId);
  const { verdict, message, followed } = gate.beforeTool({
    ...session,
    callId: event.toolCallId,
    role: agentId,
    tool: event.toolName,
    input: event.params,
    // Code mode calls its tool `exec` too.
    kind: event.toolKind === "code_mode_exec" ? "code" : undefined,
    // Nothing in an event says whether a person can be reached, so the user has to say so.
    canAsk: api.pluginConfig?.ask === true && !session.subagent && !/(?:^|:)(?:cron|acp|hook):/i.test(sessionKey),
    highRiskTools: api.pluginConfig?.highRiskTools,
  });
  const turn = followed && turns().get(sessionKey);
  if (turn) turn.isFollowed = true;
  if (verdict === "allow") return undefined;
  return verdict === "ask" ? approval(message, event) : { block: true, blockReason: message };
}

/** The host drops a plugin that throws here, and evaluates it several times. So this only registers, and keeps no state. */
export function register(api: PluginApi): void {
  const guard = async (event: ToolEvent, context: HookContext): Promise<ToolAnswer> => {
    try {
      return await answer(api, event, context);
    } catch (error) {
      return { block: true, blockReason: failureMessage(error) };
    }
  };
  api.on("before_tool_call", guard, { priority: PRIORITY });
  for (const [name, hook] of Object.entries(sessionHooks(api))) api.on(name, hook);
  api.registerService(driver(api));
  api.session.state.registerSessionExtension(SESSION_EXTENSION);
  registerControls(api);
}
