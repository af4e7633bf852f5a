import { redact } from "../../../audit/index.ts";
import type { Scene, Workspace } from "../session/index.ts";
import {
  freshEvidence,
  isOpen,
  isUnseen,
  type Ledger,
  type Limits,
  type PauseReason,
  phaseOf,
  planToApprove,
  type Run,
  type RunKind,
  runOf,
  type TestChanges,
} from "./machine/index.ts";
import { missingIn, stateLine } from "./messages.ts";
import { testsNow } from "./sight.ts";
import { ownerOf, readLedger, record } from "./store.ts";

export interface RunStatus {
  readonly id: string;
  readonly kind: RunKind;
  /** `idle`: it waits for a session. */
  readonly status: "idle" | Run["status"];
  /** One sentence for a person. After an approval, the lines of the plan follow it. */
  readonly summary: string;
  readonly pauseReason?: PauseReason;
  /** `HOST:SESSION`. */
  readonly session?: string;
  readonly goal: string;
  readonly phase?: string;
  /** What the agent has to do next. */
  readonly missing: readonly string[];
  readonly planToApprove?: string;
  readonly checks: readonly string[];
  /** The passes that held at the last look. */
  readonly evidence: readonly { readonly command: string; readonly at: number }[];
  /** The todos and checkboxes that are marked blocked or deferred. */
  readonly setAside: readonly string[];
  /** As of the last look at the workspace. */
  readonly tests: TestChanges;
  readonly notes: Run["notes"];
  readonly rounds: number;
  readonly tokens: number;
  readonly retries: number;
  readonly nextRetryAt?: number;
  readonly startedAt: number;
  readonly runtimeMs: number;
  readonly limits: Limits;
  readonly workflow?: Run["workflow"];
}

export function project(run: Run, ledger: Ledger): RunStatus {
  const { id, kind, notes, rounds, tokens, retries, startedAt, limits, workflow } = run;
  const evidence = run.status === "done" ? run.evidence : freshEvidence(run, ledger);
  return {
    ...{ id, kind },
    status: run.status === "running" && !run.owner ? "idle" : run.status,
    summary: stateLine(run),
    pauseReason: isOpen(run) ? run.pause : undefined,
    session: run.owner,
    goal: run.goals.join("; "),
    phase: phaseOf(run)?.name,
    missing: isOpen(run) ? missingIn(run, ledger) : [],
    planToApprove: planToApprove(run),
    checks: run.checks.map(({ command }) => redact(command)),
    evidence: evidence.map(({ command, at }) => ({ command: redact(command), at })),
    setAside: run.setAside ?? [],
    tests: run.tests ?? { changed: [], deleted: [] },
    ...{ notes, rounds, tokens, retries, startedAt, limits, workflow },
    nextRetryAt: run.status === "running" ? run.retryAt : undefined,
    runtimeMs: (run.status === "running" ? Date.now() : run.activeAt) - startedAt,
  };
}

/** A session's open run, or else the last that it had. */
export const lastRunOf = (ledger: Ledger, owner: string | undefined): Run | undefined =>
  runOf(ledger, owner) ?? ledger.runs.findLast((run) => run.owner === owner);

/** Notes which plan is shown, so that no other is approved in its place. */
export function shown(where: Workspace, run: Run, ledger: Ledger, certain: boolean): RunStatus {
  const plan = planToApprove(run);
  if (plan && (!run.shown?.includes(plan) || (certain && isUnseen(run, plan))))
    record({ ...where, id: undefined }, { type: "show", run: { id: run.id, owner: run.owner }, plan, certain });
  return project(run, ledger);
}

const withTestsNow = (where: Workspace, run: Run): Run => ({ ...run, tests: testsNow(where, run) });

/** The open runs of a workspace and the last few that have ended, newest first. */
export function statusesIn(where: Workspace, { looksAtTests = false } = {}): RunStatus[] {
  const ledger = readLedger(where);
  // During a call, it may be the agent that runs `run status`.
  const isPerson = ledger.calls.length === 0 && !ledger.hasJobs;
  return ledger.runs
    .map((run) => shown(where, looksAtTests ? withTestsNow(where, run) : run, ledger, isPerson))
    .reverse();
}

/** The session's open or last run. A sub-agent sees its parent's. `isPerson`: no model can have asked for it. */
export function statusOf(scene: Scene, isPerson = false): RunStatus | undefined {
  const ledger = readLedger(scene);
  const run = lastRunOf(ledger, ownerOf({ ...scene, session: scene.parent ?? scene.session }));
  return run && shown(scene, isPerson ? withTestsNow(scene, run) : run, ledger, isPerson);
}

/** The notes that Learn phases have stored for this workspace, oldest first. */
export const memoryIn = (where: Workspace): Ledger["memory"] => readLedger(where).memory;

export function statusLines(run: RunStatus): string[] {
  const field = (name: string, ...values: readonly string[]) => values.map((value) => `  ${name.padEnd(9)}${value}`);
  return [
    ...run.summary.split("\n"),
    ...field("goal", run.goal),
    ...field("session", ...(run.session ? [run.session] : [])),
    ...field("check", ...run.checks),
    ...field("passed", ...run.evidence.map(({ command }) => command)),
    ...field("skipped", ...run.setAside),
    ...field("deleted", ...run.tests.deleted),
    ...field("changed", ...run.tests.changed),
    ...field("rounds", `${run.rounds}`),
    ...field("next", ...run.missing),
    ...field("plan", ...(run.planToApprove?.split("\n") ?? [])),
  ];
}
