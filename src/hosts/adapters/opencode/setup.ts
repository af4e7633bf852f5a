import { dirname } from "node:path";
import { loaderSetup } from "../plugin-setup/loader.ts";
import { type HostSetup, type Named, roleChanges, type Site, switchedOn } from "../setup/index.ts";

const BODY = `export const OmxPolicy = async (input) => {
  try {
    return (await load()?.plugin(input)) ?? {};
  } catch (error) {
    return { "tool.execute.before": () => Promise.reject(new Error(refusal(error))) };
  }
};`;

const rolesBeside = (loader: string, isWanted: boolean) =>
  roleChanges({ path: "../agents", format: "md", fields: () => ({ mode: "subagent" }) }, dirname(loader), isWanted);

const AS_HOST = `
  const hooks = await plugin.OmxPolicy({ directory: cwd, client: { session: { get: async () => ({ data: {} }) } } });
  return hooks["tool.execute.before"]({ tool: "bash", sessionID: "probe" }, { args: { command } })
    .catch((error) => error.message);`;

const obstacles = (_: string, site: Site): string[] =>
  switchedOn(site, "OPENCODE_PURE") ? ["OPENCODE_PURE is set, so OpenCode loads no plugins."] : [];

export const opencodeSetup = (host: Named): HostSetup =>
  loaderSetup({
    ...host,
    nextStep: "Start OpenCode again.",
    limits: [
      "A plugin cannot ask, so the profile `autopilot` replaces `default`.",
      "`--pure` starts it without plugins.",
    ],
    folder: { variable: "XDG_CONFIG_HOME", usual: ".config" },
    loader: "opencode/plugins/omx-policy.js",
    projectLoader: ".opencode/plugins/omx-policy.js",
    body: BODY,
    asHost: AS_HOST,
    workflowFiles: rolesBeside,
    obstacles,
  });
