import { resolve } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { foldersOf, isPathInside } from "../../../policy/index.ts";
import { expandHome } from "../../gate/index.ts";
import { ANY, FLAG, type HookContext, read } from "../hooks/index.ts";
import { settingsFiles } from "./settings.ts";

type Environment = HookContext["env"];

/** One section of each settings file. The one that wins comes first. */
function sections(name: string, env: Environment, project: string): unknown[] {
  return settingsFiles(env, project).map((path) => {
    try {
      return JSON.parse(readUserFile(path) ?? "{}")[name];
    } catch {
      // Claude Code passes over such a file too.
      return undefined;
    }
  });
}

/** Home and all above it are too wide to be a workspace, and a name with a wildcard would be taken for a pattern. */
export function additionalDirectories(env: Environment, project: string): string[] {
  const { home } = foldersOf({ env, workspace: project });
  return sections("permissions", env, project)
    .flatMap((section) => read(section, { additionalDirectories: ANY }).additionalDirectories)
    .flatMap((folder) => (typeof folder === "string" ? resolve(project, expandHome(folder, home)) : []))
    .filter((folder) => !/[*?]/.test(folder) && !isPathInside(folder, home));
}

/** Whether `dangerouslyDisableSandbox` changes anything: the sandbox is on, and a command may opt out of it. */
export function canLeaveSandbox(env: Environment, project: string): boolean {
  const layers = sections("sandbox", env, project);
  const setting = (key: string) =>
    layers.map((layer) => read(layer, { [key]: FLAG })[key]).find((value) => value !== undefined);
  return setting("enabled") === true && setting("allowUnsandboxedCommands") !== false;
}
