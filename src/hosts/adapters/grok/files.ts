import { readFileSync } from "node:fs";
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

/** Whether Grok runs a hook of ours from its own folder. It skips a file that is not plain JSON. */
export function hasGrokHook(env: Environment): boolean {
  try {
    const { PreToolUse } = JSON.parse(readFileSync(hookPath(env), "utf8")).hooks;
    const isOurs = (group: { matcher?: string }) => !group.matcher && JSON.stringify(group).includes(" hook grok");
    return PreToolUse.some(isOurs) && !isSwitchedOff(env);
  } catch {
    return false;
  }
}
