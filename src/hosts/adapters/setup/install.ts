import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { residentCommand } from "../resident/index.ts";
import { applyChange, type PlannedChange, planChanges } from "./changes.ts";
import { inspectSafely } from "./examine.ts";
import type { HostSetup, InstallOptions, Site } from "./host-setup.ts";
import { BREAKS_IN_ANY, makeCaches, sandboxPlan } from "./sandbox.ts";
import { copyPackage, isOnPath, needsCopy, spareRootOf } from "./site.ts";

export interface SetupOptions extends InstallOptions {
  readonly dryRun?: boolean;
  /** `install` adds the sandbox's settings too, and `uninstall` takes out only those. */
  readonly sandbox?: boolean;
}

export interface SetupResult {
  readonly changes: readonly PlannedChange[];
  /** Where the package is copied to, if the place that it runs from will not last. */
  readonly copiedTo?: string;
  /** What still keeps the host from enforcing the policy, which only the person can change. */
  readonly problems?: readonly string[];
  /** What stops working in the sandbox. */
  readonly breaks?: readonly string[];
}

export function install(setup: HostSetup, site: Site, { dryRun, ...options }: SetupOptions = {}): SetupResult {
  const sandbox = options.sandbox ? setup.sandbox?.settings : undefined;
  const changes = planChanges([...setup.install(site, options), ...(sandbox?.add(site, sandboxPlan(site)) ?? [])]);
  const breaks = sandbox && [...sandbox.breaks(site), ...BREAKS_IN_ANY];
  const copiedTo = !setup.scope && needsCopy(site) ? spareRootOf(site) : undefined;
  if (dryRun) return { changes, copiedTo, breaks };
  if (copiedTo) copyPackage(site);
  if (sandbox) makeCaches(site);
  for (const change of changes) applyChange(change, setup.scope !== undefined);
  const problems = (inspectSafely(setup, site) ?? []).flatMap(({ level, text }) => (level === "problem" ? text : []));
  if (setup.scope && !isOnPath("omx-policy", site))
    problems.push(
      "The command omx-policy is not on PATH here, so the hook refuses every call. Install the package globally.",
    );
  return { changes, copiedTo, breaks, problems };
}

/** A copy of the package stays, since sessions that are open still call it. */
export function uninstall(setup: HostSetup, site: Site, { dryRun, sandbox }: SetupOptions = {}): SetupResult {
  const changes = planChanges([
    ...(sandbox ? [] : setup.uninstall(site)),
    ...(setup.sandbox?.settings?.remove(site) ?? []),
  ]);
  if (dryRun) return { changes };
  for (const change of changes) applyChange(change);
  // A resident ends when its socket is gone. Another host's hook starts a new one.
  if (setup.hasResidentMode && !sandbox && changes.length > 0 && site.platform !== "win32")
    rmSync(dirname(residentCommand(site).socket), { recursive: true, force: true });
  return { changes };
}
