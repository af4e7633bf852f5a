import type { Debt, Run, Step } from "./model.ts";

const isWithin = (word: string, wider: string): boolean =>
  word === wider || word.startsWith(`${wider}/`) || word.startsWith(`${wider}::`);

/** Each word narrows a checker. So `pytest` covers `pytest tests/a.py`, even if that path was mistyped. */
const covers = ([program, ...words]: Step, failed: Step): boolean =>
  program === failed[0] && words.every((wider) => failed.some((word) => isWithin(word, wider)));

export const afterPass = (owed: readonly Debt[], signature: string, passed: readonly Step[]): Debt[] =>
  owed
    .filter((debt) => debt.signature !== signature)
    .map((debt) => ({ ...debt, steps: debt.steps.filter((failed) => !passed.some((step) => covers(step, failed))) }))
    .filter(({ steps }) => steps.length > 0);

/** The shell could not start the program, so nothing was checked. */
const NOT_STARTED = [126, 127];

export function afterFail(owed: readonly Debt[], debt: Debt, exitCode = 1): readonly Debt[] {
  const isKnown = owed.some(({ steps }) => JSON.stringify(steps) === JSON.stringify(debt.steps));
  return isKnown || debt.steps.length === 0 || NOT_STARTED.includes(exitCode) ? owed : [...owed, debt];
}

/** The demands of a paused run that may be mistaken, which only the person can tell. A resume drops just these. */
export function disputesOf({ status, owed = [], evidence, altered, checklist, needsTests }: Run) {
  const isPaused = status === "paused";
  return {
    // A failure clears the evidence, so here another check has passed since.
    owed: isPaused && evidence.length > 0 ? owed : [],
    lacksTests: isPaused && needsTests === true && evidence.length > 0 && !evidence.some(({ runsTests }) => runsTests),
    altered: isPaused ? altered : undefined,
    lost: isPaused ? (checklist?.lost ?? 0) : 0,
  };
}

export function waived(run: Run): Run {
  const { owed, lacksTests, altered, lost } = disputesOf(run);
  const { checklist } = run;
  return {
    ...run,
    ...(owed.length > 0 && { owed: [] }),
    ...(lacksTests && { needsTests: false }),
    ...(altered && { pins: { ...run.pins, ...altered }, altered: undefined, rejected: undefined }),
    ...(checklist && lost > 0 && { checklist: { path: checklist.path, items: checklist.items - lost } }),
  };
}
