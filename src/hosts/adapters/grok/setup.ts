import type { Adapter } from "../hooks/index.ts";
import { type HostSetup, type Named, subprocessSetup } from "../setup/index.ts";
import { hookPath, isSwitchedOff } from "./files.ts";

export const grokSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Grok session.",
    limits: ["It asks only in its default permission mode.", "It runs a call whose hook times out."],
    settingsPath: ({ env }) => hookPath(env),
    ownsFile: true,
    projectPath: ".grok/hooks/omx-policy.json",
    events,
    runEvents: ["StopCancelled", "PostCompact"],
    handler: (timeout) => ({ timeout }),
    commands: { path: "../commands", format: "md" },
    windowsShell: "powershell",
    obstacles: (_, { env }, scope) =>
      !scope && isSwitchedOff(env) ? ["The hook is switched off. Switch it on with /hooks in Grok."] : [],
    probeEvent: ({ command, cwd }) => ({
      hookEventName: "pre_tool_use",
      cwd,
      toolName: "run_terminal_command",
      toolInput: { command },
    }),
    refusalIn: (output) => output.get(["decision"]) === "deny" && output.get(["reason"]),
  });
