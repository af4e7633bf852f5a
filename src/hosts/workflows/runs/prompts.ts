import type { Note, Scene } from "../session/index.ts";
import { approveRun, briefingFor, cancelRun, resumeRun } from "./control.ts";
import type { RunKind } from "./machine/index.ts";
import { type RunRequest, startRun } from "./start.ts";
import { statusesIn, statusLines, statusOf } from "./status.ts";

const STARTS: Readonly<Record<string, RunKind>> = { loop: "loop", autopilot: "autopilot", lifecycle: "lifecycle" };
const COMMAND = /^\s*\/?(?:omx-policy:)?omx-(loop|autopilot|lifecycle|status|approve|cancel|resume)(?:\s+(.*))?$/s;
const KEYWORD = /^\s*(?:ulw|ultrawork)\b[\s:,]+(\S.*)$/is;
const OPTION =
  /(?:^|\s)--(?:(research)(?!\S)|(verify|plan|max-rounds)[= ]\s*(?:"([^"]*)"|'([^']*)'|(\S.*?(?=\s--(?:research|verify|plan|max-rounds)\b|$))))/gm;

/** `fix the parser --verify "npm test"`. The goal is prose, so it is not split into shell words. */
export function requestIn(text: string): RunRequest {
  const options = [...text.matchAll(OPTION)].map(([, flag, name, ...values]) => [flag ?? name, values.join("").trim()]);
  const all = (wanted: string) => options.flatMap(([name, value]) => (name === wanted ? (value ?? "") : []));
  const [rounds] = all("max-rounds");
  return {
    goals: [text.replace(OPTION, "")],
    verify: all("verify"),
    research: all("research").length > 0,
    plan: all("plan")[0],
    maxRounds: rounds === undefined ? undefined : Number(rounds),
  };
}

async function carryOut(scene: Scene, name: string, rest: string): Promise<Note> {
  const id = rest.trim() || undefined;
  if (name === "cancel") return { handled: true, notice: cancelRun(scene, id).summary };
  if (name === "status") {
    const status = statusOf(scene, true) ?? statusesIn(scene)[0];
    return { handled: true, notice: status ? statusLines(status).join("\n") : "This workspace has no run." };
  }
  const kind = STARTS[name];
  const started = kind && (await startRun(scene, { ...requestIn(rest), kind }));
  const { summary } = started ?? (name === "approve" ? approveRun : resumeRun)(scene, id);
  return { notice: [summary, ...(started?.warnings ?? [])].join(" "), context: briefingFor(scene) };
}

/** Carries out a prompt that is one of our commands. */
export async function obey(scene: Scene, prompt: string): Promise<Note | undefined> {
  const goal = scene.config.hosts.runs?.keywords ? KEYWORD.exec(prompt)?.[1] : undefined;
  const [, name, rest = ""] = goal ? ["", "loop", goal] : (COMMAND.exec(prompt) ?? []);
  if (!name || scene.child) return undefined;
  try {
    return await carryOut(scene, name, rest);
  } catch (error) {
    return { handled: true, notice: `omx-policy: ${(error as Error).message}` };
  }
}

/** Our prompts, DSH's commands and OpenClaw's gateway methods. */
const ORDER = /om[xe]-(?:approve|cancel|resume)\b|autopilot\.(?:stop|cleanup|resume|resume_run|setGoal|activate)\b/;

/** Text with which a scheduled prompt or a host's own client could pass for the person. */
export const holdsAnOrder = (input: unknown): boolean => ORDER.test(JSON.stringify(input) ?? "");
