import type { Part } from "../catalogue/index.ts";
import { type Effect, type Stake, textOf } from "../effects/index.ts";
import type { Analysis, GitStep, Step } from "../evaluate/index.ts";
import { type EntryKind, isWithin, parentOf } from "../paths/index.ts";
import type { Finding, Repository, State } from "../repository/index.ts";
import { isExcluded } from "./reach.ts";
import { type Add, branchesOf, isSureAt, type Survey } from "./survey.ts";
import type { Transfers } from "./transfers.ts";

const PARTS: Partial<Record<State, Part>> = {
  modified: "tracked",
  staged: "tracked",
  untracked: "untracked",
  ignored: "ignored",
};

/** These change no file. */
const LOOKS = /^(?:read|inspect|fetch|verify|stop-job|show-secrets|show-credential|change-remote)$/;

/** A commit fails when a hook objects, so it counts only before an `&&`. */
const hasSucceeded = (earlier: Step, later: Step): boolean =>
  [...branchesOf(later)].some(
    (branch) =>
      (branch.succeededFrom ?? Number.POSITIVE_INFINITY) <= earlier.index &&
      (earlier.branch === branch || earlier.branch === branch.outer),
  );

/** What git's commands would lose, and what they keep safe for a later step. */
export class GitLoss {
  private readonly steps: ReadonlyMap<Effect, GitStep>;
  private readonly keepers = new Map<Step, readonly GitStep[]>();

  constructor(
    private readonly analysis: Analysis,
    private readonly survey: Survey,
    private readonly transfers: Transfers,
  ) {
    // To later steps, an abort is a change like any other.
    this.steps = new Map(
      analysis.journal.steps.flatMap((step) =>
        step.kind === "git" && step.use.kind !== "abort" ? [[step.effect, step]] : [],
      ),
    );
  }

  private effectsBefore({ effect }: Step): Effect[] {
    const { effects } = this.analysis;
    this.analysis.spend(effects.length / 16);
    return effects.slice(0, effects.indexOf(effect));
  }

  /** The stashes and commits that hold at a step, and the `add`s that those commits took in. */
  private keepersAt(step: Step): readonly GitStep[] {
    let keepers = this.keepers.get(step);
    if (keepers || this.steps.size === 0) return keepers ?? [];
    let staged: GitStep[] = [];
    keepers = [];
    for (const effect of this.effectsBefore(step)) {
      const earlier = this.steps.get(effect);
      const kind = earlier && isSureAt(earlier, step) ? earlier.use.kind : undefined;
      if (earlier && kind === "add") staged.push(earlier);
      else if (earlier && kind === "stash") keepers = [...keepers, earlier];
      else if (earlier && kind === "commit" && hasSucceeded(earlier, step))
        [keepers, staged] = [[...keepers, ...(earlier.use.takesIndex ? staged : []), earlier], []];
      // Such as `stash pop` or `reset`.
      else if (!earlier && effect.kind === "vcs" && effect.operation === "change") [keepers, staged] = [[], []];
    }
    this.keepers.set(step, keepers);
    return keepers;
  }

  private takes({ targets }: GitStep, path: string, kind?: EntryKind): boolean {
    this.analysis.spend(targets.length / 16);
    return targets.some((target) => this.survey.reach(target).takes(path, kind));
  }

  /** Whether an earlier step has put a file's contents into git. */
  hasKept({ path, state }: Pick<Finding, "path" | "state">, step: Step, after?: Effect): boolean {
    const { git, effects } = this.analysis;
    const part = PARTS[state];
    return this.keepersAt(step).some(
      (keeper) =>
        ((part && keeper.use.parts.includes(part)) || (state === "staged" && keeper.use.kind === "commit")) &&
        this.takes(keeper, path) &&
        git.repositoryAt(path) === git.repositoryAt(keeper.folder) &&
        (!after || effects.indexOf(after) < effects.indexOf(keeper.effect)),
    );
  }

  weigh(step: GitStep, add: Add): Stake["more"] {
    const { use } = step;
    const repository = this.analysis.git.repositoryAt(step.folder);
    const config = repository?.config();
    if (!repository || !config) return "unknown";
    const earlier = this.effectsBefore(step);
    const source = use.source && textOf(use.source);
    const movesRefs = source !== "HEAD" && earlier.some((one) => one.kind === "vcs" && one.operation !== "inspect");
    const commit = source === undefined || movesRefs ? undefined : repository.commit(source);
    const isHead = !use.source || source === "HEAD" || (commit !== undefined && commit === repository.commit("HEAD"));
    const note = (finding: Finding) => {
      const isSpared = finding.state === "conflicted" && use.resolves;
      if (finding.state === "staged" && !use.source) return;
      const isKept = use.kind !== "drop" && (this.hasKept(finding, step) || this.isCopied(finding, step));
      add(this.survey.onlyCopy(finding, isSpared || isKept));
    };
    for (const target of step.targets) {
      const reach = this.survey.reach(target);
      const base = isWithin(reach.base, repository.root) ? repository.root : reach.base;
      const skip = (path: string, kind: EntryKind) =>
        !(kind === "directory" ? reach.enters(path) : reach.takes(path, kind)) ||
        this.spares(step, repository, path, kind);
      if (!isWithin(repository.root, base)) continue;
      for (const part of use.parts)
        for (const one of repository.files(part, base, { skip, nested: use.nested })) note(one);
      if (isHead) continue;
      // A file of the other commit takes the place of one that git does not track now.
      const isElsewhere = (path: string, kind: EntryKind) =>
        skip(path, kind) || (commit !== undefined && repository.hasPath(commit, path) === false);
      for (const part of ["untracked", "ignored"] as const)
        for (const one of repository.files(part, base, { skip: isElsewhere })) note(one);
    }
    if (use.movesBranch && !isHead) return "commits";
    if (use.losesMore || config.isOn("submodule.recurse")) return "unknown";
    const staged = use.source ? repository.staged() : [];
    if (!staged || repository.isTracked(repository.root) === undefined) return "unknown";
    const isLost = (path: string) =>
      !this.analysis.boundary.disk.kindBefore(path) &&
      this.takes(step, path) &&
      !this.hasKept({ path, state: "staged" }, step);
    if (staged.some(isLost)) return "staged";
    return earlier.some((effect) => this.mayMakeWork(effect, step, repository)) ? "earlier" : undefined;
  }

  /** Whether a step picks a file from a commit that has it otherwise than it is committed now. */
  picksOtherVersionOf(path: string, step: GitStep): boolean {
    const { picks, source } = step.use;
    const repository = picks && source && this.analysis.git.repositoryAt(step.folder);
    if (!repository || !isWithin(repository.root, path) || !this.takes(step, path)) return false;
    const [theirs, ours] = [textOf(source), "HEAD"].map((revision) => repository.commit(revision ?? ""));
    if (!theirs) return step.targets.some((target) => target.path === path);
    const id = repository.idAt(theirs, path);
    return (id !== undefined || picks === "replacing") && id !== (ours && repository.idAt(ours, path));
  }

  /** Whether a step takes a file out of the work tree, or puts git's version in its place. */
  takesChangesTo(path: string, step: GitStep): boolean {
    const { use } = step;
    const repository = this.analysis.git.repositoryAt(step.folder);
    if (!repository || !isWithin(repository.root, path) || !this.takes(step, path)) return false;
    const [finding] = this.analysis.git.files(path);
    const part = finding && PARTS[finding.state];
    if (!part || this.hasKept(finding, step)) return false;
    const adds = (one: GitStep) => one.use.kind === "add" && one.use.parts.includes(part) && this.takes(one, path);
    const isStaged = finding.state === "staged" || [...this.steps.values()].some(adds);
    if (isStaged) return use.source !== undefined;
    if (!use.parts.includes(part) || this.spares(step, repository, path, "file")) return false;
    for (let folder = parentOf(path); folder.length > repository.root.length; folder = parentOf(folder))
      if (this.spares(step, repository, folder, "directory")) return false;
    return true;
  }

  /** Whether an earlier step has copied a file out of reach. A copy lacks what is staged, which a `source` replaces. */
  private isCopied({ path }: Finding, step: GitStep): boolean {
    return !step.use.source && this.transfers.fateOf(path, step, (other) => this.takes(step, other)) === "kept";
  }

  /** What `git clean` leaves alone. */
  private spares({ use, folder }: GitStep, repository: Repository, path: string, kind: EntryKind): boolean {
    if (use.kind !== "clean" || isWithin(path, folder)) return false;
    if (kind === "directory" && !use.entersFolders && repository.isTracked(path) === false) return true;
    return isExcluded(use.excludes ?? [], path.slice(repository.root.length + 1), kind);
  }

  /** Whether an earlier effect may leave an only copy where `step` reaches. */
  private mayMakeWork(effect: Effect, step: GitStep, repository: Repository): boolean {
    if (!("place" in effect) || effect.kind === "read") return !LOOKS.test(effect.kind);
    const { path, zone } = effect.place;
    if (zone !== "workspace") return zone === "unbounded";
    if (effect.kind === "vcs") {
      const earlier = this.steps.get(effect);
      // After a merge in the same command, the conflicts are not on disk yet.
      if (effect.operation !== "change" || step.use.resolves) return false;
      return !earlier || (earlier.use.kind === "add" && !this.keepersAt(step).includes(earlier));
    }
    if (effect.kind === "delete" || effect.mode === "permissions") return false;
    if (this.analysis.git.isOutput(path)) return false;
    if (effect.recursive || /[*?[…]/.test(path)) return true;
    const isTracked = repository.isTracked(path);
    const isReached = step.use.kind === "clean" ? !isTracked : isTracked !== false;
    return (
      isReached &&
      this.takes(step, path) &&
      !this.hasKept({ path, state: isTracked ? "modified" : "untracked" }, step, effect)
    );
  }
}
