import { join } from "node:path";
import { pathFrom } from "../plugin-setup/index.ts";
import { loaderSetup } from "../plugin-setup/loader.ts";
import { type HostSetup, JsonFile, type Named, type Site } from "../setup/index.ts";

const FOLDER = { variable: "CLINE_DIR", usual: ".cline" };

/** Cline drops a plugin whose set-up throws, and runs a call whose hook does. */
const BODY = `let hooks;
let failure = new Error("Cline has not set it up");
export default {
  name: "omx-policy",
  manifest: { capabilities: ["hooks"] },
  setup(_, setting) {
    try {
      hooks = load()?.plugin(setting) ?? {};
    } catch (error) {
      failure = error;
    }
  },
  hooks: {
    beforeRun: (run) => hooks?.beforeRun?.(run),
    async beforeTool(call) {
      try {
        if (!hooks) throw failure;
        return await hooks.beforeTool?.(call);
      } catch (error) {
        return { skip: true, reason: refusal(error) };
      }
    },
  },
};`;

const AS_HOST = `
  plugin.default.setup({}, { cwd });
  const call = { toolCall: { toolName: "run_commands" }, input: { commands: [command] } };
  return (await plugin.default.hooks.beforeTool(call))?.reason;`;

function obstacles(loader: string, site: Site): string[] {
  const folder = pathFrom(site, FOLDER.variable) ?? join(site.home, FOLDER.usual);
  const usual = join(pathFrom(site, "CLINE_DATA_DIR") ?? join(folder, "data"), "settings/global-settings.json");
  const settings = new JsonFile(pathFrom(site, "CLINE_GLOBAL_SETTINGS_PATH") ?? usual);
  const isOff = settings.list(["disabledPlugins"]).includes(loader);
  return isOff ? [`The plugin is switched off by "disabledPlugins" in ${settings.path}.`] : [];
}

export const clineSetup = (host: Named): HostSetup =>
  loaderSetup({
    ...host,
    nextStep: "Start Cline again.",
    limits: [
      "It cannot show why a plugin asks, so the profile `autopilot` replaces `default`.",
      "Only its command-line program is tested, and not its extensions for editors.",
    ],
    folder: FOLDER,
    loader: "plugins/omx-policy.js",
    projectLoader: ".cline/plugins/omx-policy.js",
    body: BODY,
    asHost: AS_HOST,
    obstacles,
  });
