import { isReadOnlyRole } from "../../gate/index.ts";
import type { RoleFolder } from "../setup/index.ts";

const READING = ["read_file", "list_directory", "glob", "grep_search"];

/** Gemini's events do not say which agent makes a call, so only its list of tools can keep a role from writing. */
export const roles: RoleFolder = {
  path: "agents",
  format: "md",
  fields: (role) =>
    isReadOnlyRole(role) ? { tools: role === "verifier" ? [...READING, "run_shell_command"] : READING } : {},
};
