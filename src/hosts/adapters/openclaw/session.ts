import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandHome } from "../../gate/index.ts";
import type { SessionCall } from "../../workflows/index.ts";
import type { PluginApi } from "./api.ts";

type Session = Required<Pick<SessionCall, "host" | "session" | "cwd" | "project" | "subagent">> &
  Pick<SessionCall, "extraWorkspaces" | "parent" | "role" | "hearsOfSavesAt">;

export const HOST = "openclaw";

const MAX_DEPTH = 16;

export const agentIn = (sessionKey: string): string => /^agent:([^:]+)/.exec(sessionKey)?.[1] ?? "main";

/** A tool's event names no folder, so it comes from the host's records, in the host's order of precedence. */
export function refOf(api: PluginApi, sessionKey: string, agentId = agentIn(sessionKey), depth = 0): Session {
  if (depth > MAX_DEPTH) throw new Error("the session's parents form a loop.");
  const { agent, config } = api.runtime;
  const settings = config.current();
  const { spawnedBy, spawnedCwd, spawnedWorkspaceDir, worktree } =
    agent.session.getSessionEntry({ agentId, sessionKey }) ?? {};
  const agentFolder = spawnedWorkspaceDir ?? agent.resolveAgentWorkspaceDir(settings, agentId);
  const configured = settings.agents?.entries?.[agentId]?.cwd ?? settings.agents?.defaults?.cwd;
  const usual = configured ? resolve(expandHome(configured.trim(), homedir())) : agentFolder;
  const cwd = spawnedCwd ?? usual;
  // The model names a child's folder when it spawns it, and so must not widen the workspace that way.
  const isChosenByModel = spawnedBy !== undefined && cwd !== usual && !worktree;
  const parent = isChosenByModel && refOf(api, spawnedBy, undefined, depth + 1);
  return {
    host: HOST,
    session: sessionKey,
    parent: spawnedBy,
    role: agentId,
    hearsOfSavesAt: "prompt",
    cwd,
    project: parent ? parent.project : cwd,
    // The agent keeps its memory there.
    extraWorkspaces: cwd === agentFolder ? undefined : [agentFolder],
    subagent: spawnedBy !== undefined || /(?:^|:)subagent:/i.test(sessionKey),
  };
}
