import type { Unpacking, WorkTreeUse } from "../catalogue/index.ts";
import {
  display,
  type Effect,
  type Filter,
  type Glob,
  known,
  type Stream,
  textOf,
  type Value,
} from "../effects/index.ts";
import { absentFileSystem, type Branch } from "../paths/index.ts";
import type { Analysis } from "./analysis.ts";

/** What a path or a pattern stands for. */
export interface Target {
  /** With its links resolved. For a pattern, this only tells one from another. */
  readonly path: string;
  /** Absolute. */
  readonly glob?: Glob;
  readonly filter?: Filter;
  readonly recursive: boolean;
}

/** Where the contents of a copy come from. */
export interface Source extends Target {
  readonly moves: boolean;
  /** Nothing on disk stands in the way of the copy. */
  readonly arrives: boolean;
}

interface Moment {
  readonly effect: Effect;
  readonly branch: Branch;
  /** Its place in the journal. */
  readonly index: number;
}

export interface FileStep extends Moment {
  readonly kind: "file";
  readonly target: Target;
  /**
   * What happens to a file that is there.
   * - `stays`: nothing.
   * - `edited`: its contents are changed in place, or live on somewhere else.
   * - `rewritten`: it gets new contents, which the command spells out or works out.
   * - `destroyed`: it is deleted or emptied, or another file takes its place.
   */
  fate: "stays" | "edited" | "rewritten" | "destroyed";
  readonly source?: Source;
  readonly onlyTracked?: boolean;
  readonly unpacks?: Unpacking;
  readonly excludes?: readonly string[];
  /** The real path of the archive or folder in which deleted files live on. */
  readonly keptIn?: string;
  /** Something may be there to lose. */
  readonly matters: boolean;
}

export interface GitStep extends Moment {
  readonly kind: "git";
  /** The real folder that git runs in. */
  readonly folder: string;
  readonly use: WorkTreeUse;
  readonly targets: readonly Target[];
  readonly matters: boolean;
}

export interface Filling {
  readonly append: boolean;
  /** The file was opened before the program that fills it started. */
  readonly wasOpenMeanwhile?: boolean;
}

export type Step = FileStep | GitStep;

/** What stands between two stages of one pipeline. */
const ONLY_PIPES = /^[^;&|\n)]*\|(?!\|)(?:(?!&&|\|\|)[^;\n])*$/;

const isBlank = (contents: Stream): boolean => contents.kind === "text" && textOf(contents.value)?.trim() === "";

/** What a command does to the files that may hold someone's work, in order. `loss/` works out what that would lose. */
export class Journal {
  readonly steps: Step[] = [];
  /** After a move, or a copy and then a delete, work may be anywhere. */
  hasMoves = false;
  hasCopies = false;
  hasUnpacked = false;
  /** The real paths of the files whose contents the command has spelled out or worked out. */
  private readonly authored = new Set<string>();
  /** The steps that opened a file for contents which are not known yet, or that left it empty. */
  private readonly opened = new Map<string, readonly FileStep[]>();

  constructor(private readonly analysis: Analysis) {}

  private get isKept(): boolean {
    return !this.analysis.supposing && this.analysis.setup.fileSystem !== absentFileSystem;
  }

  /** `real` is the first of the places that the path leads to. */
  targetOf(path: Value, cwd: Value, real: string, recursive: boolean): Target {
    const { boundary } = this.analysis;
    const glob = boundary.absolute(path, cwd);
    // A temp file that the command has made is that one file, whatever its name.
    if (glob.kind !== "glob" || (glob.source === "generated" && boundary.disk.wasChanged(real)))
      return { path: real, recursive };
    return { path: real, glob, filter: path.kind === "glob" ? path.filters?.get(glob.pattern) : undefined, recursive };
  }

  change(
    effect: Effect,
    target: Target,
    how: Pick<FileStep, "fate" | "source" | "onlyTracked" | "unpacks" | "excludes" | "keptIn">,
  ): void {
    const { boundary, branch } = this.analysis;
    const { fate, source } = how;
    if (!("place" in effect) || !this.isKept) return;
    const { path, zone, whole } = effect.place;
    if (!source && (fate === "stays" || (zone !== "workspace" && this.steps.length === 0 && !how.unpacks))) return;
    const kind = zone === "workspace" && (target.glob ? "file" : boundary.disk.kindBefore(path));
    const isThere = kind === "directory" ? target.recursive : Boolean(kind);
    const mayHoldMoved =
      this.hasMoves && (target.glob || (target.recursive && !source) || boundary.disk.everHolds(path));
    const movesSeveral = source?.moves && source.glob;
    const isRefused = effect.kind === "delete" && whole === "vital";
    const matters = fate !== "stays" && !isRefused && Boolean(isThere || mayHoldMoved || movesSeveral);
    this.steps.push({ kind: "file", effect, branch, index: this.steps.length, target, matters, ...how });
    this.hasMoves ||= source?.moves === true || (this.hasCopies && matters && fate === "destroyed");
    this.hasCopies ||= source !== undefined;
    this.hasUnpacked ||= how.unpacks !== undefined;
  }

  git(effect: Effect, use: WorkTreeUse, targets: readonly Target[]): GitStep | undefined {
    if (effect.kind !== "vcs" || effect.place.zone !== "workspace" || !this.isKept) return undefined;
    const [index, folder] = [this.steps.length, effect.place.path];
    const matters = effect.operation === "discard" || use.kind === "abort";
    const step: GitStep = { kind: "git", effect, branch: this.analysis.branch, index, folder, use, targets, matters };
    this.steps.push(step);
    return step;
  }

  /** What the command itself has stashed is still on disk, so it can be listed and saved. */
  dropStash(effect: Effect): void {
    const stash = this.steps.findLast((step) => step.kind === "git" && step.use.kind === "stash");
    if (stash?.kind === "git")
      this.git(effect, { ...stash.use, kind: "drop", source: known("HEAD"), losesMore: true }, stash.targets);
  }

  isAuthored(real: string | undefined): boolean {
    return real !== undefined && this.authored.has(real);
  }

  setAuthored(real: string | undefined, isAuthored: boolean): void {
    if (real !== undefined) this.authored[isAuthored ? "add" : "delete"](real);
  }

  /** The steps from `first` on have opened a file, and `fill` will say for what. */
  open(name: string, first: number): void {
    this.opened.set(
      name,
      this.steps.slice(first).filter((step) => step.kind === "file"),
    );
  }

  fill(name: string, real: string | undefined, contents: Stream, { append, wasOpenMeanwhile }: Filling): void {
    const { disk } = this.analysis.boundary;
    const isTaken = contents.origin?.download || contents.origin?.stored || isBlank(contents);
    const copied =
      contents.kind === "file" ? disk.resolve(textOf(contents.path) ?? display(contents.path))[0] : undefined;
    const isAuthored = !isTaken && (contents.kind !== "file" || this.isAuthored(copied));
    // `: > f` and then `>> f` is a way to write it anew.
    for (const step of append && !isAuthored ? [] : (this.opened.get(name) ?? []))
      step.fate =
        isAuthored && (append || !wasOpenMeanwhile || !this.isReadWhileOpen(step)) ? "rewritten" : "destroyed";
    if (!isBlank(contents)) this.opened.delete(name);
    if (!append || (isAuthored && real !== undefined && !disk.kindBefore(real))) this.setAuthored(real, isAuthored);
  }

  /** In `sort f > f` and `cat f | sort > f`, the shell has emptied the file before the program reads it. */
  private isReadWhileOpen({ effect, target, matters }: FileStep): boolean {
    if (!matters) return false;
    const { effects, text } = this.analysis;
    const at = effects.lastIndexOf(effect);
    const start = at > 0 && effects[at - 1]?.invocation === effect.invocation ? at - 1 : at;
    const last = effects.findLastIndex((other) => other.kind === "read" && other.place.path === target.path);
    const read = effects[last];
    return last >= start || (read !== undefined && ONLY_PIPES.test(text.slice(read.span.end, effect.span.start)));
  }
}
