import type { Adapter } from "../hooks/index.ts";
import type { HostSetup, InstalledHook, Named, Site } from "../setup/index.ts";
import { JsonFile, preToolUseProbe, subprocessSetup } from "../setup/index.ts";
import { managedSettings, projectSettings, userSettings } from "./settings.ts";

function obstacles({ file }: InstalledHook, site: Site): string[] {
  const managed = new JsonFile(managedSettings(site.platform));
  if (managed.get(["allowManagedHooksOnly"]) === true) return [`Only managed hooks run, by ${managed.path}.`];
  const project = projectSettings(site.workspace).map((path) => new JsonFile(path));
  const deciding = [managed, ...project, file].find((settings) => settings.get(["disableAllHooks"]) !== undefined);
  return deciding?.get(["disableAllHooks"]) ? [`Hooks are switched off by "disableAllHooks" in ${deciding.path}.`] : [];
}

export const claudeSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Claude Code session.",
    limits: [],
    settingsPath: userSettings,
    events,
    handler: (timeout, role) => ({ timeout, ...(role === "guard" && { onFailure: "block" }) }),
    commands: { path: "commands", format: "md" },
    tolerates: "bom",
    windowsShell: "sh",
    obstacles,
    ...preToolUseProbe,
  });
