import { join } from "node:path";
import type { Adapter } from "../hooks/index.ts";
import {
  type Finding,
  type HostSetup,
  type Named,
  readToml,
  type Site,
  sandboxIsOff,
  sandboxIsOn,
  subprocessSetup,
} from "../setup/index.ts";
import { grokHome, hookPath, isSwitchedOff } from "./files.ts";

function sandboxOf({ env }: Site): Finding {
  const settings = readToml<{ sandbox?: { profile?: string } }>(join(grokHome(env), "config.toml"));
  const profile = env.GROK_SANDBOX || settings.sandbox?.profile || "off";
  return profile === "off"
    ? sandboxIsOff("Set `profile` under [sandbox] in Grok's config.toml to switch it on.")
    : sandboxIsOn(`with the profile ${profile}`);
}

export const grokSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Grok session.",
    limits: ["It asks only in its default permission mode.", "It runs a call whose hook times out."],
    settingsPath: ({ env }) => hookPath(env),
    ownsFile: true,
    projectPath: ".grok/hooks/omx-policy.json",
    sandbox: { inspect: (site) => [sandboxOf(site)] },
    events,
    runEvents: ["StopCancelled", "PostCompact", "SubagentStart", "SubagentStop"],
    handler: (timeout) => ({ timeout }),
    commands: { path: "../commands", format: "md" },
    roles: { path: "../agents", format: "md" },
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
