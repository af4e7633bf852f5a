import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { readUserFile } from "../../config/index.ts";
import { bundleOf, findingsOf, pathFrom, probePlugin } from "../plugin-setup/index.ts";
import type { HostSetup, Site } from "../setup/index.ts";
import { ID, ourRows, patchesIn, withoutPlugin, withPlugin } from "./patch-file.ts";

/** This layer applies to every profile, after the profile's own. */
const patchPath = (site: Site): string =>
  join(pathFrom(site, "DSH_HOME") ?? join(site.home, ".dsh"), "cordis.patch.yml");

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

export const dshSetup = (): HostSetup => ({
  name: "dsh",
  title: "DSH",
  nextStep: "Start DSH again.",
  limits: [
    "It asks only in its web interface, and not under `danger-full-access`.",
    "Sub-agents from other providers run their tools outside it.",
  ],
  install(site) {
    const path = patchPath(site);
    return [{ path, edit: (text = "") => withPlugin(path, text, pathToFileURL(bundleOf("dsh", site)).href) }];
  },
  uninstall(site) {
    const path = patchPath(site);
    return [{ path, edit: (text) => text && withoutPlugin(path, text) }];
  },
  inspect(site) {
    const plugin = installed(site);
    const obstacles = plugin?.isDisabled ? [`The row ${ID} is disabled in ${patchPath(site)}.`] : [];
    return plugin && findingsOf("dsh", patchPath(site), plugin.bundle, obstacles);
  },
  probe: (site, probe) => probePlugin(site, installed(site)?.bundle ?? "", AS_HOST, probe),
});
