import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PINS, packageUrl, wasmUrl } from "./pins.ts";

let namedFolder: string | undefined;

const missing = (cause: unknown): Error =>
  new Error(
    `omx-policy cannot load its assets (${(cause as Error).message}). If it is bundled, copy node_modules/omx-policy/dist/wasm ` +
      "beside the bundle and pass that folder to setAssetsFolder() first. Otherwise install it again.",
    { cause },
  );

/**
 * For a bundled copy of this package: names the folder that holds the files of its `dist/wasm`. Call it before the first
 * decision. It throws if one is missing, since most are read only when a command needs them.
 */
export function setAssetsFolder(folder: string | URL): void {
  const path = typeof folder === "string" ? resolve(folder) : fileURLToPath(folder);
  try {
    for (const name of Object.keys(PINS)) statSync(join(path, `${name}.wasm`));
  } catch (error) {
    throw missing(error);
  }
  namedFolder = path;
}

export function readWasm(name: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(namedFolder ? join(namedFolder, `${name}.wasm`) : wasmUrl(name));
  } catch (error) {
    throw missing(error);
  }
}

/** The folder of the package that is running. A bundled copy has none. */
export const packageFolder = (): string | undefined => (namedFolder ? undefined : fileURLToPath(packageUrl()));
