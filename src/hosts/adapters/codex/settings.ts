import { join } from "node:path";
import { readToml, type Site } from "../setup/index.ts";

export const codexHome = ({ env, home }: Site): string => env.CODEX_HOME || join(home, ".codex");

export const configPath = (site: Site): string => join(codexHome(site), "config.toml");

export interface CodexConfig {
  readonly features?: { readonly hooks?: boolean; readonly codex_hooks?: boolean; readonly network_proxy?: unknown };
  readonly sandbox_mode?: string;
  readonly default_permissions?: string;
  readonly permissions?: Record<string, { readonly filesystem?: Record<string, unknown> }>;
  readonly hooks?: { readonly state?: Record<string, { readonly enabled?: boolean; readonly trusted_hash?: string }> };
}

export const readCodexConfig = readToml<CodexConfig>;
