import type { GateResult, ToolCall } from "../gates/index.ts";

export type HookEvent = Readonly<Record<string, unknown>>;

/** The hook's process, as the host started it. */
export interface HookContext {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
  /** The id for the log entry. Attempts that share one are logged once. */
  readonly id?: string;
}

export interface HookRequest extends HookContext {
  readonly event: HookEvent;
  /** A field of the event, if it is text that is not empty. */
  text(field: string): string | undefined;
  /** A field that the event cannot be judged without. It throws. */
  required(field: string): string;
  check(call: Omit<ToolCall, "host" | "env" | "id">): Promise<GateResult>;
}

/** The JSON to print. Undefined is silence, which leaves the call to the host's own permissions. */
export type Reply = object | undefined;

export interface Adapter {
  /** The field that names the event. */
  readonly eventField: string;
  /** An event that is not listed is met with silence. */
  readonly events: Readonly<Record<string, (request: HookRequest) => Promise<Reply>>>;
  /** Blocks a tool call. */
  deny(message: string): object;
}
