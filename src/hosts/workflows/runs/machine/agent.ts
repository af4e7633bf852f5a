import { callEnded, callStarted, findCall, withResult, withWork } from "./calls.ts";
import { KINDS } from "./kinds.ts";
import type { Actor, AgentEvent, CallEnd, Item, Ledger, Run, Sight, Tree } from "./model.ts";
import { baseAt, changing, ownedBy, ownId, runOf } from "./person.ts";
import {
  hasEvidence,
  isOpen,
  lacksApproval,
  phaseOf,
  phasesOf,
  placed,
  unmet,
  withNotes,
  withSetAside,
} from "./phases.ts";
import { afterFailure, afterTurn } from "./turns.ts";

const MAX_MEMORY = 20;
const MAX_TODOS = 200;
const MAX_TOLD = 64;

/** A sub-agent whose parent is not known may belong to any run. */
export function worksFor(run: Run, { session, child, parent }: Actor): boolean {
  // A run that waits for its next session still binds its last one.
  const owner = run.owner ?? run.lastOwner;
  return owner !== undefined && (owner === session || (child === true && (parent === undefined || parent === owner)));
}

/** The run whose unapproved plan binds a caller. Only a run of its own frees a session, unless it helped to plan. */
export function lockOn({ runs }: Ledger, by: Actor): Run | undefined {
  const open = runs.filter(isOpen);
  const unapproved = open.filter(lacksApproval);
  const isPlanner = (run: Run) => [run.owner, ...(run.planners ?? [])].some((owner) => worksFor({ ...run, owner }, by));
  return unapproved.find(isPlanner) ?? (open.some((run) => worksFor(run, by)) ? undefined : unapproved[0]);
}

const changingOwn = (ledger: Ledger, by: Actor, change: (run: Run) => Run): Ledger =>
  by.child ? ledger : changing(ledger, (run) => run.owner === by.session, change);

/** Contents that differ from the last look were changed by code, a job or the person. */
function withTree(ledger: Ledger, by: Actor, { all, work }: Tree): Ledger {
  const isNew = all !== ledger.tree;
  const change = (run: Run) => {
    const isAsAtStart = work !== undefined && work === run.baseWork;
    // An edit that no tree shows, as of a mode or an ignored file, is still work. A new empty file is not.
    const hasChanged = isAsAtStart
      ? run.hasChanged && all === run.baseTree
      : run.hasChanged || (isNew && !lacksApproval(run));
    return { ...run, progressed: run.progressed || isNew, hasChanged, isAsAtStart };
  };
  return changing({ ...ledger, tree: all }, (run) => worksFor(run, by), change);
}

/** A goal may be met already. The agent is sent back once to say so, and its next stop is taken as that. */
function withoutChange(run: Run, ledger: Ledger, unchanged: Run["unchanged"]): Run {
  const phase = phaseOf(run);
  const lacksChange = phase !== undefined && unmet(run, ledger, phase).includes("change");
  if (run.unchanged === "confirmed" || !lacksChange || run.baseWork === undefined) return run;
  return { ...run, unchanged: run.status === "running" && hasEvidence(run, ledger) ? unchanged : undefined };
}

/** Removing an item does not close it. Once all have been closed, the file may go. */
function checklistAfter({ checklist }: Run, { checklist: seen }: Sight): Run["checklist"] {
  if (!checklist || !seen) return checklist;
  const lost = Math.max(checklist.items - seen.items, 0);
  return { ...checklist, lost, items: lost > 0 ? checklist.items : seen.open > 0 ? checklist.items || seen.items : 0 };
}

/** An approval is for one text. The run goes back to its Plan phase, where it takes the new one. */
function unapproved(run: Run): Run {
  const [{ plan: _note, ...notes }, { plan: _section, ...sections }] = [run.notes, run.sections];
  return { ...run, notes, sections, approvedAt: undefined };
}

function withSight(given: Run, ledger: Ledger, sight: Sight, notes = {}): Run {
  const { boxes, sections = {}, revisedPlan } = sight;
  const before = revisedPlan === undefined ? given : unapproved(given);
  const run = withNotes(
    placed(withSetAside({ ...before, boxes, tests: sight.tests, checklist: checklistAfter(before, sight) }), ledger),
    ledger,
    {
      ...sections,
      ...(revisedPlan && { plan: revisedPlan }),
      ...notes,
    },
  );
  // The section of this phase stays new until it has been taken.
  const awaited = phaseOf(run)?.name;
  const dealtWith = Object.entries(sections).filter(([name]) => name !== awaited || name in run.notes);
  return { ...run, sections: { ...run.sections, ...Object.fromEntries(dealtWith) } };
}

/** The only place where a run completes, so it never does so without a look at the workspace. */
function looked(before: Ledger, by: Actor, sight: Sight, at: number, when: { stops?: true; notes?: object }): Ledger {
  const seen = { ...before, tree: sight.tree.all };
  const ledger = changingOwn(seen, by, (run) => withSight(run, seen, sight, when.notes));
  const run = by.child ? undefined : runOf(ledger, by.session);
  if (!run || phaseOf(run) || (KINDS[run.kind].endsAtStop && !when.stops)) return ledger;
  const learnt = phasesOf(run).flatMap(({ name, remembers }) =>
    remembers ? { run: run.id, at, text: run.notes[name] ?? "" } : [],
  );
  const memory = [...ledger.memory, ...learnt].slice(-MAX_MEMORY);
  return changingOwn({ ...ledger, memory }, by, (own) => ({ ...own, status: "done", pause: undefined }));
}

function ended(before: Ledger, by: Actor, end: CallEnd, at: number): Ledger {
  const call = findCall(before, by, end.key);
  if (!call) return before;
  const worked = changing(
    callEnded(before, call, end),
    (run) => worksFor(run, by),
    (run) => withWork(run, call, end),
  );
  const ledger = changingOwn(worked, by, (run) => withResult(run, call, before, end, at));
  if (!end.sight) return ledger;
  // What a check leaves behind is not work.
  const [found, left] = [call.check?.tree.work, end.sight.tree];
  const isOnlyCheck = found !== undefined && before.revision === call.revision && !call.edits && !call.check?.trailing;
  const isBeforeWork = (run: Run) => isOnlyCheck && run.baseWork === found;
  const seen = call.check
    ? changing(ledger, isBeforeWork, (run) => ({ ...run, baseTree: left.all, baseWork: left.work }))
    : withTree(ledger, by, end.sight.tree);
  const isUndone = ({ baseTree }: Run) => call.swaps === true && baseTree === end.sight?.tree.all;
  return looked(
    changing(seen, isUndone, (run) => ({ ...run, hasChanged: false })),
    by,
    end.sight,
    at,
    {},
  );
}

export function mergedTodos(known: readonly Item[], items: readonly Partial<Item>[], merge: boolean): Item[] {
  const todos = merge ? [...known] : [];
  for (const { id, text, state } of items) {
    const index = todos.findIndex((todo) => (id === undefined ? todo.text === text : todo.id === id));
    const earlier = todos[index];
    const todo = { id, text: text ?? earlier?.text ?? `${id}`, state: state ?? earlier?.state ?? "open" };
    todos[index < 0 ? todos.length : index] = todo;
  }
  return todos.slice(-MAX_TODOS);
}

function joined(ledger: Ledger, event: Extract<AgentEvent, { type: "attach" | "fork" }>, at: number): Ledger {
  const { session, child } = event.by;
  const source = runOf(ledger, event.type === "fork" ? event.from : undefined);
  if (child || !source || runOf(ledger, session)) return ledger;
  if (event.type === "attach")
    return changing(
      { ...ledger, tree: event.tree.all },
      (run) => run === source,
      (run) => ({ ...ownedBy(run, session, at), ...baseAt(run, event.tree) }),
    );
  const fork = { ...source, owner: session, lastOwner: session, planners: [session], inherited: true, activeAt: at };
  return { ...ledger, runs: [...ledger.runs, fork] };
}

const withoutCalls = (ledger: Ledger, by: Actor): Ledger =>
  by.child ? ledger : { ...ledger, calls: ledger.calls.filter((call) => call.session !== by.session || call.child) };

export function byAgent(before: Ledger, event: AgentEvent, at: number): Ledger {
  if (event.type === "attach" || event.type === "fork") return joined(before, event, at);
  const { by } = event;
  const named = by.child ? before : ownId(before, by.session);
  const ledger = changing(
    named,
    (run) => worksFor(run, by),
    (run) => ({ ...run, activeAt: at }),
  );
  switch (event.type) {
    case "call": {
      const tree = event.facts.check?.tree;
      return callStarted(tree ? withTree(ledger, by, tree) : ledger, by, event.key, event.facts);
    }
    case "call-end":
      return ended(ledger, by, event, at);
    case "todos":
      return changingOwn(ledger, by, (run) =>
        withSetAside({ ...run, todos: mergedTodos(run.todos, event.items, event.merge) }),
      );
    case "look":
      return looked(withTree(ledger, by, event.sight.tree), by, event.sight, at, { notes: event.notes });
    case "stop": {
      const now = withTree(withoutCalls(ledger, by), by, event.sight.tree);
      const answered = changingOwn(now, by, (run) => (run.unchanged ? withoutChange(run, now, "confirmed") : run));
      const seen = looked(answered, by, event.sight, at, { stops: true });
      return changingOwn(seen, by, (run) => afterTurn(withoutChange(run, seen, "asked"), seen, event, at));
    }
    case "failure":
      return changingOwn(withoutCalls(ledger, by), by, (run) => afterFailure(run, event, at));
    case "abort":
      return changingOwn(withoutCalls(ledger, by), by, (run) => ({ ...run, coolsUntil: at + run.limits.cooldownMs }));
    case "told":
      return changing(
        ledger,
        () => true,
        (run) => ({ ...run, told: [...(run.told ?? []), by.session].slice(-MAX_TOLD) }),
      );
    case "usage":
      return changing(
        ledger,
        (run) => run.owner === (by.parent ?? by.session),
        (run) => ({ ...run, tokens: run.tokens + event.tokens }),
      );
  }
}
