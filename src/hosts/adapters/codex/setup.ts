import { join } from "node:path";
import type { Adapter } from "../hooks/index.ts";
import { type HostSetup, type Named, preToolUseProbe, subprocessSetup } from "../setup/index.ts";
import { sandbox } from "./sandbox.ts";
import { codexHome } from "./settings.ts";
import { trustObstacles } from "./trust.ts";

export const codexSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Codex session.",
    limits: [
      "It cannot ask, so the profile `autopilot` replaces `default`.",
      "Text typed into a running program (write_stdin) reaches no hook.",
      "It runs a call whose hook times out.",
    ],
    settingsPath: (site) => join(codexHome(site), "hooks.json"),
    projectPath: ".codex/hooks.json",
    sandbox,
    events,
    runEvents: ["SubagentStop"],
    handler: (timeout) => ({ timeout }),
    roles: { path: "agents", format: "toml" },
    windowsShell: "powershell",
    obstacles: trustObstacles,
    ...preToolUseProbe,
  });
