import { isObject } from "../../gate/index.ts";
import { beforeStop, notify, type Scene, type Stop, type StopAnswer } from "../../workflows/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { AgentEndEvent, PluginApi, Service } from "./api.ts";
import { openRuns, sceneWithRun } from "./open-runs.ts";
import { publish } from "./projection.ts";
import { agentIn, refOf } from "./session.ts";
import { closeTurn, isCurrent, OUR_TURN, openTurn, schedule, type Turn, turns } from "./turns.ts";

const TICK_MS = 500;
const STALL_CHECK_MS = 60_000;
const STARTUP_MS = 5000;
/** The host takes up a turn that a restart has cut off, unless one of ours gets in its way. */
const RECOVERY_MS = 45_000;
/** For the host's own retries of a failed turn. */
const PATIENCE_MS = 120_000;

/** A provider's error ends the turn with `success`, and shows only in its last message. */
function errorIn({ error, messages }: AgentEndEvent): string | undefined {
  const last = messages.filter(isObject).findLast(({ role }) => role === "assistant");
  return error ?? (last?.stopReason === "error" ? String(last.errorMessage) : undefined);
}

/** `agent_end` comes after each attempt, and is the same for a timeout, a shutdown and the person's abort. */
async function endingOf(api: PluginApi, { runId }: Turn, ended?: AgentEndEvent): Promise<Stop | "aborted" | "cut off"> {
  const message = ended && errorIn(ended);
  if (!ended || (ended.success && message === undefined)) return {};
  const final = runId ? await api.runtime.subagent.waitForRun({ runId, timeoutMs: PATIENCE_MS }) : {};
  if (final.stopReason === "restart") return "cut off";
  if (final.stopReason === "timeout") return { error: { message: "the turn timed out" } };
  return message === undefined ? "aborted" : { error: { message } };
}

function runningIn({ ref }: Turn) {
  const scene = sceneWithRun(ref);
  const run = scene && runs.statusOf(scene);
  return scene && run?.status === "running" ? { scene, kind: run.kind } : undefined;
}

function autopilotIn(turn: Turn): Scene | undefined {
  const running = runningIn(turn);
  return running?.kind === "autopilot" ? running.scene : undefined;
}

/** A turn that is no longer current is out of the timer's sight, so nothing is sent for it. */
function follow(api: PluginApi, turn: Turn, answer: StopAnswer): void {
  if (answer.kind === "continue") {
    const forRun = runningIn(turn) !== undefined;
    schedule(turn, { kind: "send", message: answer.message, forRun }, answer.afterMs);
  } else {
    closeTurn(turn);
    if (answer.notice) api.logger.info(answer.notice);
  }
}

async function abandon(api: PluginApi, turn: Turn): Promise<void> {
  closeTurn(turn);
  await notify(turn.ref, { type: "abort" });
  // Else the next restart would set it to work again.
  const scene = autopilotIn(turn);
  if (scene) api.logger.info(runs.pauseRun(scene).summary);
}

async function settle(api: PluginApi, turn: Turn, ended?: AgentEndEvent): Promise<void> {
  const ending = await endingOf(api, turn, ended);
  if (!isCurrent(turn) || ending === "cut off") return;
  const scene = sceneWithRun(turn.ref);
  if (ending === "aborted") await abandon(api, turn);
  else follow(api, turn, await beforeStop(turn.ref, ending));
  await publish(api, scene);
}

async function send(api: PluginApi, turn: Turn, message: string): Promise<void> {
  const idempotencyKey = `${OUR_TURN}${crypto.randomUUID()}`;
  try {
    await api.runtime.subagent.run({ sessionKey: turn.ref.session, message, deliver: false, idempotencyKey });
  } catch (error) {
    api.logger.warn(`omx-policy: a turn could not be started: ${error}`);
    follow(api, turn, await beforeStop(turn.ref, { error: { message: `the Gateway was unavailable: ${error}` } }));
  }
}

async function advance(api: PluginApi, turn: Turn): Promise<void> {
  const { due } = turn;
  if (!due || due.at > Date.now()) return;
  turn.due = undefined;
  if (due.step.kind === "settle") await settle(api, turn, due.step.ended);
  // The person may have paused or cancelled the run since, from a terminal too.
  else if (due.step.forRun && !runningIn(turn)) closeTurn(turn);
  else await send(api, turn, due.step.message);
}

async function checkForStall(api: PluginApi, turn: Turn): Promise<void> {
  const scene = turn.due ? undefined : autopilotIn(turn);
  const answer = scene && runs.answerStall(scene);
  if (!answer) return;
  follow(api, turn, answer);
  await publish(api, scene);
}

function resumeAutopilots(api: PluginApi): void {
  for (const { sessionKey, run } of openRuns(api)) {
    if (run.kind !== "autopilot" || run.status !== "running" || turns().has(sessionKey)) continue;
    const entry = api.runtime.agent.session.getSessionEntry({ agentId: agentIn(sessionKey), sessionKey });
    const wasCutOff = entry?.abortedLastRun === true || entry?.status === "running";
    const afterMs = Math.max(wasCutOff ? RECOVERY_MS : STARTUP_MS, (run.nextRetryAt ?? 0) - Date.now());
    schedule(openTurn(refOf(api, sessionKey)), { kind: "settle" }, afterMs);
  }
}

/** Keeps runs going. The host lets a service's timer start a turn, but nothing that a turn has set off. */
export function driver(api: PluginApi): Service {
  let timers: NodeJS.Timeout[] = [];
  const warn = (error: unknown) => api.logger.warn(`omx-policy: ${error}`);
  const every = (ms: number, act: (api: PluginApi, turn: Turn) => Promise<void>) =>
    setInterval(() => {
      for (const turn of turns().values()) act(api, turn).catch(warn);
    }, ms).unref();
  return {
    id: "omx-policy-runs",
    start() {
      timers = [every(TICK_MS, advance), every(STALL_CHECK_MS, checkForStall)];
      resumeAutopilots(api);
    },
    stop: () => timers.forEach(clearInterval),
  };
}
