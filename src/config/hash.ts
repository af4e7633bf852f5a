import type { Config } from "./load.ts";

const HOLDS_A_PLACE = new Set(["source", "$schema", "outdated"]);

let last: { readonly key: string; readonly hash: string } | undefined;

/**
 * A label for the settings in force. It is the same on every machine that has them, whatever the files' places, comments
 * and line ends. A hook has zlib loaded already, and not crypto.
 */
export function configHash({ key, hosts }: Config): string {
  if (last?.key === key) return last.hash;
  const settings = JSON.stringify(hosts, (name, value) => (HOLDS_A_PLACE.has(name) ? undefined : value));
  last = { key, hash: process.getBuiltinModule("node:zlib").crc32(settings).toString(16).padStart(8, "0") };
  return last.hash;
}
