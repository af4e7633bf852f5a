import { isObject } from "../../gate/index.ts";
import type { Adapter } from "../hooks/index.ts";
import type { Finding, HostSetup, InstalledHook, Named, Scope, Site } from "../setup/index.ts";
import { sandboxIsOff, sandboxIsOn, settingIn, subprocessSetup } from "../setup/index.ts";
import { extension, isEnabled } from "./extension.ts";
import { roles } from "./roles.ts";
import { PROJECT_SETTINGS, settingsLayers, userSettings } from "./settings.ts";

function obstacles({ handler }: InstalledHook, site: Site, scope?: Scope): string[] {
  if (scope === "plugin" && !isEnabled(site))
    return ["The extension is disabled. Run `gemini extensions enable omx-policy`."];
  const layers = settingsLayers(site);
  const deciding = settingIn(layers, "hooksConfig", "enabled");
  if (deciding.value === false) return [`Hooks are switched off by "hooksConfig.enabled" in ${deciding.path}.`];
  return layers
    .filter((settings) => settings.list(["hooksConfig", "disabled"]).includes(handler.name ?? handler.command))
    .map(({ path }) => `The hook is switched off by "hooksConfig.disabled" in ${path}.`);
}

function sandboxOf(site: Site): Finding {
  const setting = (...at: string[]) => settingIn(settingsLayers(site), ...at).value;
  const whole = site.env.GEMINI_SANDBOX?.trim().toLowerCase() || setting("tools", "sandbox");
  const isWholeOn = isObject(whole) ? whole.enabled : whole && whole !== "0" && whole !== "false";
  if (isWholeOn) return sandboxIsOn("for the whole process");
  return setting("security", "toolSandboxing")
    ? sandboxIsOn('by "security.toolSandboxing"')
    : sandboxIsOff('Set "security.toolSandboxing" in Gemini to switch it on.');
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
    sandbox: { inspect: (site) => [sandboxOf(site)] },
    events,
    // Its timeout is in milliseconds.
    handler: (seconds) => ({ name: "omx-policy", timeout: seconds * 1000 }),
    commands: { path: "commands", format: "toml" },
    roles,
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
