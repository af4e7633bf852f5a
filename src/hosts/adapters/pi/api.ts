// The part of pi's extension API that we use.

export interface Context {
  readonly cwd: string;
  /** Under `rpc` a program answers dialogs. */
  readonly mode?: "tui" | "rpc" | "json" | "print";
  readonly hasUI: boolean;
  readonly signal?: AbortSignal;
  readonly sessionManager: { getSessionId(): string };
  readonly ui: {
    confirm(title: string, message: string, options?: { signal?: AbortSignal }): Promise<boolean>;
    notify(message: string, type?: "warning"): void;
  };
}

export interface ToolCallEvent {
  readonly toolName: string;
  readonly toolCallId: string;
  readonly input: unknown;
}

export interface ToolResultEvent {
  readonly toolCallId: string;
  /** The call that made this one, such as a script in code mode. */
  readonly parentToolCallId?: string;
  readonly content: readonly object[];
  readonly structuredContent?: unknown;
}

interface Events {
  session_start: { readonly reason?: string };
  input: { readonly source?: string };
  tool_call: ToolCallEvent;
  tool_result: ToolResultEvent;
}

export interface Api {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  getSettings?(): { readonly shellPath?: string };
}
