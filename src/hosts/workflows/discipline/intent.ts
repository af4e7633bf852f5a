import { basename, dirname } from "node:path";
import type { JudgedEffect } from "../../../policy/index.ts";
import { isNoteName, isPlanName, nameIn } from "../session/index.ts";
import type { Action } from "./action.ts";
import { fieldTexts } from "./content.ts";
import { filesAt } from "./files.ts";
import type { Moment } from "./gate.ts";
import { digest, type Intent } from "./memory.ts";

const TOOLS = {
  lists: /^(?:ls|glob|list(?:dir(?:ectory)?)?|directorytree|findfiles|filesearch|lsp|codesearch)$/,
  loadsSkill: /^(?:activate|load|use)?skill$/,
  showsPlan: /^(?:exitplanmode|planexit)$/,
  collects:
    /^(?:taskoutput|getcommandorsubagentoutput|wait(?:agent|commandsorsubagents)?|closeagent|taskstop|killcommandorsubagent)$/,
  /** These return at once, and leave it to the agent to fetch the result. */
  spawnsInBackground: /^spawnagent$/,
} as const;
const LISTING_PROGRAMS = /^(?:ls|find|fd|tree|eza|dir|gci|get-childitem)$/i;
const RUNS_CODE = new Set(["run", "install", "run-package", "unknown-program", "unknown-option", "unreadable"]);

const toolIs = ({ call }: Action, kind: keyof typeof TOOLS): boolean =>
  TOOLS[kind].test(call.tool.toLowerCase().replace(/[_-]/g, ""));

const shows = ({ kind, access }: JudgedEffect): boolean => kind === "read" && access === "show";

function spawnOf(action: Action): Intent["spawn"] {
  const { call, use, input } = action;
  if (use.kind !== "spawn") return undefined;
  const asked = input.named("background") ?? input.named("run_in_background");
  return {
    agent: fieldTexts(call.input, "agent")[0]?.slice(0, 64).toLowerCase(),
    background: asked === true || toolIs(action, "spawnsInBackground"),
  };
}

export function intentOf(action: Action, { scene: { workspace }, memory: { plan } }: Moment): Intent {
  const { call, use, decision, edits } = action;
  const pathsOf = (effects: readonly JudgedEffect[]) => effects.flatMap(({ path }) => path ?? []);
  const namesOf = (effects: readonly JudgedEffect[]) => pathsOf(effects).flatMap((one) => nameIn(workspace, one) ?? []);
  const reads = decision.effects.filter(shows);
  // A search of a tree shows only the lines that match.
  const shown = pathsOf(reads.filter(({ recursive }) => !recursive)).flatMap(filesAt);
  const writes = decision.effects.filter(({ kind }) => kind === "write");
  const lists = toolIs(action, "lists") || decision.effects.some(({ program = "" }) => LISTING_PROGRAMS.test(program));
  const looks = edits.length === 0 && (lists || namesOf(reads).length > 0);
  const sendsPlan = use.kind === "spawn" && plan !== undefined && JSON.stringify(call.input).includes(basename(plan));
  return {
    files: [
      ...shown,
      ...pathsOf(writes.filter(({ access }) => access !== "permissions" && access !== "create")).flatMap(filesAt),
    ].filter((path) => nameIn(workspace, path)),
    isCommand: use.isCommand,
    look: looks ? digest([call.tool, use.isCommand ? use.text : call.input]) : undefined,
    skills: [
      ...shown.flatMap((path) => (/^skill\.md$/i.test(basename(path)) ? basename(dirname(path)) : [])),
      ...(toolIs(action, "loadsSkill") ? fieldTexts(call.input, "skill") : []),
    ].map((name) => name.slice(0, 128).toLowerCase()),
    writesPlan: namesOf(writes).find(isPlanName),
    reviewsPlan: sendsPlan || toolIs(action, "showsPlan"),
    spawn: spawnOf(action),
    collects: toolIs(action, "collects") ? fieldTexts(call.input, "id") : undefined,
  };
}

/** Whether the diagnostics could come out differently after this call. */
export function mayChangeWorkspace({ use, decision }: Action, workspace: string): boolean {
  const changes = ({ kind, rule, path }: JudgedEffect) => {
    if (kind === "vcs") return rule === "vcs-change" || rule === "discard-work";
    const name = (kind === "write" || kind === "delete") && path && nameIn(workspace, path);
    return name ? !isNoteName(name) : RUNS_CODE.has(kind);
  };
  return use.kind === "spawn" || decision.effects.some(changes);
}
