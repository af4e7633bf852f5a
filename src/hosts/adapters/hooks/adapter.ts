import type { SessionCall, SessionRef, SessionResult } from "../../workflows/index.ts";

export type HookEvent = Readonly<Record<string, unknown>>;

/** The hook's process, as the host started it. */
export interface HookContext {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
  /** The id for the log entry. Attempts that share one are logged once. */
  readonly id?: string;
  /** What the hook's line says of where it is installed, such as `project`. The user's own says nothing. */
  readonly scope?: string;
  /** The process is ended from elsewhere if it hangs, which spares each call a thread of its own for that. */
  readonly isWatched?: boolean;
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
  check(call: Own<SessionCall>): Promise<SessionResult>;
}

/** The JSON to print. Undefined is silence, which leaves the call to the host's own permissions. */
export type Reply = object | undefined;

export type Handler = (request: HookRequest) => Promise<Reply>;

/**
 * `guard` comes before a tool call, and what goes wrong in it is a refusal. The others never block by failing: `after`
 * comes after a tool call, `stop` at the end of a turn, and `turn` is any other event.
 */
export type HookRole = "guard" | "after" | "turn" | "stop";

export interface Adapter {
  /** The field that names the event. */
  readonly eventField: string;
  /** By their names in the host's settings, where `install` puts a hook for each. Any other is met with silence, unless it carries a call. */
  readonly events: Readonly<Record<HookRole, Readonly<Record<string, Handler>>>>;
  /** The name that an event carries, if it is not the one in the settings. */
  sentAs?(name: string): string;
  /** Leaves a call to another hook, for a host that takes silence for a failure. */
  readonly pass?: object;
  /** Blocks a call that could not be judged. Default: exit status 2, which every host understands. */
  deny?(message: string): object;
  /** For a host that also runs other hosts' hooks. If it sent this event to that of `named`, gives it in its own form. */
  claim?(event: HookEvent, named: string): HookEvent | undefined;
}
