import { join } from "node:path";
import type { Adapter } from "../hooks/index.ts";
import type { HostSetup, InstalledHook, Named, Site } from "../setup/index.ts";
import { JsonFile, preToolUseProbe, subprocessSetup } from "../setup/index.ts";

function managedFolder({ platform }: Site): string {
  if (platform === "win32") return "C:\\Program Files\\ClaudeCode";
  return platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
}

function obstacles({ file }: InstalledHook, site: Site): string[] {
  const { workspace } = site;
  const managed = new JsonFile(join(managedFolder(site), "managed-settings.json"));
  if (managed.get(["allowManagedHooksOnly"]) === true) return [`Only managed hooks run, by ${managed.path}.`];
  const project = workspace
    ? ["settings.local.json", "settings.json"].map((name) => new JsonFile(join(workspace, ".claude", name)))
    : [];
  const deciding = [managed, ...project, file].find((settings) => settings.get(["disableAllHooks"]) !== undefined);
  return deciding?.get(["disableAllHooks"]) ? [`Hooks are switched off by "disableAllHooks" in ${deciding.path}.`] : [];
}

export const claudeSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Claude Code session.",
    limits: [],
    settingsPath: ({ env, home }) => join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json"),
    events,
    handler: (timeout, role) => ({ timeout, ...(role === "guard" && { onFailure: "block" }) }),
    commands: { path: "commands", format: "md" },
    tolerates: "bom",
    windowsShell: "sh",
    obstacles,
    ...preToolUseProbe,
  });
