import type { Probe } from "./host-setup.ts";
import type { JsonFile } from "./json-file.ts";

/** The probe for hosts that have Claude Code's `PreToolUse` event and answer. */
export const preToolUseProbe = {
  probeEvent: ({ command, cwd }: Probe) => ({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  }),
  refusalIn: (output: JsonFile) =>
    output.get(["hookSpecificOutput", "permissionDecision"]) === "deny" &&
    output.get(["hookSpecificOutput", "permissionDecisionReason"]),
};
