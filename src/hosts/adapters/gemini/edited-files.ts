import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { readUserFile } from "../../../config/index.ts";
import { foldersOf } from "../../../policy/index.ts";
import { expandHome } from "../../gate/index.ts";
import type { HookContext } from "../hooks/index.ts";

/** Gemini looks in 50 folders, nearest first, but passes over the ignored ones, which we do not. */
const MAX_FOLDERS = 2000;

function includedFolders(env: HookContext["env"], cwd: string): string[] {
  const { home } = foldersOf({ env, workspace: cwd });
  return [env.GEMINI_CLI_HOME || home, cwd]
    .flatMap(
      (base) => parse(readUserFile(join(base, ".gemini/settings.json")) ?? "")?.context?.includeDirectories ?? [],
    )
    .map((folder) => resolve(cwd, expandHome(`${folder}`, home)));
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Gemini cannot look there either.
    return [];
  }
}

function filesEndingIn(ending: string, root: string): string[] {
  const [folders, found, name] = [[root], [] as string[], basename(ending)];
  for (const folder of folders)
    for (const entry of entriesOf(folder)) {
      if (entry.isFile() && entry.name === name) found.push(join(folder, name));
      if (entry.isDirectory() && entry.name !== "node_modules" && folders.length < MAX_FOLDERS)
        folders.push(join(folder, entry.name));
    }
  return found.filter((path) => path.replaceAll("\\", "/").endsWith(ending.replaceAll("\\", "/")));
}

/** Where nothing is at a relative path, Gemini's `replace` edits the file whose path ends with it. */
export function filesSearchedFor(path: string, cwd: string, env: HookContext["env"]): string[] {
  if (existsSync(join(cwd, path))) return [];
  const endings = [...new Set([path, path.replace(/^@[\\/]*/, "")])];
  return [cwd, ...includedFolders(env, cwd)].flatMap((root) => endings.flatMap((one) => filesEndingIn(one, root)));
}
