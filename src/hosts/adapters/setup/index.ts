export { applyChange, type PlannedChange, planChanges } from "./changes.ts";
export { examine, type HostReport } from "./examine.ts";
export {
  type FileChange,
  type Finding,
  type HostSetup,
  type InstallOptions,
  type Named,
  type Probe,
  problem,
  reinstall,
  type SandboxSetup,
  type Scope,
  type Site,
} from "./host-setup.ts";
export { install, type SetupOptions, type SetupResult, uninstall } from "./install.ts";
export { JsonFile, jsonChange } from "./json-file.ts";
export { preToolUseProbe } from "./pre-tool-use.ts";
export { currentSite } from "./site.ts";
export { type InstalledHook, subprocessSetup } from "./subprocess.ts";
