import { dirname, join } from "node:path";
import { sha256 } from "../../../config/index.ts";
import { canonicalizeTargetPath } from "../../../policy/index.ts";
import { inSnakeCase } from "../hooks/index.ts";
import type { InstalledHook, Site } from "../setup/index.ts";
import { configPath, readCodexConfig } from "./settings.ts";

/** Codex hashes the handler with its defaults filled in, as JSON with sorted keys. */
function hashOf({ event, matcher, handler }: InstalledHook): string {
  const { async = false, command, statusMessage, timeout = 600, type } = handler;
  const hooks = [{ async, command, statusMessage, timeout, type }];
  return `sha256:${sha256(JSON.stringify({ event_name: inSnakeCase(event), hooks, matcher }))}`;
}

/** Codex skips a hook that the person has not trusted, and says nothing. */
export function trustObstacles(hook: InstalledHook, site: Site): string[] {
  const folder = dirname(hook.file.path);
  const path = configPath(site);
  const { features, hooks } = readCodexConfig(path);
  const state = [folder, canonicalizeTargetPath(folder, ".") ?? folder]
    .map(
      (spelling) =>
        hooks?.state?.[`${join(spelling, "hooks.json")}:${inSnakeCase(hook.event)}:${hook.group}:${hook.position}`],
    )
    .find(Boolean);
  if ((features?.hooks ?? features?.codex_hooks) === false)
    return [`Hooks are switched off under [features] in ${path}.`];
  if (state?.enabled === false) return ["The hook is switched off. Switch it on with /hooks in Codex."];
  if (state?.trusted_hash === hashOf(hook)) return [];
  const cause = state?.trusted_hash ? "has changed since it was trusted" : "is not trusted";
  return [`The hook ${cause}, so Codex skips it. Start Codex, enter /hooks and trust ours.`];
}
