import { afterFail, afterPass } from "./debts.ts";
import type { Actor, CallEnd, CallFacts, Ledger, OpenCall, Run } from "./model.ts";
import { lacksApproval } from "./phases.ts";

const MAX_OPEN_CALLS = 64;
const RECENT_CALLS = 32;
const MAX_KEPT = 32;

export const IN_BACKGROUND = "it ran in the background";

const NO_STATUS = "its exit status is not known. If its output is long, send that to a .log file";

const count = (flag: boolean | undefined): number => (flag ? 1 : 0);

export const findCall = ({ calls }: Ledger, { session, child }: Actor, key: string): OpenCall | undefined =>
  calls.find((call) => call.session === session && call.key === key && !call.child === !child);

export function callStarted(ledger: Ledger, by: Actor, key: string, facts: CallFacts): Ledger {
  const revision = ledger.revision + count(facts.edits);
  const activity = ledger.activity + count(facts.runs);
  const call = { ...facts, key, session: by.session, child: by.child, revision, activity };
  // Of two calls that cannot be told apart, the earlier start is the safe one to assume.
  const calls = findCall(ledger, by, key) ? ledger.calls : [...ledger.calls, call].slice(-MAX_OPEN_CALLS);
  return { ...ledger, revision, activity, calls, hasJobs: ledger.hasJobs || facts.lingers === true };
}

export function callEnded(ledger: Ledger, call: OpenCall, { background }: CallEnd): Ledger {
  return {
    ...ledger,
    // A check's own edits come before it, or it has a flaw.
    revision: ledger.revision + count(call.edits && (!call.check || call.check.flaw !== undefined)),
    activity: ledger.activity + count(call.runs),
    hasJobs: ledger.hasJobs || background === true,
    calls: ledger.calls.filter((other) => other !== call),
  };
}

/** `ledger` is from before the call's end. */
function whyNoProof(call: OpenCall, ledger: Ledger, { exitCode, failed, background, sight }: CallEnd) {
  const { check } = call;
  if (!check || check.flaw) return check?.flaw;
  if (background) return IN_BACKGROUND;
  if (exitCode !== 0 || failed) return exitCode ? `it exited with ${exitCode}` : failed ? "it failed" : NO_STATUS;
  // A new file may be the check's own report, unless other code was running and could have made it.
  const hadCompany =
    ledger.hasJobs ||
    check.trailing ||
    ledger.activity !== call.activity ||
    ledger.calls.some((other) => other !== call && other.runs);
  const isSame = check.tree.tracked === sight?.tree.tracked && (!hadCompany || check.tree.all === sight.tree.all);
  return isSame && ledger.revision === call.revision
    ? undefined
    : "files changed while it ran, so run it again by itself";
}

export function withResult(run: Run, call: OpenCall, ledger: Ledger, end: CallEnd, at: number): Run {
  if (!call.check) return run;
  const { commands, flaw, isHidden, steps = [], altered, runsTests } = call.check;
  const { owed = [] } = run;
  const isNamed = run.checks.some(({ required }) => required);
  const reason = whyNoProof(call, ledger, end);
  const others = run.evidence.filter(({ command }) => !commands.includes(command));
  if (reason || !end.sight) {
    const debt = { signature: call.signature, command: commands.join(" && "), steps };
    const hasFailed = !flaw && (end.failed || Boolean(end.exitCode));
    // Without named checks, a lint that passed must not outweigh the tests that then failed.
    const evidence = !hasFailed ? run.evidence : isNamed ? others : [];
    return {
      ...run,
      evidence,
      owed: (hasFailed || isHidden) && !isNamed ? afterFail(owed, debt, end.exitCode) : owed,
      altered: altered ?? run.altered,
      lostStatus: reason === NO_STATUS,
      rejected: `\`${commands.join(" && ")}\` does not count: ${reason}.`,
    };
  }
  const passed = { at, revision: ledger.revision, tree: end.sight.tree.all, runsTests };
  const evidence = [...others.slice(-MAX_KEPT), ...commands.map((command) => ({ command, ...passed }))];
  return {
    ...run,
    evidence,
    owed: afterPass(owed, call.signature, steps),
    altered: undefined,
    rejected: undefined,
    lostStatus: undefined,
  };
}

/** What a call by the run's agent, or by a sub-agent of it, adds to the work. */
export function withWork(run: Run, call: OpenCall, { exitCode, failed }: CallEnd): Run {
  const { signature, reads = false, edits = false, plans = [] } = call;
  const isNew = !run.recentCalls.includes(signature);
  const seen = {
    ...run,
    progressed: run.progressed || isNew,
    recentCalls: isNew ? [...run.recentCalls, signature].slice(-RECENT_CALLS) : run.recentCalls,
  };
  if (failed || exitCode) {
    const earlier = run.failing?.signature === signature ? run.failing.count : 0;
    return { ...seen, failing: { signature, count: earlier + 1 } };
  }
  return {
    ...seen,
    failing: undefined,
    hasRead: run.hasRead || reads,
    hasChanged: run.hasChanged || (edits && !call.onlyTouches && !lacksApproval(run)),
    inPhase: { read: run.inPhase.read || reads, call: run.inPhase.call || plans.length === 0 },
    plans: [...new Set([...run.plans, ...plans])].slice(0, MAX_KEPT),
  };
}
