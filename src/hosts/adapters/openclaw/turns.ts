import type { SessionCall, SessionRef } from "../../workflows/index.ts";
import type { AgentEndEvent } from "./api.ts";

/** What is to happen next in a session. */
export type Step =
  /** Ask whether the agent may rest. `ended` is missing after a restart. */
  | { readonly kind: "settle"; readonly ended?: AgentEndEvent }
  /** Without `forRun`, a gate sends the agent back. */
  | { readonly kind: "send"; readonly message: string; readonly forRun: boolean };

/** A session that is in a turn, or between two turns of ours. A new turn replaces it, and so calls off what was due. */
export interface Turn {
  readonly ref: SessionRef & { readonly session: string };
  /** The host's id, which its own retries share. */
  readonly runId?: string;
  /** Commands that the host has moved to the background, by its name for the process. */
  readonly jobs: Map<string, SessionCall>;
  /** The agent waits for its sub-agents, and the host will wake it. */
  hasYielded?: boolean;
  /** A run or a gate has taken note of one of its calls. */
  isFollowed?: boolean;
  hasEnded?: boolean;
  due?: { readonly at: number; readonly step: Step };
}

const TURNS = Symbol.for("omx-policy.openclaw.turns");

/** By session key. One copy of the plugin gets the hooks and another the timer, so this is the process's. */
export function turns(): Map<string, Turn> {
  const shared: typeof globalThis & { [TURNS]?: Map<string, Turn> } = globalThis;
  shared[TURNS] ??= new Map();
  return shared[TURNS];
}

export function openTurn(ref: Turn["ref"], runId?: string): Turn {
  const turn = { ref, runId, jobs: new Map() };
  turns().set(ref.session, turn);
  return turn;
}

export const isCurrent = (turn: Turn): boolean => turns().get(turn.ref.session) === turn;

export function closeTurn(turn: Turn): void {
  if (isCurrent(turn)) turns().delete(turn.ref.session);
}

export function schedule(turn: Turn, step: Step, afterMs = 0): void {
  turn.due = { at: Date.now() + afterMs, step };
}

/** It starts the id of each turn that we send, which tells those from a person's. */
export const OUR_TURN = "omx-policy-";

/** Sets an idle agent to work on its run. A busy one is asked when its turn ends. */
export function wake(ref: Turn["ref"]): void {
  const present = turns().get(ref.session);
  if (present?.runId && !present.hasEnded) return;
  schedule(openTurn(ref), { kind: "send", message: "Work on the open omx-policy run.", forRun: true });
}
