/** The part of OpenClaw's plugin interface that we use. */

export interface ToolEvent {
  readonly toolName: string;
  readonly params: unknown;
  readonly toolKind?: string;
  readonly toolCallId?: string;
}

export interface AfterToolEvent extends ToolEvent {
  readonly result?: unknown;
  readonly error?: string;
}

export interface PrepareEvent {
  readonly prompt: string;
  /** The history before this prompt. */
  readonly messages: readonly unknown[];
}

export interface AgentEndEvent {
  readonly success: boolean;
  readonly error?: string;
  readonly messages: readonly unknown[];
}

interface OutputEvent {
  readonly usage?: { readonly input?: number; readonly output?: number; readonly total?: number };
}

export interface HookContext {
  readonly agentId?: string;
  readonly sessionKey?: string;
  /** The turn's id. */
  readonly runId?: string;
  readonly trigger?: string;
  readonly inputProvenance?: { readonly kind: string };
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
  readonly status?: string;
  readonly abortedLastRun?: boolean;
  readonly pluginExtensions?: Readonly<Record<string, object>>;
}

interface SessionName {
  readonly agentId: string;
  readonly sessionKey: string;
}

interface SessionStore {
  getSessionEntry(query: SessionName): SessionEntry | undefined;
  listSessionEntries(query: { agentId: string }): readonly { sessionKey: string; entry: SessionEntry }[];
  patchSessionEntry(
    patch: SessionName & { preserveActivity: boolean; update(entry: SessionEntry): SessionEntry | null },
  ): Promise<unknown>;
}

export interface Hooks {
  before_tool_call(event: ToolEvent, context: HookContext): Promise<ToolAnswer>;
  after_tool_call(event: AfterToolEvent, context: HookContext): Promise<void>;
  agent_turn_prepare(event: PrepareEvent, context: HookContext): Promise<{ prependContext: string } | undefined>;
  agent_end(event: AgentEndEvent, context: HookContext): Promise<void>;
  llm_output(event: OutputEvent, context: HookContext): Promise<void>;
  after_compaction(event: unknown, context: HookContext): Promise<void>;
}

export interface Service {
  readonly id: string;
  start(): void;
  stop(): void;
}

export interface Command {
  readonly name: string;
  readonly description: string;
  readonly acceptsArgs: boolean;
  readonly requireAuth: boolean;
  handler(context: HookContext & { readonly args?: string }): Promise<{ text: string }>;
}

export interface SessionExtension {
  readonly namespace: string;
  readonly description: string;
}

interface GatewayRequest {
  readonly params?: Readonly<Record<string, unknown>>;
  respond(ok: boolean, payload?: object, error?: { code: string; message: string }): void;
}

interface AgentSettings {
  readonly cwd?: string;
}

export interface HostConfig {
  readonly agents?: { readonly defaults?: AgentSettings; readonly entries?: Readonly<Record<string, AgentSettings>> };
}

export interface PluginApi {
  readonly id: string;
  readonly logger: { info(message: string): void; warn(message: string): void };
  readonly session: { readonly state: { registerSessionExtension(extension: SessionExtension): void } };
  readonly pluginConfig?: { readonly ask?: boolean; readonly highRiskTools?: readonly string[] };
  readonly runtime: {
    readonly config: { current(): HostConfig };
    readonly agent: {
      resolveAgentWorkspaceDir(config: HostConfig, agentId: string): string;
      readonly session: SessionStore;
    };
    readonly subagent: {
      run(turn: { sessionKey: string; message: string; deliver: boolean; idempotencyKey: string }): Promise<unknown>;
      waitForRun(query: { runId: string; timeoutMs: number }): Promise<{ readonly stopReason?: string }>;
    };
  };
  on(hook: string, handler: Hooks[keyof Hooks], options?: { priority: number }): void;
  registerService(service: Service): void;
  registerCommand(command: Command): void;
  registerGatewayMethod(
    name: string,
    handler: (request: GatewayRequest) => Promise<void>,
    options: { scope: string },
  ): void;
}
