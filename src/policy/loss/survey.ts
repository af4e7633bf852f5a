import type { OnlyCopy } from "../effects/index.ts";
import type { Analysis, Step, Target } from "../evaluate/index.ts";
import { type Branch, type EntryKind, nameOf } from "../paths/index.ts";
import type { Finding } from "../repository/index.ts";
import { Reach } from "./reach.ts";

export type Add = (file: OnlyCopy) => void;

/** Past this, reading the index costs more than saving one file that git has too. */
const SMALL_INDEX_BYTES = 512 * 1024;
const MAX_SEARCHED_BYTES = 256 * 1024;

export const isOnlyCopy = ({ state }: Finding): boolean => state !== "restorable" && state !== "regenerable";

/** The branches that a step is in, from the innermost. */
export function* branchesOf(step: Step): Generator<Branch> {
  for (let branch: Branch | undefined = step.branch; branch; branch = branch.outer) yield branch;
}

/** Whether `earlier` has run for certain if `later` runs. */
export const isSureAt = (earlier: Step, later: Step): boolean => [...branchesOf(later)].includes(earlier.branch);

/** The files that a target takes, as the disk is before the command. */
export class Survey {
  private readonly reaches = new Map<Target, Reach>();
  private readonly trees = new Map<string, readonly Finding[]>();

  constructor(private readonly analysis: Analysis) {}

  reach(target: Target): Reach {
    const reach = this.reaches.get(target) ?? new Reach(target, this.analysis.boundary);
    this.reaches.set(target, reach);
    return reach;
  }

  /** A link holds no work of its own. It is listed so that it can be saved. */
  onlyCopy({ path, kind, status, changedAt }: Finding, isKept: boolean): OnlyCopy {
    const { since = Number.POSITIVE_INFINITY } = this.analysis.setup;
    return { path, size: status?.size ?? 0, isOwn: changedAt > since, isKept: isKept || kind === "link" };
  }

  /** The paths on disk that a target without `**` names. */
  *paths(target: Target): Generator<string> {
    const { boundary } = this.analysis;
    const { glob, filter, recursive } = target;
    const pattern = glob?.pattern.replaceAll("…", "*") ?? "";
    for (const name of glob ? boundary.matches({ ...glob, pattern }, glob.source !== "shell") : [target.path]) {
      this.analysis.spend(4);
      const path = glob ? boundary.disk.resolve(name, false)[0] : name;
      const kind = path && boundary.disk.kindBefore(path);
      if (!path || !kind || (kind === "directory" && !recursive)) continue;
      // A match that a link leads to lies elsewhere, so there is nothing more to test.
      if ((!filter && path !== name) || this.reach(target).takes(path, kind)) yield path;
    }
  }

  /** Whether it is a pattern whose matches have no effects of their own yet, as those of the shell's plain globs do. */
  searches(target: Target): boolean {
    return target.glob !== undefined && (target.glob.source !== "shell" || this.reach(target).isDeep);
  }

  /** The only copies, and for a search the restorable files too. With `keepsGit`, no `.git` is looked into. */
  *files(target: Target, keepsGit: boolean): Generator<Finding> {
    const { roots } = this.analysis.boundary;
    const reach = this.reach(target);
    const all = this.searches(target);
    for (const path of reach.isDeep ? [reach.base] : this.paths(target)) {
      if (roots.workspaceOf(path) === undefined || !this.analysis.boundary.disk.kindBefore(path)) continue;
      if (this.analysis.git.isOutput(path)) continue;
      if (reach.isDeep) yield* this.search(reach, keepsGit);
      else yield* this.tree(path, { keepsGit, all });
    }
  }

  private *tree(path: string, options: { keepsGit: boolean; all: boolean }): Generator<Finding> {
    const key = `${options.keepsGit} ${options.all} ${path}`;
    const findings: Finding[] = [];
    for (const finding of this.trees.get(key) ?? this.analysis.git.files(path, options)) {
      this.analysis.spend(1);
      findings.push(finding);
      yield finding;
    }
    this.trees.set(key, findings);
  }

  private *search(reach: Reach, keepsGit: boolean): Generator<Finding> {
    const roots = [reach.base];
    for (const root of roots) {
      const skip = (path: string, kind: EntryKind) => {
        this.analysis.spend(reach.target.filter?.cost ?? 0);
        if (kind !== "directory") return !reach.takes(path, kind);
        if (!reach.enters(path)) return true;
        // It gets a walk of its own, since what it has committed stays restorable unless it is taken too.
        if (!keepsGit && path !== root && nameOf(path) === ".git") roots.push(path);
        return false;
      };
      yield* this.analysis.git.files(root, { skip, keepsGit: true, all: true });
    }
  }

  /** Whether a file passes what a search asks of its contents and of git's view of it. */
  passes({ filter }: Target, { path, state, status }: Finding): boolean {
    const part = state === "untracked" || state === "ignored" ? state : "tracked";
    if (filter?.omits?.includes(part) && state !== "outside-git" && state !== "unreadable") return false;
    const { boundary } = this.analysis;
    if (!filter?.holds || !status || boundary.isSecret(path)) return true;
    this.analysis.spend(10 + Math.min(status.size, MAX_SEARCHED_BYTES) / 256);
    const text = boundary.disk.textBefore(path, MAX_SEARCHED_BYTES)?.toLowerCase();
    return text === undefined || filter.holds.some((word) => text.includes(word));
  }

  /** One file of a large repository, taken for an only copy without asking git. */
  unchecked({ path, glob }: Target): Finding | undefined {
    const { git, boundary } = this.analysis;
    const kind = glob ? undefined : boundary.disk.kindBefore(path);
    if (kind !== "file" || boundary.roots.workspaceOf(path) === undefined) return undefined;
    const indexBytes = git.repositoryAt(path)?.indexBytes() ?? 0;
    return indexBytes > SMALL_INDEX_BYTES && !git.isOutput(path) ? git.unchecked(path) : undefined;
  }
}
