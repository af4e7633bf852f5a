import { nameIn, type Scene } from "../session/index.ts";
import type { Action } from "./action.ts";
import { anchorObjection } from "./anchors.ts";
import { fieldTexts } from "./content.ts";
import { filesAt, textOf } from "./files.ts";
import type { DisciplineGate, Objection } from "./gate.ts";
import { digest } from "./memory.ts";

/** A sub-agent may share its parent's session, but not what it has read. */
const keyOf = ({ agent = "" }: Scene, path: string): string => `${agent}:${path}`;

export const hashesOf = (scene: Scene, paths: readonly string[]): Record<string, string> =>
  Object.fromEntries(
    paths.flatMap((path) => {
      const text = textOf(path);
      return text === undefined ? [] : [[keyOf(scene, path), digest(text)]];
    }),
  );

/** A model that runs out of output sends a write with nothing in it. In a shell, `> file` is meant. */
function emptying({ call, use }: Action, name: string, text: string): Objection | undefined {
  const isBlank = (kind: "whole" | "new") => fieldTexts(call.input, kind).every((one) => one.trim() === "");
  const takesAll =
    use.kind === "write" ||
    (use.kind === "editor" && fieldTexts(call.input, "whole").length > 0) ||
    fieldTexts(call.input, "old").some((old) => old.trim() === text.trim());
  if (!takesAll || !isBlank("whole") || !isBlank("new")) return undefined;
  return {
    reason: `This would leave ${name} empty.`,
    advice: "Send its new contents. If it is meant to be empty, truncate or delete it with a shell command.",
  };
}

const toRead = (reason: string): Objection => ({
  subject: reason,
  reason,
  advice: "Read each in a call that changes nothing, with your read tool or `cat`. Then make the change again.",
});

export const readBeforeWrite: DisciplineGate = {
  rule: "read-before-write",
  setting: "readBeforeWrite",
  *beforeChange(action, { scene, memory }) {
    // A formatter takes trees and loses nothing, and a secret is not to be read.
    const blind = action.edits.filter(({ kind, recursive, secret }) => kind === "write" && !recursive && !secret);
    const [unread, stale, others]: [string[], string[], Objection[]] = [[], [], []];
    for (const path of new Set(blind.flatMap((edit) => filesAt(edit.path)))) {
      const [text, name = path] = [textOf(path), nameIn(scene.workspace, path)];
      if (!text?.trim()) continue;
      const known = memory.hashes[keyOf(scene, path)];
      if (known !== digest(text)) (known ? stale : unread).push(name);
      const other = emptying(action, name, text) ?? anchorObjection(action, name, text);
      if (other) others.push({ ...other, subject: other.reason });
    }
    if (unread.length > 0) yield toRead(`You have not read ${unread.join(", ")}.`);
    if (stale.length > 0) yield toRead(`The text of ${stale.join(", ")} has changed since you read it.`);
    yield* others;
  },
};
