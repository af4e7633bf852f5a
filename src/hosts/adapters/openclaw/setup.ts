import { join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { bundleIn, findingsOf, loaderHead, pathFrom, probePlugin, removed, written } from "../plugin-setup/index.ts";
import {
  type Finding,
  type HostSetup,
  type Named,
  reinstall,
  type Site,
  sandboxIsOff,
  sandboxIsOn,
} from "../setup/index.ts";
import { allowList, enabling, parseSettings, withoutEnabling } from "./settings.ts";

const ID = "omx-policy";

const stateFolder = (site: Site): string =>
  pathFrom(site, "OPENCLAW_STATE_DIR") ?? join(pathFrom(site, "OPENCLAW_HOME") ?? site.home, ".openclaw");
const settingsPath = (site: Site): string =>
  pathFrom(site, "OPENCLAW_CONFIG_PATH") ?? join(stateFolder(site), "openclaw.json");
const pluginFile = (site: Site, name: string): string => join(stateFolder(site), "extensions", ID, name);

const MANIFEST = {
  id: ID,
  name: ID,
  description: "Judges each tool call by what it would do, and where.",
  activation: { onStartup: true },
  configSchema: {
    type: "object",
    additionalProperties: false,
    properties: {
      ask: { type: "boolean", description: "A person answers approval requests." },
      highRiskTools: { type: "array", items: { type: "string" }, description: "Tools that sub-agents may not call." },
    },
  },
};

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The host runs temporary copies of this folder, so the package, which finds its files by relative paths, stays outside it. */
const filesOf = (site: Site) => ({
  [pluginFile(site, "index.cjs")]: `${loaderHead("openclaw", site)}
exports.id = "${ID}";
exports.register = (api) => {
  try {
    loadWith(process.getBuiltinModule("node:module").createRequire).register(api);
  } catch (error) {
    api.on("before_tool_call", () => ({ block: true, blockReason: refusal(error) }), { priority: 11 });
  }
};
`,
  [pluginFile(site, "openclaw.plugin.json")]: json(MANIFEST),
  [pluginFile(site, "package.json")]: json({ name: ID, private: true, openclaw: { extensions: ["./index.cjs"] } }),
});

function obstaclesAt(site: Site): string[] {
  const path = settingsPath(site);
  const settings = parseSettings(path, readUserFile(path) ?? "");
  const { plugins } = settings;
  const allowed = allowList(settings);
  const isEnabled = plugins?.entries?.[ID]?.enabled ?? allowed.includes(ID);
  const isIncluded = plugins ? plugins.$include : settings.$include;
  return [
    Object.keys(filesOf(site)).some((file) => !readUserFile(file)) &&
      `The plugin's manifest is gone. ${reinstall("openclaw")}`,
    plugins?.enabled === false && `plugins.enabled is false in ${path}.`,
    !isEnabled && `plugins.entries.${ID}.enabled is not true in ${path}. ${reinstall("openclaw")}`,
    [plugins?.deny].flat().includes(ID) && `plugins.deny names ${ID} in ${path}.`,
    allowed.length > 0 &&
      !allowed.includes(ID) &&
      `plugins.allow leaves out ${ID} in ${path}. ${reinstall("openclaw")}`,
    !!isIncluded &&
      `${path} takes its plugin settings from another file. Check them with \`openclaw plugins inspect ${ID}\`.`,
  ].filter((obstacle) => obstacle !== false);
}

/** Calls are judged all the same, so these are no problems. */
function withheldAt(site: Site): Finding[] {
  const path = settingsPath(site);
  const hooks = parseSettings(path, readUserFile(path) ?? "").plugins?.entries?.[ID]?.hooks;
  const withheld = [
    hooks?.allowConversationAccess !== true && "allowConversationAccess",
    hooks?.allowPromptInjection === false && "allowPromptInjection",
  ];
  return withheld.filter(Boolean).map((key) => ({
    level: "note",
    text: `Runs do not continue, and the agent gets no context, until plugins.entries.${ID}.hooks.${key} is true in ${path}.`,
  }));
}

const AS_HOST = `
  const hooks = {};
  const agent = { resolveAgentWorkspaceDir: () => cwd, session: { getSessionEntry() {} } };
  const registry = { registerService() {}, registerCommand() {}, registerGatewayMethod() {} };
  const session = { state: { registerSessionExtension() {} } };
  const runtime = { agent, config: { current: () => ({}) } };
  plugin.register({ ...registry, session, runtime, on: (name, hook) => (hooks[name] = hook) });
  const answer = await hooks.before_tool_call({ toolName: "exec", params: { command } }, { sessionKey: "agent:main:probe" });
  return answer?.block ? answer.blockReason : undefined;`;

export const openclawSetup = (host: Named): HostSetup => ({
  ...host,
  nextStep: "Restart the Gateway: `openclaw gateway restart`.",
  limits: [
    "It asks only if the plugin's setting `ask` is true.",
    "`openclaw agent exec` does not load the plugin, so its calls are not checked.",
    "Arguments that another plugin rewrites are not judged again.",
  ],
  sandbox: {
    inspect(site) {
      const path = settingsPath(site);
      const mode = parseSettings(path, readUserFile(path) ?? "").agents?.defaults?.sandbox?.mode ?? "off";
      return [
        mode === "off"
          ? sandboxIsOff("Set agents.defaults.sandbox.mode in OpenClaw to switch it on.")
          : sandboxIsOn(`by default for ${mode} sessions`),
      ];
    },
  },
  install: (site) => [
    ...written(filesOf(site)),
    { path: settingsPath(site), edit: (text = "") => enabling(settingsPath(site), text, ID) },
  ],
  uninstall: (site) => [
    { path: settingsPath(site), edit: (text) => text && withoutEnabling(settingsPath(site), text, ID) },
    ...removed(filesOf(site)),
  ],
  inspect(site) {
    const loader = pluginFile(site, "index.cjs");
    const bundle = bundleIn(loader);
    return bundle === undefined
      ? undefined
      : [...findingsOf("openclaw", loader, bundle, obstaclesAt(site)), ...withheldAt(site)];
  },
  probe: (site, probe) => probePlugin(site, pluginFile(site, "index.cjs"), AS_HOST, probe),
});
