import { waived } from "./debts.ts";
import type { Ledger, PersonEvent, Run, RunName, RunSpec, Tree } from "./model.ts";
import { isOpen, isUnseen, lacksApproval, planToApprove } from "./phases.ts";
import { paused } from "./turns.ts";

/** With no owner, the run that waits for a session. */
export const runOf = ({ runs }: Ledger, owner: string | undefined): Run | undefined =>
  runs.find((run) => isOpen(run) && run.owner === owner);

export const changing = (ledger: Ledger, isMeant: (run: Run) => boolean, change: (run: Run) => Run): Ledger => ({
  ...ledger,
  runs: ledger.runs.map((run) => (isOpen(run) && isMeant(run) ? change(run) : run)),
});

/** A fork gets its own id at its first change. */
export function ownId(ledger: Ledger, owner: string | undefined): Ledger {
  const fork = runOf(ledger, owner);
  if (!fork?.inherited) return ledger;
  const forks = ledger.forks + 1;
  const id = `${fork.id.split(".")[0]}.${forks}`;
  return changing(
    { ...ledger, forks },
    (run) => run === fork,
    (run) => ({ ...run, id, inherited: undefined }),
  );
}

/** Evidence holds only in the session that saw it. */
export function ownedBy(run: Run, owner: string | undefined, at: number): Run {
  const moved = { ...run, owner, activeAt: at, since: { rounds: run.rounds, tokens: run.tokens, at } };
  if (owner === undefined || owner === run.lastOwner) return moved;
  const planners = lacksApproval(run) ? [...new Set([...(run.planners ?? []), owner])] : undefined;
  return { ...moved, lastOwner: owner, planners, evidence: [], todos: [] };
}

/** What has changed before the run's own work begins does not count as that. */
export const baseAt = (run: Run, { all, work }: Tree) => (run.hasChanged ? {} : { baseTree: all, baseWork: work });

const newRun = (spec: RunSpec, at: number): Run => ({
  ...spec,
  ...{ status: "running", phase: 0, startedAt: at, activeAt: at, since: { rounds: 0, tokens: 0, at } },
  ...{ hasRead: false, hasChanged: false, inPhase: {}, todos: [], boxes: [], notes: {}, sections: {}, evidence: [] },
  ...{ rounds: 0, tokens: 0, idleRounds: 0, progressed: false, recentCalls: [], retries: 0 },
});

const AFRESH = {
  status: "running",
  idleRounds: 0,
  retries: 0,
  ...{ pause: undefined, failing: undefined, retryAt: undefined, coolsUntil: undefined, turn: undefined },
} as const;

function ordered(run: Run, event: Exclude<PersonEvent, { type: "start" }>, at: number): Run {
  switch (event.type) {
    case "approve":
      if (planToApprove(run) !== event.plan || isUnseen(run, event.plan)) return run;
      return {
        ...ownedBy(run, run.owner, at),
        ...AFRESH,
        approvedAt: at,
        ...baseAt(run, event.tree),
        shown: undefined,
      };
    case "show":
      return {
        ...run,
        shown: event.certain ? [event.plan] : [...new Set([...(run.shown ?? []), event.plan])].slice(-2),
      };
    case "cancel":
      return { ...run, status: "cancelled", activeAt: at, tests: event.tests ?? run.tests };
    case "pause":
      return paused(run, "stopped");
    case "resume":
      return { ...ownedBy(waived(run), event.owner, at), ...AFRESH };
    case "goals":
      return { ...run, goals: event.goals };
  }
}

const isNamed = (run: Run, { id, owner }: RunName): boolean => run.id === id && run.owner === owner;

export function byPerson(ledger: Ledger, event: PersonEvent, at: number): Ledger {
  if (event.type === "start") {
    if (runOf(ledger, event.owner)) return ledger;
    const started = newRun(event.spec, at);
    const run = ownedBy({ ...started, ...baseAt(started, event.tree) }, event.owner, at);
    return { ...ledger, tree: event.tree.all, runs: [...ledger.runs, run] };
  }
  const { owner } = event.run;
  const named = runOf(ledger, owner);
  const isTaken = event.type === "resume" && event.owner !== owner && runOf(ledger, event.owner);
  if (!named || !isNamed(named, event.run) || isTaken) return ledger;
  const seen = event.type === "approve" ? { ...ledger, tree: event.tree.all } : ledger;
  return changing(
    event.type === "show" ? seen : ownId(seen, owner),
    (run) => run.owner === owner,
    (run) => ordered(run, event, at),
  );
}
