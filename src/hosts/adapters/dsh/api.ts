/** The part of DSH's plugin interface that we use. */

export interface Message {
  readonly id: string;
  readonly role: "user";
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  /** `kind` is `user` for what a person typed, and for a sub-agent's task. */
  readonly source: {
    readonly kind: string;
    readonly plugin?: string;
    readonly form?: "notice";
    readonly summary?: string;
  };
}

export interface LogEvent {
  readonly type: string;
  readonly data?: {
    readonly active?: boolean;
    readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
    /** Why a turn ended and, if it was aborted, who did that. */
    readonly reason?: { readonly kind: string; readonly reason?: { readonly kind: string } };
  };
}

export interface Session {
  readonly header: {
    readonly id: string;
    readonly cwd?: string;
    readonly origin?: string;
    readonly parentSession?: string;
    readonly delegationDepth?: number;
    readonly agentPreset?: string;
  };
  readonly events: readonly LogEvent[];
  append(type: "user/message", message: Message, options: { surfaceOp: "append" }): void;
}

export interface Agent {
  readonly session: Session;
  /** Gives the turn another step, or starts one. */
  steer(message: Message): void;
}

export interface Execution {
  readonly name: string;
  readonly arguments: unknown;
  readonly callId: string;
  readonly signal?: AbortSignal;
  readonly agent?: Agent;
}

export interface ToolResult {
  readonly isError: boolean;
  readonly value?: unknown;
}

export type Ruling = { readonly kind: "allow" } | { readonly kind: "deny" | "ask"; readonly reason?: string };

/** What ended a turn. `failure` is there if a request to the model did. */
export interface TurnError {
  readonly failure?: { readonly status?: number; readonly providerRetryAfterMs?: number };
}

export interface Step {
  readonly kind: "enter" | "reject";
  readonly messages?: readonly Message[];
}

interface Services {
  approval: {
    effectivePolicy(session: Session): "ask" | "never";
    request(
      request: Pick<Execution, "agent" | "callId" | "signal"> & { toolName: string; reason: string },
    ): Promise<string>;
  };
  /** Serves the browser and desktop interfaces, which are what answers an approval. */
  apiProxy: object;
  sessions: { get(id: string): Session | undefined };
}

export interface Context {
  readonly tools: {
    guard(guard: (execution: Execution) => string | undefined): void;
    get(name: string, agent?: Agent): { readonly parameters?: { readonly properties?: object } } | undefined;
  };
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  on(
    event: "tools/pre-execute",
    listener: (execution: Execution, next: () => Promise<Ruling>) => Promise<Ruling>,
  ): void;
  on(event: "tools/result", listener: (execution: Execution, result: ToolResult) => void): void;
  on(event: "agent/session-start", listener: (start: { agent: Agent; source: string }) => unknown): void;
  on(
    event: "agent/pre-step",
    listener: (
      step: { agent: Agent; messages: readonly Message[]; step: number },
      next: () => Promise<Step>,
    ) => Promise<Step>,
  ): void;
  on(event: "agent/turn-stopping", listener: (stop: { agent: Agent; signal: AbortSignal }) => Promise<void>): void;
  on(event: "agent/error", listener: (failed: { agent: Agent; error: TurnError | undefined }) => unknown): void;
  on(event: "agent/disposed", listener: (ended: { agent: Agent }) => void): void;
  on(event: "session/event", listener: (session: Session, event: LogEvent) => void): void;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly parameters: object;
  readonly output: { readonly schema: object; render(input: unknown, text: string): Message["content"] };
  execute(input: Readonly<Record<string, unknown>> | null, execution: Execution): Promise<string>;
}

export interface Command {
  readonly name: string;
  readonly description: string;
  readonly input?: { readonly hint: string };
  handler(typed: { agent: Agent; rawInput: string }): Promise<{ kind: "success" | "error"; text: string }>;
}

/** The loaded rows of one YAML file. */
export interface Tree {
  import(name: string, stack: unknown): unknown;
}

export type TreeClass = new (context: unknown, config: { path: string }) => Tree;

/** What a row of a preset gets. Only that preset's agents see what it registers. */
export interface PresetContext {
  readonly tools: { register(tool: Tool): void };
  readonly commands: { register(command: Command): void };
  readonly systemPrompt: { section(section: { name: string; order: number; text: string }): void };
  readonly agentPresets: { resolve(id: string): Promise<{ readonly path: string }> };
  readonly fiber: { readonly entry: { readonly parent: { readonly tree: Tree } } };
  plugin(tree: TreeClass, config: { path: string }): { await(): Promise<unknown> };
}
