import { type Decision, printable } from "../../../policy/index.ts";
import {
  callKey,
  type JudgedCall,
  type Listener,
  openLog,
  type Scene,
  type SessionEvent,
  type StopAnswer,
  sessionLogPath,
} from "../session/index.ts";
import { actionOf } from "./action.ts";
import { agrees } from "./agreement.ts";
import { todoFact } from "./finish-todos.ts";
import type { DisciplineGate, Moment, Objection } from "./gate.ts";
import { intentOf, mayChangeWorkspace } from "./intent.ts";
import { digest, type Fact, memoryFormat } from "./memory.ts";
import { GATES } from "./order.ts";
import { namesPlan } from "./plan-review.ts";
import { hashesOf } from "./read-before-write.ts";
import { skillsInvoked } from "./required-skills.ts";
import { verdictIn } from "./verdict.ts";
import { keywordsIn } from "./work.ts";

const MAX_REPEATS = 3;
/** High enough that one batch of parallel edits does not use it up. */
const MAX_REFUSALS = 12;

function momentOf(scene: Scene): Moment {
  const settings = scene.config.hosts.gates ?? {};
  const log = openLog(sessionLogPath(scene, "gates"), memoryFormat);
  const remember = (fact: Fact) => void log.append(fact, scene.id && `${scene.id} ${fact.type}`);
  return { scene, settings, memory: log.read(), remember };
}

const gatesOn = ({ scene, settings }: Moment): DisciplineGate[] =>
  GATES.filter(({ setting, mainOnly }) => settings[setting] && !(mainOnly && scene.child));

/** Counts a refusal. False once the gate must give way, until the next prompt: its demand may be impossible. */
function insists({ memory, remember }: Moment, rule: string, objection: Objection, attempt: unknown): boolean {
  const [subject, call] = [digest([rule, objection.subject]), digest(attempt)];
  const calls = memory.refusals.flatMap((refusal) => (refusal.subject === subject ? refusal.call : []));
  const isWornOut = calls.some((one) => calls.filter((other) => other === one).length >= MAX_REPEATS);
  if (isWornOut || calls.length >= MAX_REFUSALS) return false;
  remember({ type: "refused", subject, call });
  return true;
}

function review(moment: Moment, judged: JudgedCall): Decision | undefined {
  const action = actionOf(judged, moment.scene);
  const { call, decision } = judged;
  for (const { rule, beforeChange } of action.edits.length > 0 ? gatesOn(moment) : [])
    for (const objection of beforeChange?.(action, moment) ?? []) {
      if (!insists(moment, rule, objection, [call.tool, call.input])) continue;
      const [reason, advice] = [printable(objection.reason), printable(objection.advice)];
      return { ...decision, verdict: "deny", rule, reason, advice };
    }
  const changes = mayChangeWorkspace(action, moment.scene.workspace);
  moment.remember({ type: "call", call: callKey(call), intent: intentOf(action, moment), changes });
  return undefined;
}

function factOf(event: SessionEvent, { scene, settings, memory }: Moment): Fact | undefined {
  switch (event.type) {
    case "prompt":
      return {
        type: "prompt",
        keywords: keywordsIn(event.text, settings),
        skills: skillsInvoked(event.text, settings),
        namesPlan: settings.planReview === true && namesPlan(event.text, scene.workspace),
        agrees: agrees(event.text),
      };
    case "after-tool": {
      const call = callKey(event.call);
      const intent = memory.intents[call];
      // A command that ends badly has still shown and written what came before.
      if (!intent || (event.outcome.failed && !intent.isCommand)) return undefined;
      const hashes = settings.readBeforeWrite ? hashesOf(scene, intent.files) : {};
      const verdict = intent.reviewsPlan || intent.collects ? verdictIn(event.outcome.output) : undefined;
      const { background, started } = event.outcome;
      return {
        type: "done",
        call,
        hashes,
        verdict,
        background: background || undefined,
        started: started?.slice(0, 128),
      };
    }
    case "child-finished":
      return {
        type: "child-finished",
        child: event.child?.slice(0, 128) ?? `number ${memory.finished.length + 1}`,
        delivered: event.delivered,
        verdict: verdictIn(event.result),
      };
    case "start":
      return event.source === "compaction" ? { type: "compaction" } : undefined;
    case "compaction":
      return { type: "compaction" };
    default:
      return undefined;
  }
}

async function reviewStop(moment: Moment): Promise<StopAnswer | undefined> {
  const { changes } = moment.memory;
  const notices: string[] = [];
  for (const { rule, beforeStop } of gatesOn(moment)) {
    const answer = await beforeStop?.(moment);
    if (answer === undefined) continue;
    const line = (text: string) => printable(`omx-policy (${rule}): ${text}`);
    if (typeof answer === "string") notices.push(line(answer));
    else if (insists(moment, rule, answer, [changes, answer.state]))
      return { kind: "continue", message: line(`${answer.reason} ${answer.advice}`) };
    else notices.push(line(`The agent has stopped all the same. ${answer.reason}`));
  }
  if (notices.length === 0) return undefined;
  // The person has been told, and their next question is not to be held up by it.
  moment.remember({ type: "excused", changes });
  return { kind: "let-go", notice: notices.join("\n") };
}

export const disciplineListener = (): Listener => ({
  beforeTool(scene, judged) {
    try {
      return review(momentOf(scene), judged);
    } catch (error) {
      // Without its log a gate could never be satisfied. The other events tell the person what is wrong.
      if (error instanceof Error && "syscall" in error) return undefined;
      throw error;
    }
  },
  on(scene, event) {
    const moment = momentOf(scene);
    const todos = moment.settings.finishTodos && !scene.child ? todoFact(event) : undefined;
    for (const fact of [factOf(event, moment), todos]) if (fact) moment.remember(fact);
    return undefined;
  },
  stop: async (scene, { error, awaits }) => (error || awaits?.length ? undefined : reviewStop(momentOf(scene))),
});
