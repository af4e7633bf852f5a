import { commandIn, type Note, type Scene } from "../session/index.ts";
import { approveRun, briefingFor, cancelRun, resumeRun } from "./control.ts";
import { besideKeyword } from "./goals.ts";
import { isOpen, type RunKind, runOf } from "./machine/index.ts";
import { requestIn } from "./request.ts";
import { startRun } from "./start.ts";
import { statusesIn, statusLines, statusOf } from "./status.ts";
import { ownerOf, readLedger } from "./store.ts";

const STARTS: Readonly<Record<string, RunKind>> = { loop: "loop", autopilot: "autopilot", lifecycle: "lifecycle" };
const NAMES = [...Object.keys(STARTS), "status", "approve", "cancel", "resume"];
/** A lone word like this is a mistyped id, and not a reason. */
const LIKE_AN_ID = /^(?=.*\d)[a-z\d]{8}(?:\.\d+)?$/;

/** The run that an order means: the one that it names, else the session's own, else the only one. Other words are free. */
function idIn(scene: Scene, rest: string): string | undefined {
  const ledger = readLedger(scene);
  const [first] = rest.trim().split(/[\s:,]+/);
  if (LIKE_AN_ID.test(rest.trim()) || ledger.runs.some(({ id }) => id === first)) return first;
  const open = ledger.runs.filter(isOpen);
  return open.length === 1 && !runOf(ledger, ownerOf(scene)) ? open[0]?.id : undefined;
}

async function carryOut(scene: Scene, name: string, rest: string): Promise<Note> {
  if (name === "cancel") return { handled: true, notice: cancelRun(scene, idIn(scene, rest)).summary };
  if (name === "status") {
    const status = statusOf(scene, true) ?? statusesIn(scene, { looksAtTests: true })[0];
    return { handled: true, notice: status ? statusLines(status).join("\n") : "This workspace has no run." };
  }
  const kind = STARTS[name];
  const started = kind && (await startRun(scene, { ...requestIn(rest), kind }));
  const { summary } = started ?? (name === "approve" ? approveRun : resumeRun)(scene, idIn(scene, rest));
  return { notice: [summary, ...(started?.warnings ?? [])].join(" "), context: briefingFor(scene) };
}

/** Carries out a prompt that is one of our commands. */
export async function obey(scene: Scene, prompt: string): Promise<Note | undefined> {
  const order = commandIn(prompt);
  const goal = !order && scene.config.hosts.runs?.keywords ? besideKeyword(prompt) : undefined;
  const { name = "", rest = "" } = goal ? { name: "loop", rest: goal } : (order ?? {});
  if (!NAMES.includes(name) || scene.child) return undefined;
  // The session's own run, or the one that waits for it, goes on.
  if (goal && [ownerOf(scene), undefined].some((owner) => runOf(readLedger(scene), owner))) return undefined;
  try {
    return await carryOut(scene, name, rest);
  } catch (error) {
    // A prompt with a keyword is meant for the agent, with or without a run.
    return { handled: !goal, notice: `omx-policy: ${(error as Error).message}` };
  }
}

/** Our prompts, DSH's commands and OpenClaw's gateway methods. */
const ORDER = /om[xe]-(?:approve|cancel|resume)\b|autopilot\.(?:stop|cleanup|resume|resume_run|setGoal|activate)\b/;

/** Text with which a scheduled prompt or a host's own client could pass for the person. */
export const holdsAnOrder = (input: unknown): boolean => ORDER.test(JSON.stringify(input) ?? "");
