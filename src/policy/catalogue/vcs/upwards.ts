import { type Call, dirname, joinPath, textOf, type Value } from "../core/index.ts";

/** The nearest file with one of these names, in the working directory or above it. */
export function findUpwards(call: Call, names: readonly string[]): Value | undefined {
  for (let directory = call.cwd; directory.kind === "known"; directory = dirname(directory)) {
    const found = names.map((name) => joinPath(directory, name)).find((path) => call.exists(path));
    if (found || textOf(dirname(directory)) === directory.text) return found;
  }
  return undefined;
}
