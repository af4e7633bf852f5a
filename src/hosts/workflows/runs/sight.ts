import { readUserFile } from "../../../config/index.ts";
import { isNoteName, type Workspace } from "../session/index.ts";
import { isOpen, phasesOf, type Run, type Sight } from "./machine/index.ts";
import { boxesIn, countBoxes, revisionOf, sectionsIn } from "./plans.ts";
import { slashed } from "./project-files.ts";
import { testChanges } from "./test-files.ts";
import { survey } from "./tree.ts";

const MAX_BOXES = 200;

/** It leaves out plan files, so that ticking a box does not make the check run again. */
export function surveyFor(where: Workspace, run: Pick<Run, "plans" | "hashesFolders">) {
  const plans = run.plans
    .map((plan) => slashed(where.workspace, plan))
    .filter((name) => !isNoteName(name) && !name.startsWith("../"));
  return survey(where, {
    plans,
    isLeftOut: (name) => isNoteName(name) || plans.includes(name),
    isFlat: !run.hashesFolders,
  });
}

export const treeIn = (where: Workspace, run: Run): Sight["tree"] => surveyFor(where, run).tree;

/** For the person, who may ask long after the run's last look. */
export const testsNow = (where: Workspace, run: Run): Run["tests"] =>
  isOpen(run) ? testChanges(where, run, surveyFor(where, run).tests) : run.tests;

function sectionsOf(run: Run): [string, string][] {
  const names = phasesOf(run).flatMap(({ name, note }) => (note ? name : []));
  return sectionsIn((run.notesFile && readUserFile(run.notesFile)) ?? "", names);
}

/** The plan in the run's file, if that is no longer the one that was approved. */
export const revisedPlanOf = (run: Run): string | undefined =>
  run.notesFile && revisionOf(run, Object.fromEntries(sectionsOf(run)).plan ?? "");

/** The workspace, the run's plans and its tests as they are now. */
export function sightOf(where: Workspace, run: Run, morePlans: readonly string[] = []): Sight {
  const texts = [...new Set([...run.plans, ...morePlans])].map((path) => readUserFile(path) ?? "");
  const sections = sectionsOf(run).filter(([name, text]) => text && text !== run.sections[name]);
  // The open ones come first, so that a long plan cannot hide them.
  const boxes = texts.flatMap(boxesIn).sort((a, b) => Number(b.state === "open") - Number(a.state === "open"));
  const checklist = run.checklist && countBoxes(run.checklist.path);
  const { tree, tests } = surveyFor(where, run);
  return {
    tree,
    tests: testChanges(where, run, tests),
    boxes: boxes.slice(0, MAX_BOXES),
    checklist,
    sections: Object.fromEntries(sections),
    revisedPlan: revisedPlanOf(run),
  };
}
