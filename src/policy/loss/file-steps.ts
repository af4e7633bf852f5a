import { known, type Stake } from "../effects/index.ts";
import type { Analysis, FileStep, Target } from "../evaluate/index.ts";
import { CHANGE, childOf, deviceZone } from "../paths/index.ts";
import type { Finding } from "../repository/index.ts";
import /* defer */ * as archives from "./archives.ts";
import type { GitLoss } from "./git-steps.ts";
import { isExcluded, type Reach } from "./reach.ts";
import { type Add, isOnlyCopy, type Survey } from "./survey.ts";
import type { Transfers } from "./transfers.ts";

/** What deleting, writing, copying and unpacking would lose. */
export class FileLoss {
  private readonly landings = new Map<FileStep, readonly Target[]>();

  constructor(
    private readonly analysis: Analysis,
    private readonly survey: Survey,
    private readonly git: GitLoss,
    private readonly transfers: Transfers,
  ) {}

  weigh(step: FileStep, add: Add): Stake["more"] {
    const { survey, transfers } = this;
    const destroys = step.fate === "destroyed";
    const targets = this.landings.get(step) ?? [step.target];
    const takes = (path: string) =>
      step.source ? transfers.replaces(step, path) : targets.some((target) => survey.reach(target).takes(path));
    const note = (finding: Finding, isKept: boolean) =>
      add(survey.onlyCopy(finding, destroys && (isKept || this.git.hasKept(finding, step))));
    const reported = new Set<string>();
    for (const target of targets) {
      const unchecked = destroys ? undefined : survey.unchecked(target);
      // A tree that is copied over a repository leaves its history alone, unless it brings one of its own.
      const keepsGit = !destroys || (step.source !== undefined && !takes(childOf(target.path, ".git/HEAD")));
      for (const finding of unchecked ? [unchecked] : survey.files(target, keepsGit)) {
        if (step.onlyTracked && /^(?:untracked|ignored)$/.test(finding.state)) continue;
        if (this.isSpared(finding, step)) continue;
        if (survey.searches(target) && !step.source) this.reportProtected(finding, step, reported);
        if (!isOnlyCopy(finding) || !survey.passes(target, finding)) continue;
        const isTaken = step.source ? takes : (path: string) => path === finding.path || takes(path);
        const isKept = step.fate === "edited" || this.livesOn(finding.path, step);
        const fate = isKept ? "kept" : transfers.fateOf(finding.path, step, isTaken);
        if (fate !== "untouched") note(finding, fate === "kept");
      }
    }
    for (const path of transfers.originsFor(step))
      for (const finding of survey.files({ path, recursive: true }, !destroys))
        if (transfers.fateOf(finding.path, step, takes) === "lost") note(finding, false);
    return transfers.displacedBy(step) === undefined ? undefined : "moved";
  }

  /** The later steps that may destroy the archive or folder which a step has moved files into. */
  private threatsTo({ keptIn, index, effect }: FileStep): Reach[] {
    if (keptIn === undefined) return [];
    const later = this.analysis.journal.steps
      .slice(index + 1)
      .filter((step) => step.effect.invocation !== effect.invocation);
    this.analysis.spend(later.length / 8);
    return later
      .flatMap((step) => (step.kind === "file" && step.fate === "destroyed" ? this.survey.reach(step.target) : []))
      .filter((reach) => reach.takes(keptIn) || reach.enters(keptIn));
  }

  private livesOn(path: string, step: FileStep): boolean {
    const { keptIn, target } = step;
    if (keptIn === undefined || deviceZone(keptIn) === "void") return false;
    const landing = keptIn + path.slice(this.survey.reach(target).base.length);
    const isFolder = this.analysis.boundary.disk.kind(keptIn) !== "file" || landing === keptIn;
    return !this.threatsTo(step).some((reach) => reach.takes(isFolder ? landing : keptIn));
  }

  private isSpared({ path, kind }: Finding, { excludes, target }: FileStep): boolean {
    if (!excludes) return false;
    this.analysis.spend(excludes.length / 4);
    const { base } = this.survey.reach(target);
    return path.startsWith(`${base}/`) && isExcluded(excludes, path.slice(base.length + 1), kind);
  }

  /**
   * Works out which files an archive or a copy of several lands on. Where that cannot be told and nothing suggests that
   * it meets a file, the step counts as an edit, so that what is there is saved without asking.
   */
  aim(step: FileStep): void {
    const { target, source, unpacks, effect } = step;
    const { roots, disk } = this.analysis.boundary;
    if (this.threatsTo(step).length > 0) step.fate = "destroyed";
    const members = unpacks && archives.memberPaths(unpacks, this.analysis);
    const pairs = source?.glob && target.glob ? this.transfers.of(step) : [];
    const paths =
      members?.map((name) => disk.resolve(childOf(target.path, name), false)[0]) ?? pairs.map(({ to }) => to);
    if (members || pairs.length > 0) {
      this.landings.set(
        step,
        paths.flatMap((path) => (path ? { path, recursive: !members } : [])),
      );
    } else if (unpacks) {
      // One that is unpacked into a subfolder with files is meant for those.
      const isAtTop = roots.workspaceOf(target.path) === target.path || target.path === disk.realCwd;
      if (isAtTop && archives.bringsOwnFolder(unpacks, target.path, this.analysis)) step.fate = "edited";
    } else if (target.glob && effect.kind === "write" && (source || target.glob.source === "generated"))
      step.fate = "edited";
  }

  /** A pattern also changes the protected files that it finds. One of each kind is enough for the verdict. */
  private reportProtected(finding: Finding, { effect, target, fate }: FileStep, reported: Set<string>): void {
    // Formatters are run over whole projects, so an edit counts only where the files that it is given are known.
    const isKnown = fate === "destroyed" || (target.filter !== undefined && !target.filter.isLoose);
    const { boundary, effects } = this.analysis;
    if (!isKnown || !("place" in effect) || effect.place.protection || finding.kind === "directory") return;
    this.analysis.spend(2);
    const [place] = boundary.locate(known(finding.path), CHANGE);
    // A secret is never saved, so the agent may not destroy even its own.
    const losesOwn = fate === "destroyed" && isOnlyCopy(finding) && this.survey.onlyCopy(finding, false).isOwn;
    const kind = place?.protection ?? (losesOwn ? place?.secret : undefined);
    if (effect.place.whole && fate === "destroyed" && kind !== "policy") return;
    if (!place || !kind || reported.has(kind) || !this.survey.passes(target, finding)) return;
    reported.add(kind);
    // A condition that is not followed may well spare the file, so a person decides.
    const isGuess = kind === "policy" && target.glob?.pattern.includes("…");
    effects.push({ ...effect, place: isGuess ? { ...place, protection: "steering" } : place, stake: undefined });
  }
}
