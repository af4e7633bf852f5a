import { type Dirent, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isPathInside } from "../policy/index.ts";
import type { Config } from "./load.ts";
import { PROJECT_FILE } from "./parse.ts";

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * Names each project file below the workspace's root, where none is read. It looks in the folders above `cwd`, and in
 * the first `limit` others by depth. A nested repository is a workspace of its own.
 */
export function strayFiles({ folders: { workspace }, projectPath }: Config, cwd: string, limit: number): string[] {
  if (!workspace) return [];
  const root = resolve(workspace);
  const folders = new Set([root]);
  for (let folder = resolve(cwd); folder !== root && isPathInside(root, folder); folder = dirname(folder))
    folders.add(folder);
  const found: string[] = [];
  for (const folder of folders) {
    const entries = entriesOf(folder);
    const has = (name: string) => folder !== root && entries.some((entry) => entry.name === name);
    if (has(".git")) continue;
    if (has(PROJECT_FILE)) found.push(join(folder, PROJECT_FILE));
    for (const entry of entries)
      if (folders.size < limit && entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
        folders.add(join(folder, entry.name));
  }
  return found.map((path) => `${path} has no effect. Only ${projectPath} is read, so move its settings there.`);
}
