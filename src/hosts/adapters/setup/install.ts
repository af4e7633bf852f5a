import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { residentCommand } from "../resident/index.ts";
import { applyChange, type PlannedChange, planChanges } from "./changes.ts";
import { inspectSafely } from "./examine.ts";
import type { HostSetup, InstallOptions, Site } from "./host-setup.ts";
import { copyPackage, needsCopy } from "./site.ts";

export interface SetupOptions extends InstallOptions {
  readonly dryRun?: boolean;
}

export interface SetupResult {
  readonly changes: readonly PlannedChange[];
  /** Where the package is copied to, if the place that it runs from will not last. */
  readonly copiedTo?: string;
  /** What still keeps the host from enforcing the policy, which only the person can change. */
  readonly problems?: readonly string[];
}

export function install(setup: HostSetup, site: Site, { dryRun, ...options }: SetupOptions = {}): SetupResult {
  if (options.resident && !setup.hasResidentMode)
    throw new Error(`--resident is not for ${setup.title}, which loads the guard into its own process.`);
  const changes = planChanges(setup.install(site, options));
  const copiedTo = needsCopy(site) ? site.packageRoot : undefined;
  if (dryRun) return { changes, copiedTo };
  if (copiedTo) copyPackage(site);
  changes.forEach(applyChange);
  const problems = inspectSafely(setup, site)?.flatMap(({ level, text }) => (level === "problem" ? text : []));
  return { changes, copiedTo, problems };
}

/** A copy of the package stays, since sessions that are open still call it. */
export function uninstall(setup: HostSetup, site: Site, { dryRun }: SetupOptions = {}): SetupResult {
  const changes = planChanges(setup.uninstall(site));
  if (dryRun) return { changes };
  changes.forEach(applyChange);
  // A resident ends when its socket is gone. Another host's hook starts a new one.
  if (setup.hasResidentMode && changes.length > 0 && site.platform !== "win32")
    rmSync(dirname(residentCommand(site).socket), { recursive: true, force: true });
  return { changes };
}
