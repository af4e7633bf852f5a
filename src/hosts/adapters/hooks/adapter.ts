import type { GateResult } from "../../gate/index.ts";
import type { SessionCall, SessionRef } from "../../workflows/index.ts";

export type HookEvent = Readonly<Record<string, unknown>>;

/** The hook's process, as the host started it. */
export interface HookContext {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
  /** The id for the log entry. Attempts that share one are logged once. */
  readonly id?: string;
}

export interface HookAnswer {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

type Origin = Pick<SessionRef, "host" | "env" | "id">;

/** The part that an adapter reads from the event. */
export type Own<Whole> = Omit<Whole, keyof Origin>;

export interface HookRequest extends HookContext {
  readonly origin: Origin;
  readonly event: HookEvent;
  /** A field of the event, if it is text that is not empty. */
  text(field: string): string | undefined;
  /** A field that the event cannot be judged without. It throws. */
  required(field: string): string;
  check(call: Own<SessionCall>): Promise<GateResult>;
}

/** The JSON to print. Undefined is silence, which leaves the call to the host's own permissions. */
export type Reply = object | undefined;

export type Handler = (request: HookRequest) => Promise<Reply>;

export interface Adapter {
  /** The field that names the event. */
  readonly eventField: string;
  /** The events that guard a tool call. What goes wrong in one is a refusal. */
  readonly events: Readonly<Record<string, Handler>>;
  /** The events that runs and opt-in gates follow. An event in neither list is met with silence. */
  readonly follows: Readonly<Record<string, Handler>>;
  /** Blocks a tool call. */
  deny(message: string): object;
}
