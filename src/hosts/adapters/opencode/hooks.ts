import { reportStart } from "../../gate/index.ts";
import { beforeStop, notify, type SessionEvent, type SessionRef } from "../../workflows/index.ts";
import type { Hooks, HostEvent, Message, PluginInput } from "./api.ts";

type SessionHooks = Omit<Hooks, "config" | "chat.params" | "tool.execute.before">;

export const refOf = ({ directory }: PluginInput, session: string, parent: string | undefined): SessionRef => ({
  ...{ host: "opencode", session, cwd: directory },
  ...{ parent, child: parent !== undefined, readsInstructions: () => true },
});

interface Turn {
  readonly ref: SessionRef;
  readonly message: Message;
  /** The host reports idleness more than once, and after a failure too. */
  isOver?: boolean;
}

/**
 * Tells the session layer what happens, and sends an idle agent back to its run. Calls matter only in `followed` sessions.
 * `callNotes` holds what the model is to be told with the result of a call, by the call's id.
 */
export function sessionHooks(
  host: PluginInput,
  followed: ReadonlySet<string>,
  callNotes: Map<string | undefined, string>,
): SessionHooks {
  const { session: sessions, tui } = host.client;
  const created = new Set<string>();
  /** Each session's latest. */
  const turns = new Map<string, Turn>();

  async function show(message: string | undefined): Promise<void> {
    if (message) await tui.showToast({ body: { message, variant: "info" } });
  }

  async function rest(id: string, turn: Turn): Promise<void> {
    const { ref, message } = turn;
    const parent = turns.get(ref.parent ?? "");
    if (parent) await notify(parent.ref, { type: "child-finished", child: id });
    if (ref.child) return;
    const answer = await beforeStop({ ...ref, role: message.agent, planMode: message.agent === "plan" });
    if (answer.kind === "let-go") return show(answer.notice);
    // The person may have sent a prompt while the checks ran.
    if (turns.get(id) !== turn) return;
    const parts = [{ type: "text", text: answer.message, synthetic: true }];
    await sessions.promptAsync({ path: { id }, body: { agent: message.agent, model: message.model, parts } });
  }

  async function hear({ type, properties: { part, error, sessionID = part?.sessionID ?? "" } }: HostEvent) {
    if (type === "session.created") created.add(sessionID);
    const turn = turns.get(sessionID);
    if (!turn) return;
    if (part?.type === "step-finish" && part.tokens) {
      const { input, output, total = input + output } = part.tokens;
      await notify({ ...turn.ref, id: part.id }, { type: "usage", tokens: total });
    }
    // The host answers an overflow by compacting, and goes on.
    const hasFailed = type === "session.error" && error?.name !== "ContextOverflowError";
    if (turn.isOver || !(hasFailed || type === "session.idle")) return;
    turn.isOver = true;
    if (!hasFailed) await rest(sessionID, turn);
    else if (error?.name === "MessageAbortedError") await notify(turn.ref, { type: "abort" });
  }

  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const ref = refOf(host, sessionID, (await sessions.get({ path: { id: sessionID } })).data?.parentID);
      // The host has no event for a session that an earlier process began.
      if (!turns.has(sessionID) && !created.has(sessionID) && !ref.child) reportStart(ref, "resume");
      turns.set(sessionID, { ref, message });
      const typed = parts.flatMap(({ type, text, synthetic }) => (type === "text" && !synthetic ? (text ?? []) : []));
      const events: SessionEvent[] = created.delete(sessionID) ? [{ type: "start" }] : [];
      if (typed.length > 0 && !ref.child) events.push({ type: "prompt", text: typed.join("\n") });
      const notes = await Promise.all(events.map((event) => notify(ref, event)));
      // A plugin cannot keep a prompt from the model, so that is told what came of it.
      const texts = notes.map(({ context, notice, handled }) =>
        handled ? `omx-policy has dealt with this prompt. Only pass on its answer:\n${notice}` : context,
      );
      const text = [...new Set(texts.flatMap((one) => one?.split("\n\n") ?? []))].join("\n\n");
      // The host sorts parts by id.
      const id = `${parts.at(-1)?.id ?? "prt"}omx`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
      for (const { notice } of notes) await show(notice);
    },

    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      const tell = (text: string | undefined) => {
        if (text && typeof result?.output === "string") result.output += `\n\n${text}`;
      };
      tell(callNotes.get(callID));
      callNotes.delete(callID);
      const ref = turns.get(sessionID)?.ref;
      if (!ref || !followed.has(sessionID)) return;
      const exit = tool === "bash" ? result?.metadata?.exit : undefined;
      // A command that was killed has null.
      const outcome = {
        exitCode: typeof exit === "number" ? exit : undefined,
        failed: exit === null,
        output: result?.output,
      };
      const call = { ...ref, tool, input: args, callId: callID };
      const { context } = await notify(ref, { type: "after-tool", call, outcome });
      tell(context);
    },

    async "experimental.session.compacting"({ sessionID }, output) {
      const ref = turns.get(sessionID)?.ref;
      const note = ref && (await notify(ref, { type: "compaction" }));
      if (note?.context) output.context.push(note.context);
    },

    event: ({ event }) => hear(event),
  };
}
