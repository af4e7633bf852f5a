import type { Adapter } from "../hooks/index.ts";
import type { HostSetup, InstalledHook, Named, Scope, Site } from "../setup/index.ts";
import { subprocessSetup } from "../setup/index.ts";
import { extension, isEnabled } from "./extension.ts";
import { PROJECT_SETTINGS, settingsLayers, userSettings } from "./settings.ts";

function obstacles({ handler }: InstalledHook, site: Site, scope?: Scope): string[] {
  if (scope === "plugin" && !isEnabled(site))
    return ["The extension is disabled. Run `gemini extensions enable omx-policy`."];
  const layers = settingsLayers(site);
  const deciding = layers.find((settings) => settings.get(["hooksConfig", "enabled"]) !== undefined);
  if (deciding?.get(["hooksConfig", "enabled"]) === false)
    return [`Hooks are switched off by "hooksConfig.enabled" in ${deciding.path}.`];
  return layers
    .filter((settings) => settings.list(["hooksConfig", "disabled"]).includes(handler.name ?? handler.command))
    .map(({ path }) => `The hook is switched off by "hooksConfig.disabled" in ${path}.`);
}

export const geminiSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Gemini session.",
    limits: [
      "It runs no hook in a folder that you have not trusted.",
      "It cannot be relied on to ask, so the profile `autopilot` replaces `default`.",
      "It runs a call whose hook times out.",
    ],
    settingsPath: userSettings,
    projectPath: PROJECT_SETTINGS,
    plugin: extension,
    events,
    // Its timeout is in milliseconds.
    handler: (seconds) => ({ name: "omx-policy", timeout: seconds * 1000 }),
    commands: { path: "commands", format: "toml" },
    tolerates: "comments",
    windowsShell: "powershell",
    obstacles,
    probeEvent: ({ command, cwd }) => ({
      hook_event_name: "BeforeTool",
      cwd,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
    refusalIn: (output) => output.get(["decision"]) === "deny" && output.get(["reason"]),
  });
