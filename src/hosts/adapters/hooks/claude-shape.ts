import type { Verdict } from "../../../policy/index.ts";
import type { SessionResult } from "../../workflows/index.ts";
import type { HookEvent, Reply } from "./adapter.ts";
import { ANY, REQUIRED, read, TEXT } from "./fields.ts";

// The events and the answer that other hosts have taken from Claude Code.

function standingIn(event: HookEvent) {
  const { permission_mode, agent_type } = read(event, { permission_mode: TEXT, agent_type: TEXT });
  return { planMode: permission_mode === "plan", role: agent_type };
}

export function sessionIn(event: HookEvent) {
  const sent = read(event, { session_id: TEXT, agent_id: TEXT, cwd: REQUIRED });
  return { session: sent.session_id, agent: sent.agent_id, cwd: sent.cwd, ...standingIn(event) };
}

export function toolIn(event: HookEvent) {
  const { tool_name, tool_input, tool_use_id } = read(event, {
    tool_name: REQUIRED,
    tool_input: ANY,
    tool_use_id: TEXT,
  });
  return {
    tool: tool_name,
    input: tool_input,
    callId: tool_use_id,
    ...standingIn(event),
  };
}

/** Some hosts spell the events' names so. */
export const inSnakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

export const permission = (permissionDecision: Verdict, permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

/** Passes on the note for the model, and leaves the call to the host's own permissions unless `decided` is given. */
export function withNote({ note }: SessionResult, decided?: ReturnType<typeof permission>): Reply {
  if (!note) return decided;
  const output = { hookEventName: "PreToolUse", ...decided?.hookSpecificOutput, additionalContext: note };
  return { hookSpecificOutput: output };
}
