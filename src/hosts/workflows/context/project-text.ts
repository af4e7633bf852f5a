import { join } from "node:path";
import { redact } from "../../../audit/index.ts";
import { readUserFile } from "../../../config/index.ts";
import { isPathInside, type Options, policyNow } from "../../../policy/index.ts";
import type { Scene } from "../session/index.ts";

/** More than is shown, so that a secret across the cut is still recognised. */
const MAX_REDACTED = 16_384;

/** The agent is shown nothing that it could not have read itself. */
function mayRead(path: string, options: Options): boolean {
  // Commands and examples need the parser, which has not been started.
  const rules = options.rules?.filter(({ command }) => !command).map((rule) => ({ ...rule, examples: undefined }));
  const use = { name: "read", text: path, isCommand: false, isUnknown: false };
  return (
    policyNow({ ...options, rules }).decideTool({ ...use, operations: [{ kind: "read", path }] }).verdict === "allow"
  );
}

/** The redacted start of a file. Undefined if it is blank, leads out of the workspace or is kept from the agent. */
export function projectText({ config, workspace, env, platform }: Scene, name: string): string | undefined {
  const path = join(workspace, name);
  const options = { ...config.options, cwd: workspace, workspace, env, platform };
  if (!isPathInside(workspace, name) || !mayRead(path, options)) return undefined;
  return redact(readUserFile(path)?.slice(0, MAX_REDACTED).replace(/\r\n?/g, "\n").trim() ?? "") || undefined;
}
