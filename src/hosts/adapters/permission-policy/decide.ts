import { redact } from "../../../audit/index.ts";
import { type CommandClass, type Decision, isPathInside, type JudgedEffect } from "../../../policy/index.ts";
import { listedKind, messageOf, type ToolKind } from "../../gate/index.ts";
import { judge, type Request } from "./judge.ts";
import { extractCommandSegments, type ToolEventLike } from "./segments.ts";

export interface EventPermissionInput {
  cwd?: string;
  workspacePath?: string;
  workspaceRoot?: string;
  workflowAllowsDestructiveGit: boolean;
  /** For untrusted sessions: the profile `subagent` in place of `autopilot`, and no code but `npm test` and the like. */
  defaultDeny?: boolean;
}

export interface PermissionDecisionInput extends EventPermissionInput {
  toolName: string;
  toolKind?: string;
  command?: string[];
  cmdClass?: CommandClass;
}

export type PermissionDecision =
  | { outcome: "allow"; reason: string; audit: true; commandClass?: CommandClass }
  | { outcome: "block"; reason: string; message: string; commandClass?: CommandClass };

const ALLOWED: readonly string[] = [
  "read_only",
  "validation",
  "workspace_write",
  "safe_git",
  "worktree_create",
  "network",
];
const BLOCKED: readonly string[] = ["workspace_cleanup", "destructive_git", "credential_access", "system_write"];

function classNamed(toolKind: string | undefined): CommandClass | undefined {
  const name = toolKind === "read" ? "read_only" : toolKind;
  return [...ALLOWED, ...BLOCKED].find((one): one is CommandClass => one === name);
}

const settingOf = ({ cwd, workspacePath, workspaceRoot, defaultDeny }: Partial<EventPermissionInput>) =>
  ({ cwd, workspace: workspacePath ?? workspaceRoot, profile: defaultDeny ? "subagent" : "autopilot" }) as const;

const RUNS_ITS_ARGUMENTS = /^(?:exec|shell_exec|code_mode_exec|terminal|bash|sh)$/i;

/** `tool` is a program, a shell tool whose arguments are a command, or a host's tool, which has no arguments. */
function callOf(tool: string, args: readonly string[]): Pick<Request, "tool" | "input" | "kind"> {
  const isShellTool = RUNS_ITS_ARGUMENTS.test(tool) && args.length > 0;
  const argv = !isShellTool ? [tool, ...args] : args[0]?.startsWith("-") ? ["bash", ...args] : args;
  const isHostTool = args.length === 0 && (listedKind(tool) !== "other" || tool.includes("_"));
  return isHostTool ? { tool, input: {} } : { tool, kind: "shell", input: { command: argv } };
}

function outcomeOf(decision: Decision, options: EventPermissionInput, claimed?: CommandClass): PermissionDecision {
  const mayDiscardIn = (path: string | undefined) =>
    options.workflowAllowsDestructiveGit &&
    !!options.workspacePath &&
    !!path &&
    isPathInside(options.workspacePath, path);
  const isLifted = ({ kind, rule, path }: JudgedEffect) =>
    (kind === "vcs" && (rule === "discard-work" || rule === "workspace-delete") && mayDiscardIn(path)) ||
    (rule === "unknown-tool" && ALLOWED.includes(claimed ?? ""));
  // The original blocks deletes even in a trusted run, and changing an import must not start allowing them.
  const stops = decision.effects.filter(({ verdict, rule }) => verdict !== "allow" || rule === "workspace-delete");
  const stop = stops.find((effect) => !isLifted(effect));
  const { commandClass } = decision;
  const reason = redact(decision.reason);
  if (decision.verdict !== "allow" && (stop || stops.length === 0 || decision.managed))
    return { outcome: "block", reason, message: messageOf(decision), commandClass };
  if (stop) return blocked(redact(stop.reason), "workspace_cleanup");
  if (claimed && BLOCKED.includes(claimed) && !(claimed === "destructive_git" && mayDiscardIn(options.cwd)))
    return blocked(`The caller has classed it as ${claimed}.`, claimed);
  return { outcome: "allow", reason, audit: true, commandClass };
}

const blocked = (reason: string, commandClass: CommandClass): PermissionDecision => ({
  outcome: "block",
  reason,
  message: `omx-policy (${commandClass}): ${reason} Leave this to the user.`,
  commandClass,
});

const CLASS_OF_TOOL: Partial<Record<ToolKind, CommandClass>> = {
  write: "workspace_write",
  edit: "workspace_write",
  patch: "workspace_write",
  delete: "workspace_cleanup",
  search: "read_only",
  fetch: "network",
};

export function classifyCommand(tool: string, args: string[] = [], toolKind?: string): CommandClass {
  const byName = args.length === 0 ? CLASS_OF_TOOL[listedKind(tool)] : undefined;
  return classNamed(toolKind) ?? byName ?? judge(() => ({ ...callOf(tool, args), ...settingOf({}) })).commandClass;
}

export function decidePermission(input: PermissionDecisionInput): PermissionDecision {
  const { toolName, toolKind, command = [], cmdClass = classNamed(toolKind) } = input;
  return outcomeOf(
    judge(() => ({ ...callOf(toolName, command), ...settingOf(input) })),
    input,
    cmdClass,
  );
}

/** Judges an OpenClaw `before_tool_call` event. */
export function decidePermissionForEvent(event: ToolEventLike, opts: EventPermissionInput): PermissionDecision {
  const decision = judge(() => {
    const named = extractCommandSegments(event).cwd;
    const kind = "toolKind" in event && event.toolKind === "code_mode_exec" ? "code" : undefined;
    // Callers hand that folder back as `cwd`. The call still has to get there, from where the host is.
    const cwd = opts.cwd === named ? undefined : opts.cwd;
    return { ...settingOf(opts), tool: event.toolName, input: event.params, kind, cwd, named };
  });
  return outcomeOf(decision, opts);
}
