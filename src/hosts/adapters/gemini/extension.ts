import { join } from "node:path";
import { description, name, version } from "../../../../package.json";
import { JsonFile, type PluginForm, type Site } from "../setup/index.ts";
import { roles } from "./roles.ts";
import { geminiHome } from "./settings.ts";

const HOOKS = "hooks/hooks.json";

const inExtensions = (site: Site, path: string): string => join(geminiHome(site), "extensions", path);

export const extension: PluginForm = {
  variable: "${extensionPath}",
  manifests: (hooks) => ({ "gemini-extension.json": { name, version, description }, [HOOKS]: { hooks } }),
  find(site) {
    const origin = new JsonFile(inExtensions(site, `${name}/.gemini-extension-install.json`));
    const root = origin.get(["type"]) === "link" ? `${origin.get(["source"])}` : inExtensions(site, name);
    return { root, file: new JsonFile(join(root, HOOKS)) };
  },
  roles,
  removedBy: `gemini extensions uninstall ${name}`,
};

/** Each rule is a folder, with `*` for all below it and `!` to disable. The last one that fits wins. */
export function isEnabled(site: Site): boolean {
  const here = `${(site.workspace ?? site.home).replaceAll("\\", "/").replace(/^\/?/, "/")}/`;
  const rules = new JsonFile(inExtensions(site, "extension-enablement.json")).list([name, "overrides"]).map(String);
  const fits = (folder: string) => (folder.endsWith("*") ? here.startsWith(folder.slice(0, -1)) : here === folder);
  return !rules.findLast((rule) => fits(rule.replace(/^!/, "")))?.startsWith("!");
}
