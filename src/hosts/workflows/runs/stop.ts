import { redact } from "../../../audit/index.ts";
import { contextOf, conversationOf, keepNote, lastNote } from "../../gate/index.ts";
import { runCommand, type Scene, type Stop, type StopAnswer } from "../session/index.ts";
import { factsOf } from "./call-facts.ts";
import {
  type Check,
  hasEvidence,
  isStalled,
  type Ledger,
  lacksApproval,
  phaseOf,
  planToApprove,
  type Run,
  runOf,
  unprovenChecks,
} from "./machine/index.ts";
import { continuation, stateLine } from "./messages.ts";
import { sightOf } from "./sight.ts";
import { lastRunOf } from "./status.ts";
import { actorOf, ownerOf, readLedger, record } from "./store.ts";
import { readWorkflow } from "./workflow/index.ts";

const ownRun = (scene: Scene, ledger: Ledger) => (scene.child ? undefined : runOf(ledger, ownerOf(scene)));

/** Runs a check as if the agent had, so that the same rules say whether it counts. Returns the output of a failure. */
async function runCheck(scene: Scene, run: Run, { command, timeoutMs }: Check): Promise<string | undefined> {
  const [by, key] = [actorOf(scene), `check ${process.pid} ${performance.now()}`];
  const { exitCode, output } = await runCommand(scene, command, timeoutMs, (judged) => {
    const facts = factsOf(scene, run, judged);
    record(scene, { type: "call", by, key, facts });
    // Nobody has agreed to run what the agent has put in the check's place.
    return facts.check?.flaw && `It was not run: ${facts.check.flaw}.`;
  });
  record(scene, { type: "call-end", by, key, exitCode, failed: exitCode !== 0, sight: sightOf(scene, run) });
  return exitCode === 0 ? undefined : redact(`\`${command}\` failed:\n${output}`);
}

function isStillTrusted({ workspace, config }: Scene): boolean {
  try {
    return readWorkflow(workspace, config.folders.state)?.trusted ?? false;
  } catch {
    // Breaking the file must not be a way out of the run.
    return false;
  }
}

/** Trust in WORKFLOW.md can end during a run. Its commands are then left to the agent. */
function mayRunChecks(scene: Scene, { workflow, lostStatus = false }: Run, { runsChecks = false }: Stop): boolean {
  if (workflow === "trusted") return isStillTrusted(scene);
  return workflow === "vouched" || runsChecks || lostStatus;
}

/** An agent that has changed nothing may have run the tests to show that the goal is met. */
function awaitsChecks(run: Run): boolean {
  const needs = phaseOf(run)?.needs ?? [];
  return needs.includes("evidence") || (needs.includes("change") && !run.hasChanged && run.lostStatus === true);
}

async function runDueChecks(scene: Scene, before: Run, stop: Stop): Promise<string | undefined> {
  if (before.checks.length === 0 || before.pause || !mayRunChecks(scene, before, stop)) return undefined;
  const ledger = record(scene, { type: "look", by: actorOf(scene), sight: sightOf(scene, before) });
  const run = ownRun(scene, ledger);
  if (!run || !awaitsChecks(run) || Date.now() < (run.coolsUntil ?? 0)) return undefined;
  for (const check of unprovenChecks(run, ledger)) {
    const failure = await runCheck(scene, run, check);
    if (failure && check.required) return failure;
  }
  return undefined;
}

function answerIn(ledger: Ledger, before: Run, output?: string): StopAnswer {
  const run = lastRunOf(ledger, before.owner) ?? before;
  const { turn, status } = run;
  if (status !== "running" || !turn || turn.kind === "let-go")
    return { kind: "let-go", notice: before.pause && status === "paused" ? undefined : stateLine(run) };
  const afterMs = turn.kind === "retry" ? turn.afterMs : undefined;
  return { kind: "continue", message: continuation(run, ledger, output), afterMs };
}

function failed(scene: Scene, run: Run, { message, status, retryAfterMs }: NonNullable<Stop["error"]>): StopAnswer {
  const error = { message: redact(message).slice(0, 500), status, retryAfterMs };
  return answerIn(record(scene, { type: "failure", by: actorOf(scene), error, random: Math.random() }), run);
}

/** The work is not over, so this stop is no round. Where it could end the process, the agent is told once to wait. */
function whileWaiting(scene: Scene, run: Run, { awaits = [], waitTool }: Stop): StopAnswer | undefined {
  const children = awaits.join(", ");
  if (!waitTool || run.pause || planToApprove(run) || lastNote(scene, "awaited") === children) return undefined;
  keepNote(scene, "awaited", children);
  const message = `${stateLine(run)} A sub-agent is still at work: ${children}. Wait for it with ${waitTool}, then go on.`;
  return { kind: "continue", message };
}

/** In plan mode or a read-only role the agent cannot do the work, so sending it back would only use up rounds. */
function whileReadOnly(scene: Scene, run: Run, ledger: Ledger): StopAnswer | undefined {
  if (run.pause || run.research || lacksApproval(run) || hasEvidence(run, ledger)) return undefined;
  const heldTo = conversationOf(scene.config.folders.state, scene)?.role;
  if (contextOf(scene, scene.config, heldTo).profile !== "read-only") return undefined;
  return {
    kind: "let-go",
    notice: `${stateLine(run)} It is unfinished, and waits while this conversation is read-only.`,
  };
}

export async function answerStop(given: Scene, stop: Stop): Promise<StopAnswer | undefined> {
  const before = ownRun(given, readLedger(given));
  if (!before) return undefined;
  if (stop.error) return failed(given, before, stop.error);
  if (stop.awaits?.length) return whileWaiting(given, before, stop);
  // One stop may record several checks, which must not pass for repeats of each other.
  const output = await runDueChecks({ ...given, id: undefined }, before, stop);
  const ledger = readLedger(given);
  const run = ownRun(given, ledger);
  const waiting = run && whileReadOnly(given, run, ledger);
  if (waiting) return waiting;
  const sight = sightOf(given, run ?? before);
  return answerIn(record(given, { type: "stop", by: actorOf(given), sight, blind: stop.runsChecks }), before, output);
}

/** For a host with a timer: a run that has been silent for too long is retried like a failed turn. */
export function answerStall(scene: Scene, now = Date.now()): StopAnswer | undefined {
  const ledger = readLedger(scene);
  const run = ownRun(scene, ledger);
  return run && isStalled(run, ledger, now) ? failed(scene, run, { message: "stalled" }) : undefined;
}
