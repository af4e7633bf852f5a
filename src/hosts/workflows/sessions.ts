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
import { listeners } from "./listeners.ts";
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
  const { host, session, cwd, project, env, platform, shell, subagent, agent, parent, id, hearsLate } = ref;
  if (!session || !workspace) return undefined;
  return {
    host,
    session,
    cwd,
    project,
    env,
    platform,
    shell,
    subagent,
    agent,
    parent,
    id,
    hearsLate,
    child: isChild(ref),
    workspace,
    config,
  };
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

export interface SessionGate {
  /**
   * The gate's `check`, and then what runs and opt-in gates have to say. It never throws. Unless the call is `followed`,
   * its end need not be reported.
   */
  beforeTool(call: SessionCall): GateResult & { readonly followed: boolean };
}

export async function createSessionGate(): Promise<SessionGate> {
  const gate = await createGate();
  return {
    beforeTool(call) {
      let followed = false;
      const result = gate.check(call, ({ use, place, config, decision }) => {
        const scene = sceneWith(call, place.workspace, config);
        if (!scene || !isFollowed(scene)) return undefined;
        followed = true;
        return review(scene, { call, use, cwd: place.cwd, decision });
      });
      if (result.saved?.note && call.hearsOfSavesAt) keepNote(call, "saves", result.saved.note);
      if (result.saved?.note && call.hearsOfSavesAt === "after-tool") raiseFlag(call, NOTE_FLAG_MS);
      return { ...result, followed };
    },
  };
}

const joined = (texts: readonly (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join("\n\n") || undefined;

async function tellListeners(ref: SessionRef, event: SessionEvent): Promise<Note> {
  try {
    const scene = sceneOf(ref);
    const saves = event.type === ref.hearsOfSavesAt ? joined(takeNotes(ref, "saves")) : undefined;
    // These two can start a run or have a recap to give, and come once a turn at most.
    if (!scene || !(event.type === "start" || event.type === "prompt" || isFollowed(scene)))
      return saves ? { context: saves } : {};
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
    const notices: (string | undefined)[] = [];
    for (const listener of scene && isFollowed(scene) ? listeners() : []) {
      const answer = scene && (await listener.stop?.(scene, stop));
      if (answer?.kind === "continue") return answer;
      notices.push(answer?.notice);
    }
    return { kind: "let-go", notice: joined(notices) };
  } catch (error) {
    return { kind: "let-go", notice: failure(error) };
  }
}
