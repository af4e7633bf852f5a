import { dirname, join } from "node:path";
import { description, name, version } from "../../../../package.json";
import { JsonFile, type PluginForm, type RoleFolder, rolePaths, type Site } from "../setup/index.ts";
import { userSettings } from "./settings.ts";

const MARKETPLACE = ".claude-plugin/marketplace.json";

/** The package's `agents` folder is Gemini's, and names Gemini's tools. */
const roles: RoleFolder = { path: "./.claude-plugin/agents", format: "md" };

interface Installation {
  readonly installPath?: string;
  readonly projectPath?: string;
}

const recordOf = (site: Site, file: string): JsonFile =>
  new JsonFile(join(dirname(userSettings(site)), "plugins", file));

/** Our plugin as Claude Code has recorded it, from whichever marketplace. */
export function installedPlugin(site: Site): { id: string; root: string } | undefined {
  const record = recordOf(site, "installed_plugins.json");
  for (const id of Object.keys(record.get(["plugins"]) ?? {}).filter((key) => key.startsWith(`${name}@`))) {
    const installations = record.list(["plugins", id]) as Installation[];
    const copy = installations.find(({ projectPath }) => !projectPath || projectPath === site.workspace)?.installPath;
    // It reads a plugin of a local marketplace in place.
    const folder = id === `${name}@${name}` && recordOf(site, "known_marketplaces.json").get([name, "source", "path"]);
    if (copy) return { id, root: typeof folder === "string" ? folder : copy };
  }
  return undefined;
}

/**
 * The package is a marketplace that holds itself. The hooks are in the marketplace's entry and there is no plugin.json,
 * since only then does Claude Code pass over hooks/hooks.json, which is Gemini's.
 */
export const plugin: PluginForm = {
  variable: "${CLAUDE_PLUGIN_ROOT}",
  manifests: (hooks) => ({
    [MARKETPLACE]: {
      ...{ name, description, owner: { name } },
      plugins: [{ name, version, description, source: "./", strict: false, hooks, agents: rolePaths(roles) }],
    },
  }),
  find(site) {
    const root = installedPlugin(site)?.root;
    if (!root) return undefined;
    const marketplace = new JsonFile(join(root, MARKETPLACE));
    const entry = marketplace.get(["plugins", 0]);
    if (!entry) throw new Error(`The plugin is not loaded, since ${marketplace.path} is gone. Install it again.`);
    return { root, file: new JsonFile(marketplace.path, JSON.stringify(entry)) };
  },
  roles,
  removedBy: `claude plugin uninstall ${name}`,
};
