import { type HostSetup, subprocessSetup } from "../setup/index.ts";
import { hookPath, isSwitchedOff } from "./files.ts";

export const grokSetup = (): HostSetup =>
  subprocessSetup({
    name: "grok",
    title: "Grok Build",
    nextStep: "Start a new Grok session.",
    limits: ["It asks only in its default permission mode.", "It runs a call whose hook times out."],
    settingsPath: ({ env }) => hookPath(env),
    ownsFile: true,
    events: {
      guard: "PreToolUse",
      after: ["PostToolUse", "PostToolUseFailure"],
      turn: ["SessionStart", "UserPromptSubmit", "StopCancelled", "PostCompact"],
      stop: ["Stop"],
    },
    handler: (timeout) => ({ timeout }),
    commands: { path: "../commands", format: "md" },
    windowsShell: "powershell",
    obstacles: (_, { env }) =>
      isSwitchedOff(env) ? ["The hook is switched off. Switch it on with /hooks in Grok."] : [],
    probeEvent: ({ command, cwd }) => ({
      hookEventName: "pre_tool_use",
      cwd,
      toolName: "run_terminal_command",
      toolInput: { command },
    }),
    refusalIn: (output) => output.get(["decision"]) === "deny" && output.get(["reason"]),
  });
