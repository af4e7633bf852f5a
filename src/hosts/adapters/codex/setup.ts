import { join } from "node:path";
import { type HostSetup, preToolUseProbe, subprocessSetup } from "../setup/index.ts";
import { trustObstacles } from "./trust.ts";

export const codexSetup = (): HostSetup =>
  subprocessSetup({
    name: "codex",
    title: "Codex CLI",
    nextStep: "Start a new Codex session.",
    limits: [
      "It cannot ask, so the profile `autopilot` replaces `default`.",
      "Text typed into a running program (write_stdin) reaches no hook.",
      "It runs a call whose hook times out.",
    ],
    settingsPath: ({ env, home }) => join(env.CODEX_HOME || join(home, ".codex"), "hooks.json"),
    events: {
      guard: "PreToolUse",
      after: ["PostToolUse"],
      turn: ["SessionStart", "UserPromptSubmit", "SubagentStop"],
      stop: ["Stop"],
    },
    handler: (timeout) => ({ timeout }),
    windowsShell: "powershell",
    obstacles: trustObstacles,
    ...preToolUseProbe,
  });
