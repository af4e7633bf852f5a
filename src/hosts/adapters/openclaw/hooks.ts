import { isObject, reportPrompt } from "../../gate/index.ts";
import { type Note, notify, type SessionCall, type SessionEvent, type ToolOutcome } from "../../workflows/index.ts";
import type { AfterToolEvent, HookContext, Hooks, PluginApi, PrepareEvent } from "./api.ts";
import { refOf } from "./session.ts";
import { closeTurn, OUR_TURN, openTurn, schedule, type Turn, turns } from "./turns.ts";

/** The turn's usage is reported just after its end. */
const SETTLE_MS = 500;

const detailsOf = ({ result }: AfterToolEvent): Record<string, unknown> =>
  isObject(result) && isObject(result.details) ? result.details : {};

/** A non-zero exit is no `error` to the host. */
function outcomeOf(event: AfterToolEvent): ToolOutcome {
  const { status, exitCode, exitReason = "exit" } = detailsOf(event);
  const isCommand = event.toolName === "exec" || event.toolName === "process";
  return {
    exitCode: isCommand && typeof exitCode === "number" ? exitCode : undefined,
    // A test runner that is told to stop may still exit with zero.
    failed: event.error !== undefined || (isCommand && (status === "failed" || exitReason !== "exit")),
    background: isCommand && (status === "running" || status === "approval-pending"),
    output: event.result,
  };
}

/** The host moves a command to the background after ten seconds. Its end is then in the result of a `process` call. */
function endsIn(event: AfterToolEvent, call: SessionCall, jobs: Turn["jobs"] | undefined): SessionEvent[] {
  const { sessionId, status } = detailsOf(event);
  const outcome = outcomeOf(event);
  if (jobs && event.toolName === "exec" && status === "running" && typeof sessionId === "string") {
    jobs.set(sessionId, call);
    return [];
  }
  if (event.toolName !== "process") return [{ type: "after-tool", call, outcome }];
  const own: SessionEvent = { type: "after-tool", call, outcome: { failed: event.error !== undefined } };
  const job = outcome.exitCode !== undefined && !outcome.background && jobs?.get(String(sessionId));
  if (!job) return [own];
  jobs?.delete(String(sessionId));
  return [own, { type: "after-tool", call: job, outcome }];
}

/** Schedules, other sessions and we ourselves send prompts too. */
const isTyped = ({ trigger, inputProvenance, runId }: HookContext): boolean =>
  trigger === "user" && (inputProvenance?.kind ?? "external_user") === "external_user" && !runId?.startsWith(OUR_TURN);

/** The host vouches for the sender of a slash command but not of a prompt, so a prompt gives no order. */
const looksLikeAnOrder = (prompt: string): boolean => /^\s*\/?omx-/.test(prompt);

function openings({ prompt, messages }: PrepareEvent, context: HookContext, isRetry: boolean): SessionEvent[] {
  // A start takes the run that waits for a session, which a heartbeat or a schedule must not do.
  if (context.trigger !== "user") return [];
  const start: SessionEvent = { type: "start", source: messages.length === 0 ? "new" : "turn" };
  if (isRetry || !isTyped(context) || looksLikeAnOrder(prompt)) return [start];
  return [...(messages.length === 0 ? [start] : []), { type: "prompt", text: prompt }];
}

/** Tells the session layer what happens. The host logs what these hooks throw, and goes on. */
export function sessionHooks(api: PluginApi): Omit<Hooks, "before_tool_call"> {
  const refIn = ({ sessionKey, agentId }: HookContext) =>
    sessionKey ? (turns().get(sessionKey)?.ref ?? refOf(api, sessionKey, agentId)) : undefined;

  async function tell(ref: Turn["ref"] | undefined, ...events: SessionEvent[]): Promise<Note[]> {
    const notes = ref ? await Promise.all(events.map((event) => notify(ref, event))) : [];
    for (const { notice } of notes) if (notice) api.logger.info(notice);
    return notes;
  }

  return {
    async agent_turn_prepare(event, context) {
      const { sessionKey, agentId, runId } = context;
      if (!sessionKey) return undefined;
      const isRetry = runId !== undefined && turns().get(sessionKey)?.runId === runId;
      const { ref } = openTurn(refOf(api, sessionKey, agentId), runId);
      const notes = await tell(ref, ...openings(event, context, isRetry));
      // It is kept from the workflows, but the agent will work on it.
      const saved = !isRetry && isTyped(context) && looksLikeAnOrder(event.prompt) ? reportPrompt(ref) : undefined;
      if (saved?.notice) api.logger.info(saved.notice);
      // The start and the prompt both bring the run's banner.
      const paragraphs = new Set(notes.flatMap(({ context: text }) => text?.split("\n\n") ?? []));
      return paragraphs.size > 0 ? { prependContext: [...paragraphs].join("\n\n") } : undefined;
    },

    async after_tool_call(event, context) {
      const ref = refIn(context);
      if (!ref) return;
      const turn = turns().get(ref.session);
      if (turn && event.toolName === "sessions_yield" && event.error === undefined) turn.hasYielded = true;
      if (turn && !turn.isFollowed) return;
      const call = { ...ref, tool: event.toolName, input: event.params, callId: event.toolCallId };
      await tell(ref, ...endsIn(event, call, turn?.jobs));
    },

    async llm_output({ usage }, context) {
      await tell(refIn(context), { type: "usage", tokens: usage?.total ?? (usage?.input ?? 0) + (usage?.output ?? 0) });
    },

    async after_compaction(_, context) {
      await tell(refIn(context), { type: "compaction" });
    },

    async agent_end(event, { sessionKey = "", runId }) {
      const turn = turns().get(sessionKey);
      if (!turn || turn.runId !== runId) return;
      const { ref, jobs } = turn;
      turn.hasEnded = true;
      // A turn may not start another, so the timer does.
      if (ref.subagent) closeTurn(turn);
      else if (!turn.hasYielded) schedule(turn, { kind: "settle", ended: event }, SETTLE_MS);
      const outcome = { background: true };
      await tell(ref, ...[...jobs.values()].map((call) => ({ type: "after-tool", call, outcome }) as const));
      if (ref.parent)
        await tell(refIn({ sessionKey: ref.parent }), {
          type: "child-finished",
          child: sessionKey,
          result: event.messages?.at(-1),
        });
    },
  };
}
