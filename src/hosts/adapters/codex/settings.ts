import { join } from "node:path";
import { parse } from "smol-toml";
import { ConfigError, readUserFile } from "../../../config/index.ts";
import type { Site } from "../setup/index.ts";

export const codexHome = ({ env, home }: Site): string => env.CODEX_HOME || join(home, ".codex");

export const configPath = (site: Site): string => join(codexHome(site), "config.toml");

export interface CodexConfig {
  readonly features?: { readonly hooks?: boolean; readonly codex_hooks?: boolean };
  readonly hooks?: { readonly state?: Record<string, { readonly enabled?: boolean; readonly trusted_hash?: string }> };
}

export function readCodexConfig(path: string, text = readUserFile(path) ?? ""): CodexConfig {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    const { line, message } = error as Error & { line?: number };
    throw new ConfigError(path, line, `${message.split("\n")[0]}.`);
  }
}
