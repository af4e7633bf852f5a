/** The part of DSH's plugin interface that we use. */

export interface Session {
  readonly header: {
    readonly id: string;
    readonly cwd?: string;
    readonly origin?: string;
    readonly parentSession?: string;
    readonly agentPreset?: string;
  };
  readonly events: readonly { readonly type: string; readonly data?: { readonly active?: boolean } }[];
}

export interface Agent {
  readonly session: Session;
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
}
