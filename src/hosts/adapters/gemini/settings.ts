import { join } from "node:path";
import { JsonFile, type Site } from "../setup/index.ts";

export const PROJECT_SETTINGS = ".gemini/settings.json";

export const geminiHome = ({ env, home }: Site): string => join(env.GEMINI_CLI_HOME || home, ".gemini");

export const userSettings = (site: Site): string => join(geminiHome(site), "settings.json");

/** The one that wins comes first. */
export const settingsLayers = (site: Site): JsonFile[] =>
  [...(site.workspace ? [join(site.workspace, PROJECT_SETTINGS)] : []), userSettings(site)].map(
    (path) => new JsonFile(path),
  );
