import type { JudgedEffect } from "../../../policy/index.ts";
import { Input } from "../../gate/index.ts";
import { isNoteName, type JudgedCall, nameIn, type Scene } from "../session/index.ts";

export interface Edit extends JudgedEffect {
  readonly path: string;
  /** From the workspace. */
  readonly name: string;
}

/** A call, as the gates see it. */
export interface Action extends JudgedCall {
  readonly input: Input;
  /** What the agent itself writes or deletes in the workspace, apart from plans and handoffs. */
  readonly edits: readonly Edit[];
}

/** A build's output is not the agent's edit, nor is the log of a check, nor a folder or an empty file. */
function isOwnEdit({ kind, via, access }: JudgedEffect): boolean {
  const isWrite = kind === "write" && (access === "replace" || access === "edit");
  return (isWrite || kind === "delete") && via.every((step) => step.startsWith("inline "));
}

export function actionOf(judged: JudgedCall, { workspace }: Scene): Action {
  const edits = judged.decision.effects.filter(isOwnEdit).flatMap(({ path, ...effect }) => {
    const name = path && nameIn(workspace, path);
    return path && name && !isNoteName(name) && !/\.log$/i.test(name) ? { ...effect, path, name } : [];
  });
  return { ...judged, input: new Input(judged.call.input), edits };
}
