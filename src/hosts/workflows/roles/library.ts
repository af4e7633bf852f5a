import { type Instructions, readPackaged } from "../session/index.ts";

/** Each is a Markdown file beside the skill that uses it. The gate knows its profile by its name. */
export const ROLES = ["explorer", "planner", "architect", "implementer", "reviewer", "security-reviewer", "verifier"];

export const instructionsOf = (role: string): Instructions => readPackaged(`skills/fan-out/roles/${role}.md`);
