/** The part of OpenClaw's plugin interface that we use. */

export interface ToolEvent {
  readonly toolName: string;
  readonly params: unknown;
  readonly toolKind?: string;
}

export interface ToolContext {
  readonly agentId?: string;
  readonly sessionKey?: string;
}

export type ToolAnswer =
  | { readonly block: true; readonly blockReason: string }
  | {
      readonly requireApproval: {
        readonly title: string;
        readonly description: string;
        readonly severity: "warning";
        readonly allowedDecisions: readonly string[];
      };
    }
  | undefined;

export interface SessionEntry {
  /** The key of the session that started this one. */
  readonly spawnedBy?: string;
  readonly spawnedCwd?: string;
  readonly spawnedWorkspaceDir?: string;
  /** The host has made a git worktree for it. */
  readonly worktree?: object;
}

interface AgentSettings {
  readonly cwd?: string;
}

export interface HostConfig {
  readonly agents?: { readonly defaults?: AgentSettings; readonly entries?: Readonly<Record<string, AgentSettings>> };
}

export interface PluginApi {
  readonly pluginConfig?: { readonly ask?: boolean; readonly highRiskTools?: readonly string[] };
  readonly runtime: {
    readonly config: { current(): HostConfig };
    readonly agent: {
      resolveAgentWorkspaceDir(config: HostConfig, agentId: string): string;
      readonly session: { getSessionEntry(query: { agentId: string; sessionKey: string }): SessionEntry | undefined };
    };
  };
  on(
    hook: "before_tool_call",
    handler: (event: ToolEvent, context: ToolContext) => Promise<ToolAnswer>,
    options: { priority: number },
  ): void;
}
