import { join } from "node:path";
import { type HostSetup, subprocessSetup } from "../setup/index.ts";

export const geminiSetup = (): HostSetup =>
  subprocessSetup({
    name: "gemini",
    title: "Gemini CLI",
    nextStep: "Start a new Gemini session.",
    limits: [
      "It cannot be relied on to ask, so what would be asked is refused.",
      "It runs a call whose hook times out.",
    ],
    settingsPath: ({ env, home }) => join(env.GEMINI_CLI_HOME || home, ".gemini/settings.json"),
    events: ["BeforeTool"],
    // Its timeout is in milliseconds.
    handler: { name: "omx-policy", timeout: 30_000 },
    windowsShell: "powershell",
    obstacles: () => [],
    probeEvent: ({ command, cwd }) => ({
      hook_event_name: "BeforeTool",
      cwd,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
    refusalIn: (output) => output.get(["decision"]) === "deny" && output.get(["reason"]),
  });
