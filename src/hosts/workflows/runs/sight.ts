import { readUserFile } from "../../../config/index.ts";
import type { Workspace } from "../session/index.ts";
import { phasesOf, type Run, type Sight } from "./machine/index.ts";
import { boxesIn, countBoxes, isPlanName, revisionOf, sectionsIn } from "./plans.ts";
import { slashed } from "./project-files.ts";
import { testChanges } from "./test-files.ts";
import { survey } from "./tree.ts";

const MAX_BOXES = 200;

/** It leaves out plan files, so that ticking a box does not make the check run again. */
export function surveyFor(where: Workspace, run: Pick<Run, "plans" | "hashesFolders">) {
  const plans = run.plans
    .map((plan) => slashed(where.workspace, plan))
    .filter((name) => !isPlanName(name) && !name.startsWith("../"));
  return survey(where, {
    plans,
    isLeftOut: (name) => isPlanName(name) || plans.includes(name),
    isFlat: !run.hashesFolders,
  });
}

export const treeIn = (where: Workspace, run: Run): Sight["tree"] => surveyFor(where, run).tree;

/** The workspace, the run's plans and its tests as they are now. */
export function sightOf(where: Workspace, run: Run, morePlans: readonly string[] = []): Sight {
  const texts = [...new Set([...run.plans, ...morePlans])].map((path) => readUserFile(path) ?? "");
  const names = phasesOf(run).flatMap(({ name, note }) => (note ? name : []));
  const notes = run.notesFile && readUserFile(run.notesFile);
  const written = sectionsIn(notes ?? "", names);
  const sections = written.filter(([name, text]) => text && text !== run.sections[name]);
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
    revisedPlan: run.notesFile && revisionOf(run, Object.fromEntries(written).plan ?? ""),
  };
}
