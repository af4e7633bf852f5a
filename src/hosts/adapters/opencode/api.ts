/** The part of OpenCode's plugin interface that we use. */

interface InSession {
  readonly path: { readonly id: string };
}

/** What a prompt was sent with. */
export interface Message {
  readonly id?: string;
  readonly agent?: string;
  readonly model?: object;
}

export interface Part {
  readonly id?: string;
  readonly sessionID?: string;
  readonly messageID?: string;
  readonly type: string;
  readonly text?: string;
  /** No person typed it. */
  readonly synthetic?: boolean;
  readonly tokens?: { readonly total?: number; readonly input: number; readonly output: number };
}

export interface PluginInput {
  readonly directory: string;
  readonly client: {
    readonly session: {
      get(request: InSession): Promise<{ data?: { readonly parentID?: string } }>;
      promptAsync(request: InSession & { body: Omit<Message, "id"> & { parts: Part[] } }): Promise<unknown>;
    };
    readonly tui: { showToast(request: { body: { message: string; variant: "info" } }): Promise<unknown> };
  };
}

export interface HostEvent {
  readonly type: string;
  readonly properties: {
    readonly sessionID?: string;
    readonly error?: { readonly name: string };
    readonly part?: Part;
  };
}

interface Call {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID?: string;
}

export interface Hooks {
  config(config: { readonly shell?: string }): Promise<void>;
  "chat.params"(input: { sessionID: string; message?: Message }): Promise<void>;
  "chat.message"(input: { sessionID: string }, output: { message: Message; parts: Part[] }): Promise<void>;
  "tool.execute.before"(input: Call, output: { args: unknown }): Promise<void>;
  "tool.execute.after"(
    input: Call & { args: unknown },
    output: { output?: unknown; metadata?: { exit?: unknown } } | undefined,
  ): Promise<void>;
  "experimental.session.compacting"(input: { sessionID: string }, output: { context: string[] }): Promise<void>;
  event(input: { event: HostEvent }): Promise<void>;
}
