import { join } from "node:path";
import { type HostSetup, subprocessSetup } from "../setup/index.ts";

export const codexSetup = (): HostSetup =>
  subprocessSetup({
    name: "codex",
    title: "Codex CLI",
    nextStep: "Codex skips a hook until you trust it: start Codex, enter /hooks and trust this one.",
    limits: [],
    settingsPath: ({ env, home }) => join(env.CODEX_HOME || join(home, ".codex"), "hooks.json"),
    events: ["PreToolUse"],
    handler: { timeout: 30 },
    windowsShell: "powershell",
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
