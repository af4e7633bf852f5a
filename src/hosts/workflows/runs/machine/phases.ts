import { KINDS, type Need, type Phase } from "./kinds.ts";
import type { Evidence, Item, Ledger, Run } from "./model.ts";

export const isOpen = ({ status }: Run): boolean => status === "running" || status === "paused";

export const phasesOf = ({ kind }: Run): readonly Phase[] => KINDS[kind].phases;

export const phaseOf = (run: Run): Phase | undefined => phasesOf(run)[run.phase];

/** Until then, only plan files can be written. */
export const lacksApproval = (run: Run): boolean =>
  run.approvedAt === undefined && phasesOf(run).some(({ needs }) => needs.includes("approval"));

/** The plan that is ready for the person, if there is one. */
export function planToApprove(run: Run): string | undefined {
  const phase = phaseOf(run);
  return isOpen(run) && lacksApproval(run) && phase?.needs.includes("approval") ? run.notes[phase.name] : undefined;
}

/** The person may have another plan in mind than this one. */
export const isUnseen = ({ shown = [] }: Run, plan: string): boolean => shown.some((text) => text !== plan);

export const freshEvidence = (run: Run, { revision, tree }: Ledger): Evidence[] =>
  run.evidence.filter((one) => one.revision === revision && one.tree === tree);

export function unprovenChecks(run: Run, ledger: Ledger): Run["checks"] {
  const proven = freshEvidence(run, ledger).map(({ command }) => command);
  return run.checks.filter(({ command }) => !proven.includes(command));
}

export function hasEvidence(run: Run, ledger: Ledger): boolean {
  const required = run.checks.filter((check) => check.required);
  if (run.research && run.hasRead && !run.hasChanged && required.every(({ isFound }) => isFound)) return true;
  if (required.length > 0) return !unprovenChecks(run, ledger).some((check) => check.required);
  return freshEvidence(run, ledger).some(({ runsTests }) => runsTests || !run.needsTests) && !run.owed?.length;
}

export const openItems = (items: readonly Item[]): string[] =>
  items.flatMap(({ state, text }) => (state === "open" ? text : []));

/** A todo holds only the start of a long goal. */
const MAX_MATCHED_WORDS = 24;
const MAX_SET_ASIDE = 100;

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

const wordsOf = (text: string, count?: number): string =>
  ` ${text.toLowerCase().match(WORD)?.slice(0, count).join(" ") ?? text} `;

/** An item stays set aside until it is taken up again: removing it does not hide it. */
export function withSetAside(run: Run): Run {
  const items = [...run.boxes, ...run.todos];
  const present = new Set(items.map(({ text }) => wordsOf(text)));
  const isGone = (text: string) => {
    const unlabelled = text.replace(/^\W*(?:blocked|deferred)\W*:|\b(?:blocked|deferred)\b.*/is, "");
    return !present.has(wordsOf(text)) && !present.has(wordsOf(unlabelled));
  };
  const now = items.flatMap(({ state, text }) => (state === "set-aside" ? text : []));
  return { ...run, setAside: [...new Set([...now, ...(run.setAside ?? []).filter(isGone)])].slice(0, MAX_SET_ASIDE) };
}

/** A lone goal is met when the rest is. Each of several needs a closed todo or checkbox that names it. */
export function openGoals({ goals, todos, boxes }: Run): string[] {
  const closed = [...todos, ...boxes].flatMap(({ state, text }) => (state === "open" ? [] : wordsOf(text)));
  return goals.length < 2
    ? []
    : goals.filter((goal) => !closed.some((text) => text.includes(wordsOf(goal, MAX_MATCHED_WORDS))));
}

const IS_MET: Readonly<Record<Need, (run: Run, ledger: Ledger, phase: Phase) => boolean>> = {
  read: (run) => run.hasRead,
  change: (run) => run.hasChanged || run.research || run.unchanged === "confirmed",
  goals: (run) => openGoals(run).length === 0,
  todos: (run) => openItems(run.todos).length === 0,
  boxes: (run) => openItems(run.boxes).length === 0 && !run.checklist?.lost,
  evidence: hasEvidence,
  note: (run, _, { name }) => name in run.notes,
  approval: (run) => !lacksApproval(run),
};

export const unmet = (run: Run, ledger: Ledger, phase: Phase): Need[] =>
  phase.needs.filter((need) => !IS_MET[need](run, ledger, phase));

/** Puts a run in its first phase that lacks something. Going back drops the notes of later phases. */
export function placed(run: Run, ledger: Ledger): Run {
  const phases = phasesOf(run);
  const lacking = phases.findIndex((phase) => unmet(run, ledger, phase).length > 0);
  const phase = lacking < 0 ? phases.length : lacking;
  if (phase === run.phase) return run;
  const reached = phases.slice(0, phase + 1).map(({ name }) => name);
  const notes = Object.fromEntries(Object.entries(run.notes).filter(([name]) => reached.includes(name)));
  return { ...run, phase, notes, inPhase: {}, progressed: run.progressed || phase > run.phase };
}

/** Takes each note whose turn it is. One that comes early does not count, then or later. */
export function withNotes(run: Run, ledger: Ledger, notes: Readonly<Record<string, string>>): Run {
  const phase = phaseOf(run);
  const text = phase?.note && notes[phase.name];
  if (!phase || !text || (phase.noteAfter && !run.inPhase[phase.noteAfter])) return run;
  const next = placed({ ...run, notes: { ...run.notes, [phase.name]: text } }, ledger);
  return next.phase > run.phase ? withNotes(next, ledger, notes) : next;
}
