import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ToolCall } from "../gates/index.ts";
import type { PluginApi } from "./api.ts";

type Session = Required<Pick<ToolCall, "cwd" | "project" | "subagent">> & Pick<ToolCall, "extraWorkspaces">;

const MAX_DEPTH = 16;

/** A tool's event names no folder, so it comes from the host's records, in the host's order of precedence. */
export function sessionOf(api: PluginApi, sessionKey: string, agentId = "main", depth = 0): Session {
  if (depth > MAX_DEPTH) throw new Error("the session's parents form a loop.");
  const { agent, config } = api.runtime;
  const settings = config.current();
  const { spawnedBy, spawnedCwd, spawnedWorkspaceDir, worktree } =
    agent.session.getSessionEntry({ agentId, sessionKey }) ?? {};
  const agentFolder = spawnedWorkspaceDir ?? agent.resolveAgentWorkspaceDir(settings, agentId);
  const configured = settings.agents?.entries?.[agentId]?.cwd ?? settings.agents?.defaults?.cwd;
  const usual = configured ? resolve(configured.trim().replace(/^~(?=[\\/]|$)/, homedir)) : agentFolder;
  const cwd = spawnedCwd ?? usual;
  // The model names a child's folder when it spawns it, and so must not widen the workspace that way.
  const isChosenByModel = spawnedBy !== undefined && cwd !== usual && !worktree;
  const parent = isChosenByModel && sessionOf(api, spawnedBy, /^agent:([^:]+)/.exec(spawnedBy)?.[1], depth + 1);
  return {
    cwd,
    project: parent ? parent.project : cwd,
    // The agent keeps its memory there.
    extraWorkspaces: cwd === agentFolder ? undefined : [agentFolder],
    subagent: spawnedBy !== undefined || /(?:^|:)subagent:/i.test(sessionKey),
  };
}
