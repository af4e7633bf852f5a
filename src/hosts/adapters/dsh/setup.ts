import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readUserFile } from "../../../config/index.ts";
import { findingsOf, probePlugin } from "../plugin-setup/index.ts";
import { type FileChange, type HostSetup, type Named, type Site, sandboxIsOff, sandboxIsOn } from "../setup/index.ts";
import { loaderChanges, pluginUrl } from "./loader.ts";
import { ID, ourRows, patchesIn, withoutPlugin, withPlugin } from "./patch-file.ts";
import { dshHome, installPreset, presetFindings, refreshPreset, removePreset } from "./preset.ts";

/** This layer applies to every profile, after the profile's own. */
const patchPath = (site: Site): string => join(dshHome(site), "cordis.patch.yml");

function addGuard(site: Site): FileChange[] {
  const path = patchPath(site);
  return [...loaderChanges(site), { path, edit: (text = "") => withPlugin(path, text, pluginUrl(site)) }];
}

function installed(site: Site) {
  const patches = patchesIn(patchPath(site), readUserFile(patchPath(site)) ?? "");
  const [row] = ourRows(patches);
  if (!row) return undefined;
  const isDisabled = [row, ...patches].some(({ id, disabled }) => id === ID && disabled);
  return { bundle: fileURLToPath(`${row.name}`), isDisabled };
}

const AS_HOST = `
  const guards = [];
  await plugin.default.apply({ on() {}, get() {}, tools: { get() {}, guard: (guard) => guards.push(guard) } });
  return guards[0]({ name: "bash", arguments: { command }, agent: { session: { header: { cwd }, events: [] } } });`;

export const dshSetup = (host: Named): HostSetup => ({
  ...host,
  nextStep: "Start DSH again.",
  limits: [
    "It asks only in its web interface, and not under `danger-full-access`.",
    "Sub-agents from other providers run their tools outside it.",
  ],
  sandbox: {
    inspect: ({ env: { DSH_PERMISSION_MODE: mode = "workspace-write" } }) => [
      mode === "danger-full-access"
        ? sandboxIsOff("Unset DSH_PERMISSION_MODE to switch it on.")
        : sandboxIsOn(`as ${mode} unless a session picks another mode. It hides no credentials`),
    ],
  },
  install: (site) => [...addGuard(site), ...refreshPreset(site)],
  uninstall(site) {
    const path = patchPath(site);
    return [{ path, edit: (text) => text && withoutPlugin(path, text) }, ...removePreset(site)];
  },
  inspect(site) {
    const plugin = installed(site);
    const obstacles = plugin?.isDisabled ? [`The row ${ID} is disabled in ${patchPath(site)}.`] : [];
    return plugin && [...findingsOf("dsh", patchPath(site), plugin.bundle, obstacles), ...presetFindings(site)];
  },
  probe: (site, probe) => probePlugin(site, installed(site)?.bundle ?? "", AS_HOST, probe),
});

/** The preset enforces nothing by itself, so it comes with the guard. It goes alone. */
export const dshPresetSetup = (host: Named): HostSetup => ({
  ...dshSetup(host),
  nextStep: 'Start DSH again, and choose the preset "Lifecycle" for a new session.',
  install: (site) => [...addGuard(site), ...installPreset(site)],
  uninstall: removePreset,
});
