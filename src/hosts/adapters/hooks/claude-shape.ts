import type { Verdict } from "../../../policy/index.ts";
import type { GateResult } from "../../gate/index.ts";
import type { HookEvent, Reply } from "./adapter.ts";
import { ANY, REQUIRED, read, TEXT } from "./fields.ts";

// The events and the answer that other hosts have taken from Claude Code.

export function sessionIn(event: HookEvent) {
  const { session_id, agent_id, cwd } = read(event, { session_id: TEXT, agent_id: TEXT, cwd: REQUIRED });
  return { session: session_id, agent: agent_id, cwd };
}

export function toolIn(event: HookEvent) {
  const { tool_name, tool_input, tool_use_id, permission_mode, agent_type } = read(event, {
    tool_name: REQUIRED,
    tool_input: ANY,
    tool_use_id: TEXT,
    permission_mode: TEXT,
    agent_type: TEXT,
  });
  return {
    tool: tool_name,
    input: tool_input,
    callId: tool_use_id,
    planMode: permission_mode === "plan",
    role: agent_type,
  };
}

/** Some hosts spell the events' names so. */
export const inSnakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

export const permission = (permissionDecision: Verdict, permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

/** Tells the model of a save, and leaves the call to the host's own permissions unless `decided` is given. */
export function withNote({ saved }: GateResult, decided?: ReturnType<typeof permission>): Reply {
  if (!saved?.note) return decided;
  const output = { hookEventName: "PreToolUse", ...decided?.hookSpecificOutput, additionalContext: saved.note };
  return { hookSpecificOutput: output };
}
