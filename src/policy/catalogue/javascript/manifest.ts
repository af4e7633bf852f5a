import { posix } from "node:path";
import { type Call, textOf } from "../core/index.ts";

type Json = Readonly<Record<string, unknown>>;

/** A `package.json` that could be read. */
export interface Manifest {
  readonly directory: string;
  readonly fields: Json;
}

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

export const asObject = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});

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
    return asObject(JSON.parse(source.replace(/^\uFEFF/, "")));
  } catch {
    return undefined;
  }
}

export function readManifest(directory: string, call: Call): Manifest | undefined {
  const fields = readJson(`${directory}/package.json`, call);
  return fields && { directory, fields };
}

/** The nearest manifest. One that cannot be read still hides those above it. */
export function findManifest(call: Call): Manifest | undefined {
  const directory = foldersUpwards(call).find((folder) => call.exists(`${folder}/package.json`));
  return directory === undefined ? undefined : readManifest(directory, call);
}

export const scriptOf = (manifest: Manifest | undefined, name: string): string | undefined =>
  stringAt(manifest?.fields.scripts, name);

export const dependsOn = (manifest: Manifest | undefined, name: string): boolean =>
  DEPENDENCY_FIELDS.some((field) => stringAt(manifest?.fields[field], name) !== undefined);
