import { join } from "node:path";
import { type HostSetup, subprocessSetup } from "../setup/index.ts";

export const claudeSetup = (): HostSetup =>
  subprocessSetup({
    name: "claude",
    title: "Claude Code",
    nextStep: "Start a new Claude Code session.",
    limits: [],
    settingsPath: ({ env, home }) => join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json"),
    events: ["PreToolUse"],
    handler: { timeout: 30, onFailure: "block" },
    windowsShell: "sh",
    obstacles: () => [],
    probeEvent: ({ command, cwd }) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
    refusalIn: (output) =>
      output.get(["hookSpecificOutput", "permissionDecision"]) === "deny" &&
      output.get(["hookSpecificOutput", "permissionDecisionReason"]),
  });
