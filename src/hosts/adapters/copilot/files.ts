import { join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { foldersOf } from "../../../policy/index.ts";
import type { HookContext } from "../hooks/index.ts";

export const copilotHome = (env: HookContext["env"]): string =>
  env.COPILOT_HOME || join(foldersOf({ env, workspace: "/" }).home, ".copilot");

export const hookPath = (env: HookContext["env"]): string => join(copilotHome(env), "hooks/omx-policy.json");

export const sessionFolder = (env: HookContext["env"], session: string): string =>
  join(copilotHome(env), "session-state", session);

/** A program can drive the CLI through its SDK, and approve what no person has seen. The session's record names it. */
export function onlyPersonAnswers(env: HookContext["env"], session = ""): boolean {
  const record = readUserFile(join(sessionFolder(env, session), "workspace.yaml"));
  // VS Code's own agent keeps no such record.
  return record === undefined ? !env.COPILOT_CLI : /^client_name: github\/cli\r?$/m.test(record);
}
