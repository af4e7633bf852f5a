import { isObject } from "../../gate/index.ts";
import {
  beforeStop,
  type Note,
  notify,
  type SessionCall,
  type SessionEvent,
  sceneOf,
  type ToolOutcome,
} from "../../workflows/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { Agent, Context, LogEvent, Message, Session, ToolResult, TurnError } from "./api.ts";
import { messageOf, textOf } from "./message.ts";
import { type PersistentShells, SHELLS } from "./persistent-shells.ts";
import { refOf } from "./session-ref.ts";

/** A non-zero exit is no error to the host, and only this live result has the status. */
function outcomeOf({ tool }: SessionCall, { isError, value }: ToolResult): ToolOutcome {
  if (!SHELLS.includes(tool) || !isObject(value)) return { failed: isError, output: value };
  return {
    exitCode: typeof value.exitCode === "number" ? value.exitCode : undefined,
    failed: isError || Boolean(value.timedOut || value.aborted),
    background: value.kind === "background",
    output: value,
  };
}

function eventIn({ type, data }: LogEvent): SessionEvent | undefined {
  if (type === "assistant/message" && data?.usage)
    return { type: "usage", tokens: data.usage.inputTokens + data.usage.outputTokens };
  if (type === "turn/end" && data?.reason?.reason?.kind === "user") return { type: "abort" };
  return type === "compaction/end" ? { type: "compaction" } : undefined;
}

/** A start, its prompt and a command may each bring the same briefing. */
function messagesFor(notes: readonly Note[], present: readonly Message[]): Message[] {
  const messages: Message[] = [];
  for (const { notice, context, handled } of notes) {
    const known = [...present, ...messages].map(textOf);
    const news = [notice, context].filter((text) => text && !known.some((other) => other.includes(text)));
    const closing = handled ? ["The user's message was a command to omx-policy. Only pass on this answer."] : [];
    if (news.length > 0) messages.push(messageOf([...news, ...closing].join("\n\n")));
  }
  return messages;
}

/** Tells the session layer what happens in each session, and brings its answers to the model's next step. */
export class Turns {
  private readonly notes = new WeakMap<Session, Promise<Note>[]>();
  /** The web interface opens sessions that nobody uses, so a start is reported with the first step. */
  private readonly starts = new WeakMap<Session, SessionEvent>();
  private readonly retries = new WeakMap<Agent, NodeJS.Timeout>();

  constructor(
    private readonly context: Context,
    private readonly shells: PersistentShells,
  ) {}

  listen(): void {
    this.context.on("agent/session-start", ({ agent, source }) => this.opened(agent.session, source));
    this.context.on("session/event", (session, logged) => {
      const event = eventIn(logged);
      if (event) this.report(session, event);
    });
    this.context.on("agent/pre-step", async ({ agent, messages, step }, next) => {
      clearTimeout(this.retries.get(agent));
      const planned = await next();
      const entering = planned.messages ?? [];
      // A message of ours would make a turn of one that the host is about to drop.
      if (planned.kind !== "enter" || (step === 1 && entering.length === 0)) return planned;
      const notes = await this.beforeStep(agent.session, messages);
      return { ...planned, messages: [...entering, ...messagesFor(notes, entering)] };
    });
    this.context.on("agent/turn-stopping", ({ agent, signal }) => this.stopping(agent, signal));
    this.context.on("agent/error", ({ agent, error }) => this.failed(agent, error));
    this.context.on("agent/disposed", ({ agent }) => clearTimeout(this.retries.get(agent)));
  }

  afterTool({ session }: Agent, call: SessionCall, result: ToolResult): void {
    this.report(session, { type: "after-tool", call, outcome: outcomeOf(call, result) });
  }

  /** The model hears it before its next step. */
  tell({ session }: Agent, context: string): void {
    this.keep(session, Promise.resolve({ context }));
  }

  private report(session: Session, event: SessionEvent): Promise<Note> {
    return this.keep(session, notify(refOf(session, this.context), event));
  }

  private keep(session: Session, note: Promise<Note>): Promise<Note> {
    this.notes.set(session, [...(this.notes.get(session) ?? []), note]);
    return note;
  }

  private opened(session: Session, source: string): void {
    const from = source === "startup" && session.header.origin !== "subagent" && session.header.parentSession;
    if (from) this.report(session, { type: "fork", from });
    const goesOn = from || source === "resume";
    this.starts.set(session, {
      type: "start",
      source: source === "compact" ? "compaction" : goesOn ? "resume" : "new",
    });
  }

  private async beforeStep(session: Session, messages: readonly Message[]): Promise<Note[]> {
    const start = this.starts.get(session);
    this.starts.delete(session);
    if (start) await this.report(session, start);
    for (const message of messages) {
      const { kind } = message.source;
      if (kind === "user") await this.report(session, { type: "prompt", text: textOf(message) });
      // That message holds the result, so there is nothing to fetch.
      if (kind === "subagent-settled")
        await this.report(session, { type: "child-finished", delivered: true, result: textOf(message) });
    }
    const notes = this.notes.get(session) ?? [];
    this.notes.delete(session);
    return Promise.all(notes);
  }

  private async stopping(agent: Agent, signal: AbortSignal): Promise<void> {
    const { session } = agent;
    await Promise.all(this.notes.get(session) ?? []);
    // The persistent shell gives its status only as text, which a command could print too.
    const runsChecks = SHELLS.some((name) => this.shells.stateFor({ name, agent }));
    const answer = await beforeStop(refOf(session, this.context), { runsChecks });
    if (signal.aborted) return;
    if (answer.kind === "continue") agent.steer(messageOf(answer.message));
    // In the inbox it would start another step.
    else if (answer.notice) session.append("user/message", messageOf(answer.notice), { surfaceOp: "append" });
  }

  /** The host has given up its own retries by now. */
  private async failed(agent: Agent, error: TurnError | undefined): Promise<void> {
    const ref = refOf(agent.session, this.context);
    const { status, providerRetryAfterMs: retryAfterMs } = error?.failure ?? {};
    const answer = await beforeStop(ref, { error: { message: String(error), status, retryAfterMs } });
    if (answer.kind === "let-go") return void this.keep(agent.session, Promise.resolve(answer));
    const retry = () => {
      try {
        const scene = sceneOf(ref);
        // The person may have cancelled or paused the run meanwhile.
        if (scene && runs.statusOf(scene)?.nextRetryAt) agent.steer(messageOf(answer.message));
      } catch (cause) {
        this.keep(agent.session, Promise.resolve({ notice: `omx-policy: the turn was not retried. ${cause}` }));
      }
    };
    this.retries.set(agent, setTimeout(retry, answer.afterMs).unref());
  }
}
