import { type Config, profileUnder, type Role } from "../../config/index.ts";
import { hostFiles, isAsStrictAs, type Profile } from "../../policy/index.ts";
import type { ToolCall } from "./call.ts";

/** The roles that do not write, by their job, as hosts and their plugins name them. So is any `…-reviewer`. */
const READ_ONLY_ROLES = {
  planning: "plan planner architect analyst prometheus metis",
  research: "explore explorer oracle librarian looker multimodal-looker codebase-investigator",
  review: "reviewer critic verifier momus",
};

export function isReadOnlyRole(given: string): boolean {
  // A plugin's agent is named `plugin:agent`, and those that we install `omx-agent`. A `code-architect` is an architect.
  const name = given.replace(/[_ ]/g, "-").replace(/^(?:.*:)?(?:omx-)?(?:code-)?/, "");
  return name.endsWith("-reviewer") || Object.values(READ_ONLY_ROLES).some((names) => names.split(" ").includes(name));
}

/** The usual places for plans in a project, and those of each host. */
export const planGlobs = (): string[] => [
  "{.claude,.omg,.omx,.opencode,.grok,.gemini}/plans/**/*.md",
  "{plans/**/*,PLAN,plan}.md",
  ...hostFiles("plans"),
];

/** What an agent may write while it may change nothing else: plans, and handoffs for the next conversation. */
export const noteGlobs = (): string[] => [...planGlobs(), ".omx/handoffs/*.md"];

export interface Context {
  readonly profile: Profile;
  readonly maySpawn: boolean;
  /** It is read-only because it plans or reviews, so plan files stay writable. */
  readonly plans: boolean;
}

export function roleOf(name: string | undefined, { hosts, managed }: Config): Role {
  const lower = name?.toLowerCase() ?? "";
  // Its children would not be read-only.
  const usual: Role = isReadOnlyRole(lower) ? { profile: "read-only", spawn: false } : {};
  const configured = [hosts, managed]
    .flatMap((file) => Object.entries(file?.roles ?? {}))
    .filter(([key]) => key.toLowerCase() === lower);
  return Object.assign(usual, ...configured.map(([, role]) => role));
}

/** The call names its own role, so none outlives its agent. The role that the person holds it to can only tighten. */
export function contextOf(call: Partial<ToolCall>, config: Config, heldTo?: string): Context {
  const own = contextOfCall(call, config);
  if (heldTo === undefined) return own;
  const { profile = own.profile, spawn = true } = roleOf(heldTo, config);
  return {
    profile: isAsStrictAs(profile, own.profile) ? profile : own.profile,
    maySpawn: own.maySpawn && spawn,
    plans: own.plans || (profile === "read-only" && own.profile !== "read-only"),
  };
}

function contextOfCall({ planMode, subagent, role: name, canAsk }: Partial<ToolCall>, config: Config): Context {
  const role = roleOf(name, config);
  const base = config.options.profile ?? "default";
  const usual = subagent && !isAsStrictAs(base, "subagent") ? "subagent" : base;
  const profile = planMode ? "read-only" : profileUnder(config.managed, role.profile ?? usual);
  return {
    profile: profile === "default" && !canAsk ? "autopilot" : profile,
    maySpawn: role.spawn ?? true,
    plans: planMode === true || role.profile === "read-only",
  };
}
