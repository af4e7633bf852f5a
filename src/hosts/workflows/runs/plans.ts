import { redact } from "../../../audit/index.ts";
import { readUserFile } from "../../../config/index.ts";
import { isNoteName, isPlanName, type Workspace } from "../session/index.ts";
import { type Item, openItems, type Run, type Sight } from "./machine/index.ts";
import { slashed } from "./project-files.ts";

const MAX_ITEM_LENGTH = 300;

const namesOf = ({ workspace, config }: Workspace, path: string): string[] => [
  slashed(workspace, path),
  `~/${slashed(config.folders.home, path)}`,
];

/** `path` is absolute. */
export const isPlanFile = (where: Workspace, path: string): boolean => namesOf(where, path).some(isPlanName);

export const isNoteFile = (where: Workspace, path: string): boolean => namesOf(where, path).some(isNoteName);

/** Only as a label: "fix the blocked queue" is work to do. */
const SET_ASIDE =
  /^\W*(?:blocked|deferred)\W*?:|[([]\s*(?:blocked|deferred)\b|[-–—,:]\s+[*_]*(?:blocked|deferred)(?:[*_.]*$|:| by | on | until )/i;

/** The label outweighs a tick, since some todo tools have no other way to close an item. */
export function itemOf(given: string, state: Item["state"]): Item {
  const text = redact(given.slice(0, 4 * MAX_ITEM_LENGTH)).slice(0, MAX_ITEM_LENGTH);
  return { text, state: SET_ASIDE.test(text) ? "set-aside" : state };
}

/** Marks the lines of code blocks, whose headings and checkboxes are only examples. */
function linesOf(text: string): { line: string; isCode: boolean }[] {
  let fence: string | undefined;
  return text.split(/\r\n?|\n/).map((line) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    const isCode = fence !== undefined || mark !== undefined;
    if (mark) fence = fence === undefined ? mark : mark.startsWith(fence) ? undefined : fence;
    return { line, isCode };
  });
}

export const boxesIn = (text: string): Item[] =>
  linesOf(text).flatMap(({ line, isCode }) => {
    const [, mark, label] = (!isCode && /^\s*(?:[-*+]|\d+[.)])\s+\[([ xX~-])\]\s+(\S.*)/.exec(line)) || [];
    return label ? itemOf(label.trimEnd(), mark === " " ? "open" : /x/i.test(mark ?? "") ? "done" : "set-aside") : [];
  });

export function countBoxes(path: string): NonNullable<Sight["checklist"]> {
  const boxes = boxesIn(readUserFile(path) ?? "");
  return { items: boxes.length, open: openItems(boxes).length };
}

/** The text under each heading that is just the name of a phase. */
export function sectionsIn(text: string, names: readonly string[]): [string, string][] {
  const sections = new Map<string, string[]>();
  let current: string[] = [];
  for (const { line, isCode } of linesOf(text)) {
    const name = isCode ? undefined : /^##\s+(\w+):?\s*$/.exec(line)?.[1]?.toLowerCase();
    if (name && names.includes(name)) {
      current = [];
      sections.set(name, current);
    } else current.push(line);
  }
  return [...sections].map(([name, lines]) => [name, redact(lines.join("\n").trim())]);
}

const BOX = /^(\s*(?:[-*+]|\d+[.)])\s+)\[[ xX~-]\]/gm;
const LABEL = /[*_]*[([][ \t]*(?:blocked|deferred)\b[^)\]\n]*[)\]][*_]*/gi;
const RECORD_OF_WORK = /^\s*(?:## (?:build|verify)\b|$)/i;

/** Ticking a step or setting it aside leaves the plan the same, and so does a section about the work below it. */
export function revisionOf({ approvedAt, notes }: Run, text: string): string | undefined {
  const steps = (plan = "") => plan.replace(BOX, "$1").replace(LABEL, "").replace(/\s+/g, " ").trim();
  const [approved, now] = [steps(notes.plan), steps(text)];
  const isSame = now.startsWith(approved) && RECORD_OF_WORK.test(now.slice(approved.length));
  return approvedAt === undefined || isSame ? undefined : text;
}
