import { join } from "node:path";
import { foldersOf } from "../../../policy/index.ts";
import type { HookContext } from "../hooks/index.ts";

export const copilotHome = (env: HookContext["env"]): string =>
  env.COPILOT_HOME || join(foldersOf({ env, workspace: "/" }).home, ".copilot");

export const hookPath = (env: HookContext["env"]): string => join(copilotHome(env), "hooks/omx-policy.json");
