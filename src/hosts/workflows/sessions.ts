import { type Config, readConfig } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { type Decision, printable } from "../../policy/index.ts";
import {
  createGate,
  type GateResult,
  keepNote,
  placeOf,
  raiseFlag,
  reportPrompt,
  reportStart,
  takeNotes,
} from "../gate/index.ts";
import { joined, takeUntold } from "./context-notes.ts";
import { endsHandoff, listeners } from "./listeners.ts";
import { instructionsFor } from "./opt-in.ts";
import /* defer */ * as roles from "./roles/index.ts";
import type {
  JudgedCall,
  Note,
  Scene,
  SessionCall,
  SessionEvent,
  SessionRef,
  Stop,
  StopAnswer,
} from "./session/index.ts";
import { isFollowed } from "./session/index.ts";

const isChild = ({ child, subagent, agent }: SessionRef): boolean =>
  child ?? (subagent === true || agent !== undefined);

function sceneWith(ref: SessionRef, workspace: string | undefined, config: Config): Scene | undefined {
  const { session } = ref;
  return session && workspace ? { ...ref, session, child: isChild(ref), workspace, config } : undefined;
}

/** Undefined without a session or a workspace, where there is nothing to follow. Throws `ConfigError`. */
export function sceneOf(ref: SessionRef): Scene | undefined {
  const { env, platform } = ref;
  const { workspace } = placeOf(ref, undefined, "");
  return workspace ? sceneWith(ref, workspace, readConfig({ env, platform, workspace })) : undefined;
}

const failure = (error: unknown): string => printable(`omx-policy: ${reportFault(error)}`);

function review(scene: Scene, judged: JudgedCall): Decision | undefined {
  raiseFlag(scene);
  for (const listener of listeners()) {
    const refusal = listener.beforeTool?.(scene, judged);
    if (refusal) return refusal;
  }
  return undefined;
}

/** For this long, the hook after each tool starts a process to look for the note of a save. */
const NOTE_FLAG_MS = 30_000;

export interface SessionResult extends GateResult {
  /** Unless it is, the call's end need not be reported. */
  readonly followed: boolean;
  /** For the model, with the call's result: what was saved, and context that was due. */
  readonly note?: string;
}

export interface SessionGate {
  /** The gate's `check`, and then what runs and opt-in gates have to say. It never throws. */
  beforeTool(call: SessionCall): SessionResult;
}

export async function createSessionGate(): Promise<SessionGate> {
  const gate = await createGate();
  return {
    beforeTool(call) {
      let followed = false;
      let context: string | undefined;
      const result = gate.check(call, ({ use, place, config, decision, conversation }) => {
        const scene = sceneWith(call, place.workspace, config);
        if (!scene) return undefined;
        followed = isFollowed(scene);
        const judged = { call, use, cwd: place.cwd, decision, heldTo: conversation?.role };
        const refusal =
          (judged.heldTo ? roles.orderRefusal(judged) : undefined) ?? (followed ? review(scene, judged) : undefined);
        // Hosts pass on nothing else with a refusal.
        if (!refusal && decision.verdict === "allow")
          context = joined([...takeUntold(scene, conversation), ...instructionsFor(scene, judged)]);
        return refusal;
      });
      const note = joined([result.saved?.note, context]);
      if (note && call.hearsOfSavesAt) keepNote(call, "saves", note);
      if (note && call.hearsOfSavesAt === "after-tool") raiseFlag(call, NOTE_FLAG_MS);
      return { ...result, followed, note };
    },
  };
}

async function tellListeners(ref: SessionRef, event: SessionEvent): Promise<Note> {
  try {
    const scene = sceneOf(ref);
    const saves = event.type === ref.hearsOfSavesAt ? joined(takeNotes(ref, "saves")) : undefined;
    // These can start a run or bear on the context, and come once a turn at most.
    const isRare = event.type === "start" || event.type === "prompt" || event.type === "compaction";
    if (!scene || !(isRare || isFollowed(scene))) return saves ? { context: saves } : {};
    const heard = await Promise.all(listeners().map((listener) => listener.on?.(scene, event)));
    const notes = heard.filter((note) => note !== undefined);
    return {
      context: joined([saves, ...notes.map(({ context }) => context)]),
      notice: joined(notes.map(({ notice }) => notice)),
      handled: notes.some(({ handled }) => handled),
    };
  } catch (error) {
    return { notice: failure(error) };
  }
}

/** Reports an event to the gate and the workflows. It never rejects: what goes wrong is a notice. */
export async function notify(ref: SessionRef, event: SessionEvent): Promise<Note> {
  if (event.type === "start" && !isChild(ref)) reportStart(ref, event.source);
  const saved = event.type === "prompt" && !isChild(ref) ? reportPrompt(ref) : undefined;
  const note = await tellListeners(ref, event);
  return saved?.notice ? { ...note, notice: joined([note.notice, saved.notice]) } : note;
}

/** Says whether the agent may end its turn. It may run checks, for minutes. It never rejects: what goes wrong lets go. */
export async function beforeStop(ref: SessionRef, stop: Stop = {}): Promise<StopAnswer> {
  try {
    const scene = sceneOf(ref);
    if (!scene || !isFollowed(scene) || endsHandoff(scene)) return { kind: "let-go" };
    const notices: (string | undefined)[] = [];
    for (const listener of listeners()) {
      const answer = await listener.stop?.(scene, stop);
      if (answer?.kind === "continue") return answer;
      notices.push(answer?.notice);
    }
    return { kind: "let-go", notice: joined(notices) };
  } catch (error) {
    return { kind: "let-go", notice: failure(error) };
  }
}
