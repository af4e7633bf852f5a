export { applyChange, mayWrite, type PlannedChange, planChanges } from "./changes.ts";
export { examine, type HostReport, inspectSafely, isSound } from "./examine.ts";
export { isHookCommand } from "./hook-command.ts";
export type { InstalledHook } from "./hook-list.ts";
export {
  type FileChange,
  type Finding,
  type HostSetup,
  type InstallOptions,
  type Named,
  note,
  type Probe,
  placesOf,
  problem,
  projectFile,
  reinstall,
  type SandboxPlan,
  type SandboxSetup,
  type Scope,
  type Site,
} from "./host-setup.ts";
export { install, type SetupOptions, type SetupResult, uninstall } from "./install.ts";
export { JsonFile, jsonChange, settingIn } from "./json-file.ts";
export { preToolUseProbe } from "./pre-tool-use.ts";
export { residentAnswers } from "./resident-probe.ts";
export { type RoleFolder, roleChanges, rolePaths } from "./role-files.ts";
export { POLICY_FILE_RULE, sandboxIsOff, sandboxIsOn, unhiddenFindings } from "./sandbox.ts";
export { missingMessage } from "./shared-command.ts";
export { currentSite, isOnMachine, isOnPath, runningRoot, switchedOn } from "./site.ts";
export { subprocessSetup } from "./subprocess.ts";
export type { PluginForm, SettingsFormat } from "./subprocess-host.ts";
export { readToml, type Tables, withOurLines, withoutOurLines } from "./toml-file.ts";
