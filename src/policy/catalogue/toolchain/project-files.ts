import { posix } from "node:path";
import /* defer */ * as jsonc from "jsonc-parser";
import { isObject } from "../../../objects.ts";
import { type Call, textOf } from "../core/index.ts";

export type Json = Readonly<Record<string, unknown>>;

export const asObject = (value: unknown): Json => (isObject(value) ? value : {});

export function stringAt(object: unknown, key: string): string | undefined {
  const value = asObject(object)[key];
  return typeof value === "string" ? value : undefined;
}

/** The working directory and every folder above it, nearest first. */
export function foldersUpwards(call: Call): string[] {
  const folders: string[] = [];
  for (let folder = textOf(call.cwd); folder && folder !== folders.at(-1); folder = posix.dirname(folder)) {
    folders.push(folder);
  }
  return folders;
}

export function readJson(path: string, call: Call): Json | undefined {
  const source = call.fileText(path);
  if (source === undefined) return undefined;
  try {
    return asObject(JSON.parse(source));
  } catch {
    // Bun and Deno accept comments and trailing commas.
    const errors: jsonc.ParseError[] = [];
    const value: unknown = jsonc.parse(source, errors, { allowTrailingComma: true });
    return errors.length === 0 ? asObject(value) : undefined;
  }
}

/** Those of them that belong to the project. What lies above the workspace must not make a command look harmless. */
export function projectFolders(call: Call): string[] {
  const folders = foldersUpwards(call);
  const root = folders.indexOf(call.workspace ?? "");
  return root < 0 ? folders : folders.slice(0, root + 1);
}
