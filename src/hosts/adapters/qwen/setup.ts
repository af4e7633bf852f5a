import { dirname, join } from "node:path";
import { isPathInside } from "../../../policy/index.ts";
import type { Adapter } from "../hooks/index.ts";
import { pathFrom } from "../plugin-setup/index.ts";
import type { Finding, HostSetup, InstalledHook, Named, Scope, Site } from "../setup/index.ts";
import {
  JsonFile,
  preToolUseProbe,
  sandboxIsOff,
  sandboxIsOn,
  settingIn,
  subprocessSetup,
  switchedOn,
} from "../setup/index.ts";

const PROJECT_SETTINGS = ".qwen/settings.json";

const userSettings = (site: Site): string =>
  join(pathFrom(site, "QWEN_HOME") ?? join(site.home, ".qwen"), "settings.json");

function systemSettings({ env, platform }: Site): string {
  const unix = platform === "darwin" ? "/Library/Application Support/QwenCode" : "/etc/qwen-code";
  const folder = platform === "win32" ? "C:\\ProgramData\\qwen-code" : unix;
  return env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(folder, "settings.json");
}

const projectSettings = ({ workspace }: Site): JsonFile[] =>
  workspace ? [new JsonFile(join(workspace, PROJECT_SETTINGS))] : [];

/** An approval also has a hash, which is not checked here: Qwen asks again when that no longer fits. */
function mayRunProjectHooks(user: JsonFile, { env, workspace = "" }: Site): boolean {
  const beside = (name: string, moved?: string) => new JsonFile(moved || join(dirname(user.path), name));
  const covers = ([path, level]: [string, unknown]) =>
    level !== "DO_NOT_TRUST" && isPathInside(level === "TRUST_PARENT" ? dirname(path) : path, workspace);
  const isTrusted =
    user.get(["security", "folderTrust", "enabled"]) === true &&
    Object.entries(beside("trustedFolders.json", env.QWEN_CODE_TRUSTED_FOLDERS_PATH).get([]) ?? {}).some(covers);
  return (
    isTrusted ||
    beside("hookApprovals.json", env.QWEN_CODE_HOOK_APPROVALS_PATH).get([workspace, "status"]) === "approved"
  );
}

function obstacles({ file, handler }: InstalledHook, site: Site, scope?: Scope): string[] {
  const [system, user] = [new JsonFile(systemSettings(site)), new JsonFile(userSettings(site))];
  const all = settingIn([system, ...projectSettings(site), user], "disableAllHooks");
  // A project's list switches off only its own hooks.
  const listing = [system, user, file].find((settings) => settings.list(["hooks", "disabled"]).includes(handler.name));
  const mode = switchedOn(site, "QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE");
  return [
    all.value === true && `Hooks are switched off by "disableAllHooks" in ${all.path}.`,
    listing && `The hook is switched off by "hooks.disabled" in ${listing.path}.`,
    handler.enabled === false && `The hook is switched off by "enabled" in ${file.path}.`,
    scope === "project" &&
      !mayRunProjectHooks(user, site) &&
      "Qwen Code skips a project's hooks until you approve them. Start it in the project, and do so.",
    mode && `${mode} is set, so Qwen Code runs no hooks.`,
  ].filter((text) => typeof text === "string");
}

/** It has one sandbox for its tools, which a project cannot set, and another for the whole process. */
function sandboxOf(site: Site): Finding {
  const [system, user] = [new JsonFile(systemSettings(site)), new JsonFile(userSettings(site))];
  const defaults = new JsonFile(
    site.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(system.path), "system-defaults.json"),
  );
  const forTools = settingIn([system, user, defaults], "tools", "executionSandbox");
  if (forTools.value) return sandboxIsOn(`by "tools.executionSandbox" in ${forTools.path}. It hides no credentials`);
  const whole =
    site.env.QWEN_SANDBOX?.trim().toLowerCase() ||
    settingIn([system, ...projectSettings(site), user, defaults], "tools", "sandbox").value;
  if (whole && whole !== "0" && whole !== "false") return sandboxIsOn("for the whole process");
  const key = site.platform === "linux" ? "tools.executionSandbox" : "tools.sandbox";
  return sandboxIsOff(`Set "${key}" in ${user.path} to switch it on.`);
}

export const qwenSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Qwen Code session.",
    limits: ["`--bare` and `--safe-mode` start it without hooks."],
    settingsPath: userSettings,
    projectPath: PROJECT_SETTINGS,
    sandbox: { inspect: (site) => [sandboxOf(site)] },
    events,
    handler: (timeout, role, scope) => ({
      name: "omx-policy",
      timeout,
      ...(role === "guard" && { onFailure: "block" }),
      // Otherwise it may hand the line to cmd. A project's file also serves other systems.
      ...(process.platform === "win32" && !scope && { shell: "powershell" }),
    }),
    tolerates: "comments",
    windowsShell: "powershell",
    obstacles,
    ...preToolUseProbe,
  });
