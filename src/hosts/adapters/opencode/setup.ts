import { dirname, join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { bundleIn, findingsOf, loaderHead, pathFrom, probePlugin, removed, written } from "../plugin-setup/index.ts";
import {
  type HostSetup,
  missingMessage,
  type Named,
  projectFile,
  roleChanges,
  type Site,
  sandboxIsOff,
} from "../setup/index.ts";

const loaderPath = (site: Site): string =>
  join(pathFrom(site, "XDG_CONFIG_HOME") ?? join(site.home, ".config"), "opencode/plugins/omx-policy.js");

const filesOf = (site: Site) => ({
  [loaderPath(site)]: `${loaderHead("opencode", site)}
export const OmxPolicy = async (input) => {
  globalThis.hasUsersOmxPolicy = true;
  try {
    const { createRequire } = await import("node:module");
    return await createRequire(bundle)(bundle).plugin(input);
  } catch (error) {
    return { "tool.execute.before": () => Promise.reject(new Error(refusal(error))) };
  }
};
`,
});

const projectLoaderPath = (site: Site): string => projectFile(site, ".opencode/plugins/omx-policy.js");

/** It asks the command on PATH where the package is. The user's plugins load first, and one guard is enough. */
const PROJECT_LOADER = `// Written by \`omx-policy install opencode --project\`.
export const OmxPolicy = async (input) => {
  if (globalThis.hasUsersOmxPolicy) return {};
  try {
    const [{ execSync }, { createRequire }] = await Promise.all([import("node:child_process"), import("node:module")]);
    const root = execSync("omx-policy where", { encoding: "utf8", stdio: "pipe" }).trim();
    const bundle = root + "/dist/lib/opencode.cjs";
    return await createRequire(bundle)(bundle).plugin(input);
  } catch (error) {
    const refusal = ${JSON.stringify(missingMessage("project"))};
    return { "tool.execute.before": () => Promise.reject(new Error(refusal + " (" + String(error).split("\\n")[0] + ")")) };
  }
};
`;

const rolesBeside = (loader: string, isWanted: boolean) =>
  roleChanges({ path: "../agents", format: "md", fields: () => ({ mode: "subagent" }) }, dirname(loader), isWanted);

const AS_HOST = `
  const hooks = await plugin.OmxPolicy({ directory: cwd, client: { session: { get: async () => ({ data: {} }) } } });
  return hooks["tool.execute.before"]({ tool: "bash", sessionID: "probe" }, { args: { command } })
    .catch((error) => error.message);`;

const obstaclesAt = ({ env }: Site): string[] =>
  /^(?:1|true)$/i.test(env.OPENCODE_PURE ?? "") ? ["OPENCODE_PURE is set, so OpenCode loads no plugins."] : [];

const ABOUT = {
  nextStep: "Start OpenCode again.",
  limits: [
    "A plugin cannot ask, so the profile `autopilot` replaces `default`.",
    "`--pure` starts it without plugins.",
  ],
};

const projectSetup = (host: Named): HostSetup => ({
  ...{ ...host, ...ABOUT, scope: "project" },
  install: (site, options) => [
    ...written({ [projectLoaderPath(site)]: PROJECT_LOADER }),
    ...rolesBeside(projectLoaderPath(site), !options?.guardOnly),
  ],
  uninstall: (site) => [
    ...removed({ [projectLoaderPath(site)]: PROJECT_LOADER }),
    ...rolesBeside(projectLoaderPath(site), false),
  ],
  inspect(site) {
    const path = projectLoaderPath(site);
    return readUserFile(path) ? findingsOf("opencode", path, path, obstaclesAt(site)) : undefined;
  },
  probe: (site, probe) => probePlugin(site, projectLoaderPath(site), AS_HOST, probe),
});

export const opencodeSetup = (host: Named): HostSetup => ({
  sandbox: { inspect: () => [sandboxIsOff("OpenCode has none of its own.")] },
  ...{ ...host, ...ABOUT, scopes: { project: projectSetup(host) } },
  install: (site, options) => [...written(filesOf(site)), ...rolesBeside(loaderPath(site), !options?.guardOnly)],
  uninstall: (site) => [...removed(filesOf(site)), ...rolesBeside(loaderPath(site), false)],
  inspect(site) {
    const bundle = bundleIn(loaderPath(site));
    return bundle === undefined ? undefined : findingsOf("opencode", loaderPath(site), bundle, obstaclesAt(site));
  },
  probe: (site, probe) => probePlugin(site, loaderPath(site), AS_HOST, probe),
});
