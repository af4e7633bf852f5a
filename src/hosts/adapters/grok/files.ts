import { join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { foldersOf } from "../../../policy/index.ts";
import type { HookContext } from "../hooks/index.ts";

type Environment = HookContext["env"];

export const grokHome = (env: Environment): string =>
  env.GROK_HOME || join(foldersOf({ env, workspace: "/" }).home, ".grok");

/** Hooks in this folder need no trust and run from the first call on, which a plugin's do not. */
export const hookPath = (env: Environment): string => join(grokHome(env), "hooks/omx-policy.json");

export const isSwitchedOff = (env: Environment): boolean =>
  /^\s*global\/omx-policy:pre_tool_use/m.test(readUserFile(join(grokHome(env), "disabled-hooks")) ?? "");
