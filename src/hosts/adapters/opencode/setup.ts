import { join } from "node:path";
import { bundleIn, findingsOf, loaderHead, pathFrom, probePlugin, removed, written } from "../plugin-setup/index.ts";
import type { HostSetup, Named, Site } from "../setup/index.ts";

const loaderPath = (site: Site): string =>
  join(pathFrom(site, "XDG_CONFIG_HOME") ?? join(site.home, ".config"), "opencode/plugins/omx-policy.js");

const filesOf = (site: Site) => ({
  [loaderPath(site)]: `${loaderHead("opencode", site)}
export const OmxPolicy = async (input) => {
  try {
    const { createRequire } = await import("node:module");
    return await createRequire(bundle)(bundle).plugin(input);
  } catch (error) {
    return { "tool.execute.before": () => Promise.reject(new Error(refusal(error))) };
  }
};
`,
});

const AS_HOST = `
  const hooks = await plugin.OmxPolicy({ directory: cwd, client: { session: { get: async () => ({ data: {} }) } } });
  return hooks["tool.execute.before"]({ tool: "bash", sessionID: "probe" }, { args: { command } })
    .catch((error) => error.message);`;

export const opencodeSetup = (host: Named): HostSetup => ({
  ...host,
  nextStep: "Start OpenCode again.",
  limits: [
    "A plugin cannot ask, so the profile `autopilot` replaces `default`.",
    "`--pure` starts it without plugins.",
  ],
  install: (site) => written(filesOf(site)),
  uninstall: (site) => removed(filesOf(site)),
  inspect(site) {
    const bundle = bundleIn(loaderPath(site));
    const isPure = /^(?:1|true)$/i.test(site.env.OPENCODE_PURE ?? "");
    const obstacles = isPure ? ["OPENCODE_PURE is set, so OpenCode loads no plugins."] : [];
    return bundle === undefined ? undefined : findingsOf("opencode", loaderPath(site), bundle, obstacles);
  },
  probe: (site, probe) => probePlugin(site, loaderPath(site), AS_HOST, probe),
});
