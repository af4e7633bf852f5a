import type { Decision } from "../../../policy/index.ts";
import { refusal } from "../../gate/index.ts";
import {
  callKey,
  hasOpenRun,
  type JudgedCall,
  type Listener,
  type Note,
  type Scene,
  type SessionCall,
  type SessionEvent,
  type ToolOutcome,
} from "../session/index.ts";
import { factsOf } from "./call-facts.ts";
import { briefingFor } from "./control.ts";
import { beyondPlanning, mayDeliverPrompt } from "./effects.ts";
import { findCall, isOpen, type Ledger, lockOn, runOf } from "./machine/index.ts";
import { checkLine, missingIn, openElsewhere, stateLine } from "./messages.ts";
import { holdsAnOrder, obey } from "./prompts.ts";
import { revisedPlanOf, sightOf, treeIn } from "./sight.ts";
import { lastRunOf } from "./status.ts";
import { answerStop } from "./stop.ts";
import { actorOf, ownerOf, readLedger, record } from "./store.ts";
import { todosIn } from "./todos.ts";

function refusalOf(scene: Scene, ledger: Ledger, judged: JudgedCall): Decision | undefined {
  const { call, decision } = judged;
  // Any session can send a message to the one that has the run.
  if (mayDeliverPrompt(judged) && holdsAnOrder(call.input))
    return refusal("run-order", "Only the user can approve, cancel or resume a run.", "Stop and ask the user.");
  const locked = lockOn(ledger, actorOf(scene));
  const effect = locked && beyondPlanning(scene, decision);
  if (!locked || !effect) return undefined;
  const reason = `${effect.reason.slice(0, -1)}, but until the user approves the plan only plan files can be written.`;
  const elsewhere = `The run ${locked.id} is not this conversation's. Stop, and ask the user to type /omx-resume or /omx-cancel.`;
  const isOwn = scene.child || locked.owner === ownerOf(scene);
  return refusal("plan-not-approved", reason, isOwn ? missingIn(locked, ledger).join(" ") : elsewhere);
}

/** Tells a session without a run, once, of those that other sessions have. */
function tellOfOthers(scene: Scene, ledger: Ledger): Note | undefined {
  const session = ownerOf(scene);
  const news = ledger.runs.filter((run) => isOpen(run) && run.owner !== undefined && !run.told?.includes(session));
  if (scene.child || runOf(ledger, session) || news.length === 0) return undefined;
  record(scene, { type: "told", by: actorOf(scene) });
  return openElsewhere(news);
}

/** A sub-agent, a script or another conversation may have rewritten an approved plan since the run's last look. */
function withPresentPlans(scene: Scene): Ledger {
  let ledger = readLedger(scene);
  for (const run of ledger.runs)
    if (isOpen(run) && run.owner && revisedPlanOf(run) !== undefined)
      ledger = record(
        { ...scene, id: undefined },
        { type: "look", by: { session: run.owner }, sight: sightOf(scene, run) },
      );
  return ledger;
}

function beforeTool(scene: Scene, judged: JudgedCall): Decision | undefined {
  const ledger = withPresentPlans(scene);
  if (!ledger.runs.some(isOpen)) return undefined;
  const refused = refusalOf(scene, ledger, judged);
  if (refused) return refused;
  const by = actorOf(scene);
  const run = runOf(ledger, by.session);
  const facts = factsOf(scene, scene.child ? undefined : run, judged);
  if (run || scene.child || facts.edits || facts.runs || facts.lingers)
    record(scene, { type: "call", by, key: callKey(judged.call), facts });
  return undefined;
}

function afterTool(scene: Scene, call: SessionCall, outcome: ToolOutcome): Note | undefined {
  const [by, key, before] = [actorOf(scene), callKey(call), readLedger(scene)];
  const started = findCall(before, by, key);
  const others = scene.hearsLate ? tellOfOthers(scene, before) : undefined;
  if (!started) return others;
  const run = scene.child ? undefined : runOf(before, by.session);
  const { exitCode, failed, background } = outcome;
  const todos = run && !failed && todosIn(call, outcome);
  if (todos) record(scene, { type: "todos", by, ...todos });
  const sight =
    run && (started.check || started.plans || started.swaps) ? sightOf(scene, run, started.plans) : undefined;
  const ledger = record(scene, { type: "call-end", by, key, exitCode, failed, background, sight });
  if (scene.hearsLate && run?.recentCalls.length === 0) return { context: briefingFor(scene) };
  const after = run && sight && lastRunOf(ledger, by.session);
  if (!after) return others;
  // The agent sees a failure, but would not learn until it stops that a pass did not count.
  if (started.check && exitCode === 0 && after.rejected) return { context: `omx-policy: ${after.rejected}` };
  const hasMoved = after.kind === "lifecycle" && after.phase !== run.phase;
  return hasMoved ? { context: [stateLine(after), ...missingIn(after, ledger)].join(" ") } : undefined;
}

/** Takes the run that waits for a session, and says where this session's run stands. */
function greet(scene: Scene): Note | undefined {
  const ledger = readLedger(scene);
  const waiting = scene.child || runOf(ledger, ownerOf(scene)) ? undefined : runOf(ledger, undefined);
  const taken =
    waiting &&
    runOf(record(scene, { type: "attach", by: actorOf(scene), tree: treeIn(scene, waiting) }), ownerOf(scene));
  const others = taken || scene.hearsLate ? undefined : tellOfOthers(scene, ledger);
  return others ?? { context: briefingFor(scene), notice: taken && `${stateLine(taken)} ${checkLine(taken)}`.trim() };
}

function hear(scene: Scene, event: SessionEvent): Note | undefined {
  const by = actorOf(scene);
  switch (event.type) {
    case "start":
    case "prompt":
      return greet(scene);
    case "compaction":
      return { context: briefingFor(scene) };
    case "after-tool":
      return afterTool(scene, event.call, event.outcome);
    case "fork":
      record(scene, { type: "fork", by, from: ownerOf({ ...scene, session: event.from }) });
      return undefined;
    case "abort":
      record(scene, { type: "abort", by });
      return undefined;
    case "usage":
      if (event.tokens > 0) record(scene, { type: "usage", by, tokens: event.tokens });
      return undefined;
    case "child-finished":
      return undefined;
  }
}

export const runsListener = (): Listener => ({
  beforeTool,
  async on(scene, event) {
    const obeyed = event.type === "prompt" ? await obey(scene, event.text) : undefined;
    return obeyed ?? (hasOpenRun(scene) ? hear(scene, event) : undefined);
  },
  stop: answerStop,
});
