import type { Config } from "../../../config/index.ts";
import type { Decision } from "../../../policy/index.ts";
import type { ReadCall, Speaker, StartSource, ToolCall } from "../../gate/index.ts";

/** Whose event it is. `id` names the event: a repeat has the same one. */
export interface SessionRef extends Speaker, Pick<ToolCall, "shell" | "subagent" | "role" | "planMode" | "id"> {
  /** It comes from a sub-agent, trusted or not. Default: it is a `subagent` or has an `agent`. */
  readonly child?: boolean;
  /** The sub-agent's own id, on hosts where it shares its parent's session. */
  readonly agent?: string;
  /** The host takes context only with a tool call, so what a start or a prompt brings has to wait for one. */
  readonly hearsLate?: boolean;
  /** Whether the host itself shows the model the `AGENTS.md` files below this workspace's root. */
  readonly readsInstructions?: (workspace: string) => boolean;
  /** The host takes no context before a call, so the model is told of a save with the next event of this type. */
  readonly hearsOfSavesAt?: "after-tool" | "prompt";
}

export interface SessionCall extends ToolCall, SessionRef {}

export interface ToolOutcome {
  /** The exit status of a command that has ended, only as the host reports it. Never taken from its output. */
  readonly exitCode?: number;
  /** The host says that the call failed, timed out or was interrupted. */
  readonly failed?: boolean;
  /** The command, or the sub-agent, is still running. */
  readonly background?: boolean;
  /** The id of the sub-agent that it has left running, if the host gives one. */
  readonly started?: string;
  /** The result, in the host's own form. */
  readonly output?: unknown;
}

export type SessionEvent =
  | { readonly type: "start"; readonly source?: StartSource }
  /** Only what a person typed: it can approve a plan. */
  | { readonly type: "prompt"; readonly text: string }
  | { readonly type: "after-tool"; readonly call: SessionCall; readonly outcome: ToolOutcome }
  /** The person has interrupted the turn. */
  | { readonly type: "abort" }
  | { readonly type: "compaction" }
  /** Tokens since the last such event. */
  | { readonly type: "usage"; readonly tokens: number }
  /** Sent for the parent. `delivered`: the host hands it the result itself. `result`: the last reply, in any form. */
  | { readonly type: "child-finished"; readonly child?: string; readonly delivered?: true; readonly result?: unknown }
  /** Sent for the new session. */
  | { readonly type: "fork"; readonly from: string };

export interface Note {
  /** For the model, on hosts that accept it. */
  readonly context?: string;
  /** For the person. */
  readonly notice?: string;
  /** The prompt was a command to us, and there is nothing in it for the model. */
  readonly handled?: boolean;
}

/** The agent wants to end its turn. */
export interface Stop {
  /** The turn failed. Only hosts that can start a turn later send this. */
  readonly error?: { readonly message: string; readonly status?: number; readonly retryAfterMs?: number };
  /** The host reports no exit status, so the configured checks are run here. */
  readonly runsChecks?: boolean;
  /** The sub-agents that are still at work. The host starts another turn when one ends. */
  readonly awaits?: readonly string[];
  /** The tool that waits for them, on a host that may exit instead of starting that turn. */
  readonly waitTool?: string;
}

export type StopAnswer =
  /** `afterMs` is the back-off after a failed turn. */
  | { readonly kind: "continue"; readonly message: string; readonly afterMs?: number }
  | { readonly kind: "let-go"; readonly notice?: string };

/** A session, with what follows from where it is. */
export interface Scene extends SessionRef {
  readonly session: string;
  readonly child: boolean;
  readonly workspace: string;
  readonly config: Config;
}

/** A call that the policy allows or asks about. */
export interface JudgedCall {
  readonly call: SessionCall;
  readonly use: ReadCall;
  /** Where the tool works. */
  readonly cwd: string;
  readonly decision: Decision;
  /** The role that the person holds the conversation to. */
  readonly heldTo?: string;
}

/** A part of the product that follows sessions. */
export interface Listener {
  /** Returns a refusal, or nothing. What it throws is a refusal too. */
  beforeTool?(scene: Scene, judged: JudgedCall): Decision | undefined;
  on?(scene: Scene, event: SessionEvent): Note | undefined | Promise<Note | undefined>;
  stop?(scene: Scene, stop: Stop): Promise<StopAnswer | undefined>;
}
