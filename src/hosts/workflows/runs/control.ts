import { redact } from "../../../audit/index.ts";
import type { Scene, Workspace } from "../session/index.ts";
import {
  isOpen,
  isUnseen,
  type Ledger,
  lacksApproval,
  type PersonEvent,
  phaseOf,
  planToApprove,
  type Run,
  runOf,
} from "./machine/index.ts";
import { briefing, missingIn } from "./messages.ts";
import { revisionOf } from "./plans.ts";
import { sightOf, testsNow, treeIn } from "./sight.ts";
import { ownerIn, validGoals } from "./start.ts";
import { lastRunOf, project, type RunStatus, shown } from "./status.ts";
import { actorOf, ownerOf, readLedger, record } from "./store.ts";

const MAX_NOTE_LENGTH = 32_000;

type Where = Workspace | Scene;

/** The run with this id, else the session's own, else the only one that is open. */
function chosen(where: Where, id?: string, mayBeOthers = !("session" in where)): Run {
  const owner = ownerIn(where);
  const open = readLedger(where).runs.filter((run) => isOpen(run) && (id === undefined || run.id === id));
  const own = owner && open.find((run) => run.owner === owner);
  if (own) return own;
  const [first, ...more] = mayBeOthers || id ? open.filter((run) => !run.inherited || open.length === 1) : [];
  if (!first)
    throw new Error(id ? `no open run has the id ${id}.` : `this ${owner ? "session" : "workspace"} has no open run.`);
  if (more.length > 0)
    throw new Error(`several runs are open. Name one: ${[first, ...more].map((run) => run.id).join(", ")}.`);
  return first;
}

function statusIn(ledger: Ledger, owner: string | undefined): RunStatus {
  const run = lastRunOf(ledger, owner);
  if (!run) throw new Error("the run has just been changed by someone else. Try again.");
  return project(run, ledger);
}

const order = (where: Where, event: Exclude<PersonEvent, { type: "start" }>): RunStatus =>
  statusIn(record(where, event), event.type === "resume" ? event.owner : event.run.owner);

const nameOf = ({ id, owner }: Run) => ({ id, owner });

/** Call these only for what a person did: never from a tool that the model can use. They throw if they cannot. */
export function approveRun(where: Where, id?: string): RunStatus {
  const run = chosen(where, id);
  const plan = planToApprove(run);
  if (!plan) throw new Error(`the run ${run.id} has no plan ${lacksApproval(run) ? "yet" : "to approve"}.`);
  if (isUnseen(run, plan)) {
    shown(where, run, readLedger(where), true);
    throw new Error(`the plan has changed since it was shown. To take this one, approve again:\n${plan}`);
  }
  const status = order(where, { type: "approve", run: nameOf(run), plan, tree: treeIn(where, run) });
  if (status.planToApprove) throw new Error("the plan has just changed. Read it again.");
  return { ...status, summary: `${status.summary}\nYou approved this plan:\n${plan}` };
}

export function cancelRun(where: Where, id?: string): RunStatus {
  const run = chosen(where, id);
  return order(where, { type: "cancel", run: nameOf(run), tests: testsNow(where, run) });
}

export const pauseRun = (where: Where, id?: string): RunStatus =>
  order(where, { type: "pause", run: nameOf(chosen(where, id)) });

export const setGoals = (where: Where, goals: readonly string[], id?: string): RunStatus =>
  order(where, { type: "goals", run: nameOf(chosen(where, id)), goals: validGoals(goals) });

/** Gives a run fresh budgets, in this session or, given only a workspace, in the next one that starts or gets a prompt. */
export function resumeRun(where: Where, id?: string): RunStatus {
  const [run, owner] = [chosen(where, id, true), ownerIn(where)];
  const other = runOf(readLedger(where), owner);
  if (other && other.owner !== run.owner) throw new Error(`the run ${other.id} is in the way. Cancel that first.`);
  return order(where, { type: "resume", run: nameOf(run), owner });
}

/** For the agent: the note of the phase that its run is in. It throws, with what is missing, if the note is not taken. */
export function recordNote(scene: Scene, phase: string, given: string): RunStatus {
  const run = chosen(scene);
  if (typeof given !== "string" || !given.trim() || given.length > MAX_NOTE_LENGTH)
    throw new Error(`a note needs 1 to ${MAX_NOTE_LENGTH} characters of text.`);
  const text = redact(given.trim());
  const ledger = record(scene, {
    type: "look",
    by: actorOf(scene),
    sight: { ...sightOf(scene, run), ...(phase === "plan" && { revisedPlan: revisionOf(run, text) }) },
    notes: { [phase]: text },
  });
  const after = lastRunOf(ledger, run.owner) ?? run;
  if (after.notes[phase] === text) return project(after, ledger);
  throw new Error(
    `the note was not taken. The run is in its ${phaseOf(after)?.name} phase. ${missingIn(after, ledger).join(" ")}`,
  );
}

/** The goal and the next steps of the session's open run, for a host that adds context to every turn. */
export function briefingFor(scene: Scene): string | undefined {
  const ledger = readLedger(scene);
  const run = scene.child ? undefined : runOf(ledger, ownerOf(scene));
  return run && briefing(run, ledger);
}
