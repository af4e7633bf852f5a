import { join } from "node:path";
import { isObject } from "../../gate/index.ts";
import type { Adapter } from "../hooks/index.ts";
import type { HostSetup, InstalledHook, Named } from "../setup/index.ts";
import { preToolUseProbe, readToml, subprocessSetup } from "../setup/index.ts";
import { hookTables } from "./hook-tables.ts";

const KEYS = ["event", "matcher", "command", "timeout"];

function obstacles({ file: { path } }: InstalledHook): string[] {
  const tables = [readToml<{ hooks?: unknown }>(path).hooks].flat();
  const unknown = tables
    .flatMap((table) => (isObject(table) ? Object.keys(table) : []))
    .find((key) => !KEYS.includes(key));
  return unknown ? [`Kimi Code runs no hook, because one in ${path} has the key "${unknown}".`] : [];
}

export const kimiSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    nextStep: "Start a new Kimi Code session.",
    limits: ["It cannot ask, so the profile `autopilot` replaces `default`.", "It runs a call whose hook times out."],
    settingsPath: ({ env, home }) => join(env.KIMI_CODE_HOME || join(home, ".kimi-code"), "config.toml"),
    format: hookTables,
    isFlat: true,
    events,
    handler: (timeout) => ({ timeout }),
    windowsShell: "cmd",
    obstacles,
    ...preToolUseProbe,
  });
