import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { unlessMissing } from "../../audit/index.ts";
import { reportFault } from "../../debug.ts";
import type { Speaker } from "./call.ts";
import { pathOf } from "./conversation.ts";
import { stateOf } from "./events.ts";

const MAX_NOTES = 5;

const notesPath = (speaker: Speaker, topic: string): string =>
  `${pathOf(stateOf(speaker), speaker.host, speaker.session ?? "")}.${topic}`;

/** Leaves a line for a later event of the session, which may be answered by another process. */
export function keepNote(speaker: Speaker, topic: string, line: string): void {
  try {
    const path = notesPath(speaker, topic);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    appendFileSync(path, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    reportFault(error);
  }
}

export const lastNote = (speaker: Speaker, topic: string): string | undefined =>
  unlessMissing(() => readFileSync(notesPath(speaker, topic), "utf8"))
    ?.split("\n")
    .at(-2);

/** When a line was last left, in milliseconds since 1970. */
export const timeOfNote = (speaker: Speaker, topic: string): number | undefined =>
  unlessMissing(() => statSync(notesPath(speaker, topic)).mtimeMs);

/** The last few. Each is given only once. */
export function takeNotes(speaker: Speaker, topic: string): string[] {
  const path = notesPath(speaker, topic);
  const text = unlessMissing(() => readFileSync(path, "utf8"));
  if (text !== undefined) rmSync(path, { force: true });
  return text?.trim().split("\n").slice(-MAX_NOTES) ?? [];
}
