import { applyChange, type PlannedChange, planChanges } from "./changes.ts";
import type { HostSetup, Site } from "./host-setup.ts";
import { copyPackage, needsCopy } from "./site.ts";

export interface SetupResult {
  readonly changes: readonly PlannedChange[];
  /** Where the package is copied to, if the place that it runs from will not last. */
  readonly copiedTo?: string;
}

export function install(setup: HostSetup, site: Site, dryRun: boolean): SetupResult {
  const changes = planChanges(setup.install(site));
  const copiedTo = needsCopy(site) ? site.packageRoot : undefined;
  if (dryRun) return { changes, copiedTo };
  if (copiedTo) copyPackage(site);
  changes.forEach(applyChange);
  return { changes, copiedTo };
}

/** A copy of the package stays, since sessions that are open still call it. */
export function uninstall(setup: HostSetup, site: Site, dryRun: boolean): SetupResult {
  const changes = planChanges(setup.uninstall(site));
  if (!dryRun) changes.forEach(applyChange);
  return { changes };
}
