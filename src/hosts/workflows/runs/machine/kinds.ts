import type { Limits, RunKind } from "./model.ts";

export type Need = "read" | "change" | "goals" | "todos" | "boxes" | "evidence" | "note" | "approval";

export interface Phase {
  readonly name: string;
  readonly needs: readonly Need[];
  /** What its note should say. */
  readonly note?: string;
  /** Its note is taken only once this has succeeded during the phase. */
  readonly noteAfter?: "read" | "call";
  /** Its note is kept for later runs. */
  readonly remembers?: true;
}

export interface Kind {
  readonly phases: readonly Phase[];
  /** It completes only when the agent wants to stop, since more work may follow a pass. */
  readonly endsAtStop: boolean;
  readonly limits: Limits;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const LIMITS: Limits = {
  maxRounds: 50,
  stallRounds: 3,
  stallMs: 5 * MINUTE,
  repeatedErrors: 3,
  maxRetries: 3,
  maxBackoffMs: 5 * MINUTE,
  jitter: 0.2,
  cooldownMs: MINUTE / 2,
};

export const KINDS: Readonly<Record<RunKind, Kind>> = {
  loop: {
    phases: [
      { name: "explore", needs: ["read"] },
      { name: "implement", needs: ["change", "goals", "todos", "boxes"] },
      { name: "verify", needs: ["evidence"] },
    ],
    endsAtStop: true,
    limits: { ...LIMITS, expiresMs: 7 * DAY },
  },
  autopilot: {
    phases: [
      { name: "work", needs: ["change", "goals", "todos", "boxes"] },
      { name: "verify", needs: ["evidence"] },
    ],
    endsAtStop: true,
    limits: { ...LIMITS, expiresMs: DAY },
  },
  lifecycle: {
    phases: [
      { name: "define", needs: ["note"], note: "the problem, and how to tell that it is solved" },
      { name: "plan", needs: ["note", "approval"], note: "the steps that you will take" },
      { name: "build", needs: ["change"] },
      { name: "verify", needs: ["evidence"] },
      { name: "review", needs: ["note"], note: "what you found on reading the change", noteAfter: "read" },
      { name: "ship", needs: ["goals", "boxes", "note"], note: "what is delivered, and where", noteAfter: "call" },
      { name: "learn", needs: ["note"], note: "what a later run should know", remembers: true },
    ],
    endsAtStop: false,
    // It never expires, which would unlock a plan that nobody approved.
    limits: LIMITS,
  },
};
