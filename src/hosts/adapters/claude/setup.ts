import { join } from "node:path";
import type { Adapter } from "../hooks/index.ts";
import type { HostSetup, InstalledHook, Named, Scope, Site } from "../setup/index.ts";
import { preToolUseProbe, settingIn, subprocessSetup, switchedOn } from "../setup/index.ts";
import { installedPlugin, plugin } from "./as-plugin.ts";
import { allLayers, managedLayers } from "./layers.ts";
import { sandbox } from "./sandbox.ts";
import { managedDropIns, userSettings } from "./settings.ts";

function obstacles(_: InstalledHook, site: Site, scope?: Scope): string[] {
  const id = scope === "plugin" && installedPlugin(site)?.id;
  const managed = managedLayers(site);
  // Only an administrator can switch off a managed hook, or a plugin that the managed settings enable.
  const isManaged = scope === "managed" || (id && settingIn(managed, "enabledPlugins", id).value === true);
  const layers = isManaged ? managed : allLayers(site);
  const [only, off] = [settingIn(managed, "allowManagedHooksOnly"), settingIn(layers, "disableAllHooks")];
  if (only.value === true && !isManaged)
    return [
      `Only managed hooks run, by ${only.path}. An administrator adds ours with \`omx-policy install claude --managed\`.`,
    ];
  if (off.value) return [`Hooks are switched off by "disableAllHooks" in ${off.path}.`];
  const mode = !isManaged && switchedOn(site, "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE");
  if (mode) return [`${mode} is set, so Claude Code runs none of your hooks.`];
  return id && !settingIn(layers, "enabledPlugins", id).value
    ? [`The plugin is disabled. Run \`claude plugin enable ${id}\`.`]
    : [];
}

export const claudeSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Claude Code session.",
    limits: ["`--bare`, `--safe-mode` and `--restricted` start it without your hooks."],
    settingsPath: userSettings,
    projectPath: ".claude/settings.json",
    managedPath: ({ platform }) => join(managedDropIns(platform), "omx-policy.json"),
    plugin,
    sandbox,
    events,
    runEvents: ["SubagentStop"],
    handler: (timeout, role) => ({ timeout, ...(role === "guard" && { onFailure: "block" }) }),
    commands: { path: "commands", format: "md" },
    roles: { path: "agents", format: "md" },
    tolerates: "bom",
    windowsShell: "sh",
    obstacles,
    ...preToolUseProbe,
  });
