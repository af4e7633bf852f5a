import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../../audit/index.ts";
import { readUserFile } from "../../../config/index.ts";
import { foldersOf } from "../../../policy/index.ts";
import type { HookContext } from "../hooks/index.ts";

function managedFolder(platform: NodeJS.Platform): string {
  if (platform === "win32") return "C:\\Program Files\\ClaudeCode";
  return platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
}

export const managedDropIns = (platform: NodeJS.Platform): string =>
  join(managedFolder(platform), "managed-settings.d");

/** As in the other lists, the file that wins comes first. */
export function managedSettings(platform: NodeJS.Platform): string[] {
  const folder = managedDropIns(platform);
  const names = unlessMissing(() => readdirSync(folder))?.filter((name) => /^[^.].*\.json$/.test(name)) ?? [];
  return [
    join(managedFolder(platform), "managed-settings.json"),
    ...names.sort().map((name) => join(folder, name)),
  ].reverse();
}

export const projectSettings = (folder: string | undefined): string[] =>
  folder ? ["settings.local.json", "settings.json"].map((name) => join(folder, ".claude", name)) : [];

export const userSettings = ({ env, home }: Pick<HookContext, "env"> & { readonly home: string }): string =>
  join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json");

/** The one that wins comes first. */
export function settingsFiles(env: HookContext["env"], project: string): string[] {
  const { home } = foldersOf({ env, workspace: project });
  return [...managedSettings(process.platform), ...projectSettings(project), userSettings({ env, home })];
}

/** A program that drives Claude Code, or a `PermissionRequest` hook, can approve a prompt that no person has seen. */
export function onlyPersonAnswers(env: HookContext["env"], project: string): boolean {
  if (env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk")) return false;
  return !settingsFiles(env, project).some((path) =>
    /"PermissionRequest"\s*:\s*\[\s*\{/.test(readUserFile(path) ?? ""),
  );
}
