import type { Ledger, PauseReason, Run, TurnEnd, TurnFailure } from "./model.ts";
import { phaseOf, planToApprove, unmet } from "./phases.ts";

const FIRST_BACKOFF_MS = 10_000;
const CROWDED = /\b(?:429|529)\b|rate.?limit|too many requests|overloaded/i;
const PASSING =
  /\b(?:408|5\d\d)\b|time.?out|timed out|stalled|network|connection|socket|fetch failed|unavailable|E(?:CONN\w+|PIPE|AI_AGAIN)/i;
/** Some providers report an empty account as a rate limit. */
const FINAL = /\b40[123]\b|unauthori[sz]ed|forbidden|api.?key|billing|insufficient.quota/i;

const letGo = (run: Run): Run => ({ ...run, turn: { kind: "let-go" } });

export const paused = (run: Run, pause: PauseReason): Run => letGo({ ...run, status: "paused", pause });

const isHeld = (run: Run, at: number): boolean =>
  run.status !== "running" || at < (run.coolsUntil ?? 0) || planToApprove(run) !== undefined;

function spentBudget({ limits, tokens, since }: Run, at: number): PauseReason | undefined {
  if (tokens - since.tokens >= (limits.maxTokens ?? Infinity)) return "token-budget";
  return at - since.at >= (limits.maxDurationMs ?? Infinity) ? "time-budget" : undefined;
}

function deadEnd(run: Run, ledger: Ledger, { blind }: TurnEnd): PauseReason | undefined {
  const { limits, failing, rounds, since, idleRounds, checks } = run;
  const phase = phaseOf(run);
  if (blind && checks.length === 0 && phase && unmet(run, ledger, phase).includes("evidence")) return "no-check";
  if ((failing?.count ?? 0) >= limits.repeatedErrors) return "repeated-error";
  if (rounds - since.rounds >= limits.maxRounds) return "round-cap";
  return idleRounds >= limits.stallRounds ? "no-progress" : undefined;
}

/** Decides whether a run that is not complete goes on. */
export function afterTurn(before: Run, ledger: Ledger, event: TurnEnd, at: number): Run {
  if (isHeld(before, at)) return letGo(before);
  const idleRounds = before.progressed ? 0 : before.idleRounds + 1;
  const run = { ...before, idleRounds, progressed: false, retries: 0, retryAt: undefined };
  const budget = spentBudget(run, at);
  const reason = deadEnd(run, ledger, event) ?? (run.turn?.kind === "wrap-up" ? budget : undefined);
  if (reason) return paused(run, reason);
  return { ...run, rounds: run.rounds + 1, turn: { kind: budget ? "wrap-up" : "continue" } };
}

export function afterFailure(run: Run, { error, random }: TurnFailure, at: number): Run {
  if (isHeld(run, at)) return letGo(run);
  const text = `${error.status ?? ""} ${error.message}`;
  if (FINAL.test(text) || !(CROWDED.test(text) || PASSING.test(text))) return paused(run, "turn-failed");
  const { maxRetries, maxBackoffMs, jitter } = run.limits;
  const reason = run.retries >= maxRetries ? "retries-exhausted" : spentBudget(run, at);
  if (reason) return paused(run, reason);
  const backoff = FIRST_BACKOFF_MS * 2 ** run.retries * (CROWDED.test(text) ? 4 : 1) * (1 + jitter * (2 * random - 1));
  const afterMs = Math.round(Math.max(Math.min(backoff, maxBackoffMs), error.retryAfterMs ?? 0));
  return { ...run, retries: run.retries + 1, retryAt: at + afterMs, turn: { kind: "retry", afterMs } };
}

const TOOL_STALL_MS = 30 * 60_000;

export function isStalled(run: Run, { calls }: Ledger, now: number): boolean {
  const inTool = calls.some(({ session }) => session === run.owner);
  const patience = Math.max(run.limits.stallMs, inTool ? TOOL_STALL_MS : 0);
  return !isHeld(run, now) && now - Math.max(run.activeAt, run.retryAt ?? 0) >= patience;
}
