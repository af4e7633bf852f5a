import type { LogFormat, Stamped } from "../../session/index.ts";
import { byAgent } from "./agent.ts";
import type { Ledger, Run, RunEvent } from "./model.ts";
import { byPerson, changing } from "./person.ts";
import { isOpen, placed } from "./phases.ts";

export { lockOn, mergedTodos } from "./agent.ts";
export { findCall, IN_BACKGROUND } from "./calls.ts";
export { disputesOf } from "./debts.ts";
export { KINDS, type Need, type Phase } from "./kinds.ts";
export * from "./model.ts";
export { runOf } from "./person.ts";
export * from "./phases.ts";
export { isStalled } from "./turns.ts";

const MAX_FINISHED = 10;

export const hasExpired = (run: Run, now: number): boolean =>
  isOpen(run) && now - run.activeAt > (run.limits.expiresMs ?? Infinity);

function tidied(ledger: Ledger): Ledger {
  const dropped = ledger.runs.filter((run) => !isOpen(run)).slice(0, -MAX_FINISHED);
  const runs = ledger.runs.filter((run) => !dropped.includes(run));
  // Nothing is recorded between runs, so no call or job would be seen to end.
  return runs.some(isOpen) ? { ...ledger, runs } : { ...ledger, runs, calls: [], hasJobs: false };
}

function apply(before: Ledger, event: Stamped<RunEvent>): Ledger {
  const { at } = event;
  const live = changing(
    before,
    (run) => hasExpired(run, at),
    (run) => ({ ...run, status: "cancelled" }),
  );
  const ledger = event.type === "sweep" ? live : "by" in event ? byAgent(live, event, at) : byPerson(live, event, at);
  return tidied(
    changing(
      ledger,
      () => true,
      (run) => placed(run, ledger),
    ),
  );
}

/** The state machine. It reads neither the clock nor the disk. */
export const RUN_LOG: LogFormat<RunEvent, Ledger> = {
  version: 1,
  initial: { runs: [], revision: 0, activity: 0, hasJobs: false, calls: [], forks: 0, memory: [] },
  apply,
};
