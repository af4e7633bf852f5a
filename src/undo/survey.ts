import { reportFault } from "../debug.ts";
import { childOf, type EntryKind, nameOf, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Finding, Git, WalkOptions } from "../policy/repository/index.ts";
import { CleanFolders } from "./clean-folders.ts";
import type { LeftOut } from "./saves.ts";
import type { Site } from "./site.ts";

/** How many files a folder gives before its siblings have their turn. */
const TURN = 200;
/** How much work is done between two looks at the clock, in the repository reader's units. */
const CLOCK_EVERY = 500;

class OutOfTime extends Error {}

/**
 * Finds a workspace's only copies, the likeliest work first, so that a cap cuts off bulk data: the folders that git
 * tracks, then a fair share of each other folder, then repositories inside the workspace as a whole.
 */
export class Survey {
  readonly found = new Map<string, Finding>();
  readonly leftOut: LeftOut[] = [];
  readonly git: Git;
  private readonly unfinished = new Set<string>();
  private readonly nestedRoots: string[] = [];
  private readonly state: string | undefined;
  private work = 0;

  constructor(
    private readonly site: Site,
    private deadline: number,
  ) {
    this.git = site.git(this.spend);
    this.state = realFileSystem.realPath(site.config.folders.state);
  }

  private readonly spend = (entries: number): void => {
    this.work += entries;
    if (this.work < CLOCK_EVERY) return;
    this.work = 0;
    if (Date.now() > this.deadline) throw new OutOfTime();
  };

  run(): this {
    const { workspace } = this.site;
    try {
      const others: Iterator<Finding>[] = [];
      const isWhole = this.takeTracked(others) && this.take(inTurns(others));
      if (isWhole) this.takeRepositories();
      else this.leaveUnfinished();
    } catch (error) {
      if (!(error instanceof OutOfTime)) reportFault(error);
      this.leftOut.push({ path: workspace, why: error instanceof OutOfTime ? "time" : "unreadable" });
    }
    this.deadline = Number.POSITIVE_INFINITY;
    return this;
  }

  /** False if there were too many. */
  private take(findings: Iterable<Finding>): boolean {
    for (const finding of findings) {
      if (this.found.size >= this.site.caps.promptFiles) return false;
      this.found.set(finding.path, finding);
    }
    return true;
  }

  private takeTracked(others: Iterator<Finding>[]): boolean {
    const { site, git } = this;
    const repository = git.repositoryAt(site.workspace);
    const clean = new CleanFolders(site, repository, this.spend);
    const entriesOf = (folder: string) => clean.entriesOf(folder, git.repositoryAt(folder) === repository);
    let isWhole = false;
    try {
      for (const finding of this.walk(site.workspace, others, { all: true, entriesOf })) {
        clean.see(finding);
        if (finding.state !== "restorable" && finding.state !== "regenerable" && !this.take([finding])) return false;
      }
      isWhole = true;
      return true;
    } finally {
      clean.keep(isWhole);
    }
  }

  /** The walks of the folders below that git does not track are added to `others`. */
  private *walk(folder: string, others: Iterator<Finding>[], options: WalkOptions = {}): Generator<Finding> {
    const skip = (path: string, kind: EntryKind): boolean => {
      if (kind !== "directory" || path === folder) return false;
      if (path === this.state) return true;
      if (nameOf(path) === ".git") {
        if (parentOf(path) !== this.site.workspace) this.nestedRoots.push(parentOf(path));
        return true;
      }
      if (this.git.repositoryAt(path)?.isTracked(path)) return false;
      this.unfinished.add(path);
      others.push(this.fairly(path));
      return true;
    };
    this.unfinished.add(folder);
    yield* this.git.files(folder, { ...options, keepsGit: true, skip });
    this.unfinished.delete(folder);
  }

  private fairly(folder: string): Generator<Finding> {
    const walks: Iterator<Finding>[] = [];
    walks.push(this.walk(folder, walks));
    return inTurns(walks);
  }

  private leaveUnfinished(): void {
    const { unfinished } = this;
    const isTopmost = (path: string) => !unfinished.has(parentOf(path));
    for (const path of [...unfinished].filter(isTopmost)) this.leftOut.push({ path, why: "count" });
    for (const root of this.nestedRoots) this.leftOut.push({ path: childOf(root, ".git"), why: "count" });
  }

  /** Part of a `.git` is of no use, so each repository is taken whole or not at all. */
  private takeRepositories(): void {
    const { promptFiles, fileBytes } = this.site.caps;
    let filesLeft = promptFiles - this.found.size;
    for (const root of this.nestedRoots) {
      const findings: Finding[] = [];
      let bytes = 0;
      for (const finding of this.git.files(root, { skip: (path) => path === this.state })) {
        findings.push(finding);
        bytes += finding.status?.size ?? 0;
        if (--filesLeft < 0 || bytes > fileBytes) break;
      }
      if (filesLeft >= 0 && bytes <= fileBytes) this.take(findings);
      else this.leftOut.push({ path: childOf(root, ".git"), why: filesLeft < 0 ? "count" : "size" });
    }
  }
}

/** More walks may be added to the list meanwhile. */
function* inTurns(walks: Iterator<Finding>[]): Generator<Finding> {
  for (const walk of walks)
    for (let given = 1, next = walk.next(); !next.done; given++, next = walk.next()) {
      yield next.value;
      if (given < TURN) continue;
      walks.push(walk);
      break;
    }
}
