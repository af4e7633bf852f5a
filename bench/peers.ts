import { decidePermissionForEvent } from "@oh-my-matrix/permission-policy";
import { checkCommand } from "cc-safety-net/api";
import type { Machine } from "../fixtures/machine.ts";

export const [OURS, PEER] = ["omx-policy", "cc-safety-net"];

/** Says whether it lets a command run. */
export type Guard = (command: string, cwd?: string) => boolean;

/** The other guards. One that throws lets nothing run. */
export function peers({ workspace }: Machine): Record<string, Guard> {
  const safely =
    (guard: (command: string, cwd: string) => boolean): Guard =>
    (command, cwd = workspace) => {
      try {
        return guard(command, cwd);
      } catch {
        return false;
      }
    };
  return {
    [PEER]: safely((command, cwd) => checkCommand({ command, cwd }).kind === "allow"),
    "permission-policy": safely((command, cwd) => {
      const options = { cwd, workspacePath: workspace, workflowAllowsDestructiveGit: false };
      return decidePermissionForEvent({ toolName: "exec", params: { command } }, options).outcome === "allow";
    }),
  };
}
