import type { Call } from "../core/index.ts";
import { foldersUpwards, type Json, readJson, stringAt } from "../toolchain/index.ts";

/** A `package.json` that could be read. */
export interface Manifest {
  readonly directory: string;
  readonly fields: Json;
}

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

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
