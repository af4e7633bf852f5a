import { unescapeGlob } from "../effects/index.ts";
import type { Analysis, FileStep, Source, Step } from "../evaluate/index.ts";
import { childOf, isWithin, nameOf, parentOf } from "../paths/index.ts";
import { isSureAt, type Survey } from "./survey.ts";

/** One file or folder that is copied or moved. */
export interface Transfer {
  readonly step: FileStep;
  readonly from: string;
  readonly to: string;
}

/** A place where a file's contents are or were. */
interface Spot {
  readonly path: string;
  /** The copies and moves that brought them there. */
  readonly through: readonly FileStep[];
  readonly leftBy: FileStep[];
}

/** The text before and after the one star in a name such as `*.txt`. */
const aroundStar = (name: string | undefined): string[] | undefined =>
  /^((?:[^\\*?[(]|\\.)*)\*((?:[^\\*?[(]|\\.)*)$/
    .exec(name ?? "")
    ?.slice(1)
    .map(unescapeGlob);

/** Follows files through the command's copies and moves. */
export class Transfers {
  private readonly steps: readonly FileStep[];
  private readonly copying: readonly FileStep[];
  private readonly known = new Map<FileStep, readonly Transfer[]>();

  constructor(
    private readonly analysis: Analysis,
    private readonly survey: Survey,
  ) {
    this.steps = analysis.journal.steps.filter((step) => step.kind === "file");
    this.copying = this.steps.filter((step) => step.source);
  }

  /** What one step copies. It is empty where the names cannot be paired. */
  of(step: FileStep): readonly Transfer[] {
    const transfers = this.known.get(step) ?? (step.source ? this.pair(step, step.source) : []);
    this.known.set(step, transfers);
    return transfers;
  }

  private pair(step: FileStep, source: Source): Transfer[] {
    const { target } = step;
    if (!source.glob) return [{ step, from: source.path, to: target.path }];
    const [taken, given] = [this.survey.reach(source), this.survey.reach(target)];
    const sources = taken.isDeep
      ? [...this.survey.files(source, true)].map(({ path }) => path)
      : [...this.survey.paths({ ...source, recursive: true })];
    const [before, after] = [taken.segments.at(-1), given.segments.at(-1)];
    const [old, fresh] = [aroundStar(before), aroundStar(after)];
    const staysInFolder =
      taken.base === given.base && `${taken.segments.slice(0, -1)}` === `${given.segments.slice(0, -1)}`;
    return sources.flatMap((from) => {
      if (!target.glob) return { step, from, to: target.path };
      const name = nameOf(from);
      // In a loop, `${f%.txt}.md` is what the star stood for with another ending.
      const renamed = old && fresh?.join(name.slice(old[0]?.length, name.length - (old[1]?.length ?? 0)));
      const last = before === after ? name : renamed;
      const folder = staysInFolder ? parentOf(from) : given.segments.length === 1 ? given.base : undefined;
      return last === undefined || folder === undefined ? [] : { step, from, to: childOf(folder, last) };
    });
  }

  private upTo(step: Step): Transfer[] {
    const transfers = this.copying.flatMap((one) => (one.index <= step.index ? this.of(one) : []));
    this.analysis.spend(transfers.length / 4);
    return transfers;
  }

  /** The paths that held, before the command, what it has since moved to where `step` may reach. */
  originsFor(step: FileStep): string[] {
    if (!this.analysis.journal.hasMoves) return [];
    const places = [this.survey.reach(step.target).base];
    for (const { step: earlier, from, to } of this.upTo(step).reverse()) {
      this.analysis.spend(places.length / 8);
      if (earlier !== step && places.some((place) => isWithin(place, to) || isWithin(to, place))) places.push(from);
    }
    return places.slice(1);
  }

  /** Whether a step puts something else, or nothing, at a path. */
  replaces(step: FileStep, path: string): boolean {
    if (step.fate === "stays" || step.fate === "edited" || !this.survey.reach(step.target).takes(path)) return false;
    if (!step.source || (!step.target.glob && !step.target.recursive)) return true;
    this.analysis.spend(this.of(step).length / 16);
    // A folder is merged into the one that is there.
    return this.of(step).some(
      ({ from, to }) => isWithin(to, path) && this.analysis.boundary.disk.everHolds(from + path.slice(to.length)),
    );
  }

  /** What `step` does to the file that was at `path` before the command. */
  fateOf(path: string, step: Step, takes: (path: string) => boolean): "untouched" | "kept" | "lost" {
    const spots: Spot[] = [{ path, through: [], leftBy: [] }];
    for (const { step: copy, from, to } of this.upTo(step)) {
      this.analysis.spend(spots.length / 16);
      for (const spot of spots.filter((spot) => isWithin(from, spot.path))) {
        this.analysis.spend(1 + spots.length / 8);
        if (spot.leftBy.some((move) => isSureAt(move, copy))) continue;
        if (copy !== step && copy.source?.moves) spot.leftBy.push(copy);
        const arrived = to + spot.path.slice(from.length);
        if (!spots.some((other) => other.path === arrived && other.through.at(-1)?.branch === copy.branch))
          spots.push({ path: arrived, through: [...spot.through, copy], leftBy: [] });
      }
    }
    const isGone = ({ leftBy }: Spot) => leftBy.some((move) => move.source?.arrives && isSureAt(move, step));
    const hit = spots.filter((spot) => spot.through.at(-1) !== step && !isGone(spot) && takes(spot.path));
    if (hit.length === 0) return "untouched";
    return spots.some((spot) => !hit.includes(spot) && this.isSafe(spot, step)) ? "kept" : "lost";
  }

  private isSafe({ path, through, leftBy }: Spot, step: Step): boolean {
    if (leftBy.length > 0 || !through.every((copy) => copy.source?.arrives && isSureAt(copy, step))) return false;
    const since = through.at(-1)?.index ?? -1;
    this.analysis.spend(this.steps.length / 16);
    // Writing the original anew has been judged for itself.
    const counts = ({ index, fate }: FileStep) =>
      index > since && index <= step.index && (since >= 0 || fate === "destroyed");
    return !this.steps.some((later) => counts(later) && this.replaces(later, path));
  }

  /** The file that the command has moved to where `step` moves another. */
  displacedBy(step: FileStep): string | undefined {
    if (!step.source?.moves || step.fate !== "destroyed") return undefined;
    const { disk, roots } = this.analysis.boundary;
    const landed = new Map<string, Transfer>();
    for (const transfer of this.upTo(step).filter((one) => one.step.source?.moves)) {
      const { from, to } = transfer;
      const first = landed.get(to);
      if (first && transfer.step === step && first.from !== from && roots.workspaceOf(first.from) !== undefined) {
        const isSameLoop = first.step.effect.span.start === step.effect.span.start;
        if (isSameLoop || isSureAt(first.step, step)) return first.from;
      }
      landed.delete(from);
      if (disk.kindBefore(from) === "file") landed.set(to, transfer);
    }
    return undefined;
  }
}
