import { JsonFile, type Site } from "../setup/index.ts";
import { managedSettings, projectSettings, userSettings } from "./settings.ts";

export const managedLayers = ({ platform }: Site): JsonFile[] =>
  managedSettings(platform).map((path) => new JsonFile(path));

/** All of Claude Code's settings files. The one that wins comes first. */
export const allLayers = (site: Site): JsonFile[] => [
  ...managedLayers(site),
  ...[...projectSettings(site.workspace), userSettings(site)].map((path) => new JsonFile(path)),
];
