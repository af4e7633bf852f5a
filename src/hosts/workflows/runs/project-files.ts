import { statSync } from "node:fs";
import { relative, sep } from "node:path";
import /* defer */ * as jsonc from "jsonc-parser";
import { readUserFile } from "../../../config/index.ts";
import { isObject } from "../../gate/index.ts";

export const slashed = (from: string, path: string): string => relative(from, path).replaceAll(sep, "/");

/** Undefined for anything but a file that can be read: an odd file must not be a way out of a run. */
export function textOf(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? readUserFile(path)?.replaceAll("\r\n", "\n") : undefined;
  } catch {
    return undefined;
  }
}

/** As much of a `package.json` or the like as can be read. */
export function manifestIn(path: string): Record<string, unknown> {
  const manifest: unknown = jsonc.parse(textOf(path) ?? "");
  return isObject(manifest) ? manifest : {};
}
