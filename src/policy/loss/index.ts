import type { OnlyCopy, Stake } from "../effects/index.ts";
import type { Analysis, GitStep, SecretSearch, Step, Target } from "../evaluate/index.ts";
import /* defer */ * as archives from "./archives.ts";
import { FileLoss } from "./file-steps.ts";
import { GitLoss } from "./git-steps.ts";
import { Reach } from "./reach.ts";
import { SecretFinder } from "./secrets.ts";
import { Survey } from "./survey.ts";
import { Transfers } from "./transfers.ts";

const finders = new WeakMap<Analysis, SecretFinder>();

export function findSecret(target: Target, analysis: Analysis): SecretSearch {
  const finder = finders.get(analysis) ?? new SecretFinder(analysis);
  finders.set(analysis, finder);
  return finder.find(target);
}

export function takenBy(target: Target, paths: readonly string[], { boundary }: Analysis): string[] {
  const reach = new Reach(target, boundary);
  return paths.filter((path) => reach.takes(path, boundary.disk.kindBefore(path)));
}

export function takenByGit(step: GitStep, paths: readonly string[], analysis: Analysis) {
  const survey = new Survey(analysis);
  const git = new GitLoss(analysis, survey, new Transfers(analysis, survey));
  return {
    picked: paths.filter((path) => git.picksOtherVersionOf(path, step)),
    reverted: paths.filter((path) => git.takesChangesTo(path, step)),
  };
}

/** What all of a command's edits may spend. Their files are listed only to be saved, so they do not get all there is. */
const EDIT_STEPS = 20_000;

const destroys = (step: Step): boolean => (step.kind === "git" ? step.use.kind !== "abort" : step.fate === "destroyed");

/** Gives each effect that could lose something its stake. What destroys comes first, since it asks if the budget ends. */
export function weighLosses(analysis: Analysis): void {
  const { budget, journal } = analysis;
  const survey = new Survey(analysis);
  const transfers = new Transfers(analysis, survey);
  const git = new GitLoss(analysis, survey, transfers);
  const files = new FileLoss(analysis, survey, git, transfers);
  const forEdits = budget.share(EDIT_STEPS, 1);
  const steps = journal.steps.filter((step) => step.matters);
  budget.attempt(() => {
    for (const step of steps) if (step.kind === "file") files.aim(step);
  });
  for (const step of [...steps.filter(destroys), ...steps.filter((step) => !destroys(step))]) {
    const found = new Map<string, OnlyCopy>();
    const add = (file: OnlyCopy) => {
      if (found.get(file.path)?.isKept !== false) found.set(file.path, file);
    };
    let more: Stake["more"];
    let isPartial = true;
    const weigh = () => {
      if (step.kind === "file") more = files.weigh(step, add);
      else if (destroys(step)) more = git.weigh(step, add);
      else git.weigh(step, add);
      isPartial = false;
    };
    budget.attempt(destroys(step) ? weigh : () => analysis.charging(forEdits, weigh));
    const sorted = [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    step.effect.stake = { files: sorted, destroys: destroys(step), isPartial, more };
  }
}

export const memberPaths: typeof archives.memberPaths = (unpacks, analysis) => archives.memberPaths(unpacks, analysis);
