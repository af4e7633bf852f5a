import { join } from "node:path";
import type { Decision, JudgedEffect } from "../../../policy/index.ts";
import { isObject } from "../../gate/index.ts";
import type { JudgedCall, Workspace } from "../session/index.ts";
import { isNoteFile } from "./plans.ts";

const CODE = new Set<JudgedEffect["kind"]>(["run", "unknown-program", "unknown-option", "run-package"]);
const HARMLESS = new Set<JudgedEffect["kind"]>(["read", "inspect", "fetch", "verify"]);

export const isWrite = ({ kind }: JudgedEffect): boolean => kind === "write" || kind === "delete";

/** `command` is a user's rule about a whole command or tool, unless it stands for a tool that nobody knows. */
export const isHarmless = ({ kind, rule }: JudgedEffect): boolean =>
  HARMLESS.has(kind) || rule === "inspect" || rule === "read" || (kind === "command" && rule !== "unknown-tool");

export const isReading = (effect: JudgedEffect): boolean =>
  effect.kind === "read" ||
  effect.kind === "fetch" ||
  effect.program === "ls" ||
  (effect.kind === "vcs" && isHarmless(effect));

export const mayChange = (effect: JudgedEffect): boolean => !isHarmless(effect) && !isWrite(effect);

/** The host reports on starting such a command, not on its end. */
export const isDetached = ({ tool, input }: JudgedCall["call"]): boolean =>
  /^monitor$/i.test(tool) ||
  (isObject(input) && Object.entries(input).some(([key, value]) => /background/i.test(key) && value === true));

/** The first effect that a run whose plan is not approved must not have. */
export function beyondPlanning(where: Workspace, { effects }: Decision): JudgedEffect | undefined {
  const isPlanning = ({ kind, path, program }: JudgedEffect) =>
    kind === "write" && path !== undefined && isNoteFile(where, program === "mkdir" ? join(path, "plan.md") : path);
  return effects.find((effect) => !isHarmless(effect) && !isPlanning(effect));
}

export const runsUnreadCode = ({ effects }: Decision): boolean => effects.some(({ kind }) => CODE.has(kind));

const FILE_TOOLS = /^(?:read|search|write|edit|editor|create|delete|move|copy|patch)$/;
/** Tools that only search, keep the agent's own lists, or speak to the person. */
const KEEPS_TEXT =
  /^(?:todo\w+|writetodos|updateplan|task(?:create|update)|exitplanmode|askuser\w*|requestuserinput|question|think|glob|\w*search)$/;

/** Whether text in a call could arrive somewhere as a prompt. A tool can unless it is known not to. */
export function mayDeliverPrompt({ use, decision }: JudgedCall): boolean {
  if (use.kind === "shell" || use.kind === "powershell")
    return decision.effects.some((effect) => effect.kind === "fetch" || (effect.kind !== "vcs" && mayChange(effect)));
  const isOwnText = use.kind === "harmless" && KEEPS_TEXT.test(use.name.toLowerCase().replace(/[_-]/g, ""));
  return !isOwnText && !FILE_TOOLS.test(use.kind);
}
