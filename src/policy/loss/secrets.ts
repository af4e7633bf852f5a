import { type Analysis, Budget, type FileStep, type SecretSearch, type Target } from "../evaluate/index.ts";
import { childOf, type EntryKind, isSecretName, isWithin, nameOf, parentOf } from "../paths/index.ts";
import /* defer */ * as archives from "./archives.ts";
import { type CopiedTree, copiedTrees } from "./copied-trees.ts";
import { isExcluded, Reach } from "./reach.ts";

/** What all of a command's searches may spend, which is enough for about 100,000 files. */
const SEARCH_STEPS = 50_000;
/** An index of this size has about 20,000 files. */
const LARGE_INDEX_BYTES = 2e6;
/** Listing a tracked file and reading its entry takes up to two steps, and the entry has about 100 bytes. */
const INDEX_BYTES_A_STEP = 50;
const MAX_TRACKED_STEPS = 1_000_000;
/** Git is asked about this many folders nearest the top, where the large ones that it ignores lie. */
const ASKED_FOLDERS = 500;

interface Entry {
  readonly path: string;
  readonly kind: EntryKind;
  /** Where it is on disk, if only a copy that the command makes puts it at `path`. */
  readonly original?: string;
}

/** Finds secret files by their names alone. Dependencies and build output are left out. */
export class SecretFinder {
  private readonly listed = new Map<string, readonly Entry[]>();
  private readonly members = new Map<FileStep, readonly string[]>();
  private readonly steps;
  private largeSteps: Budget | undefined;

  constructor(private readonly analysis: Analysis) {
    this.steps = analysis.budget.share(SEARCH_STEPS, 1);
  }

  /** The secret file nearest the top that a target takes, on disk or made by the command. */
  find(target: Target): SecretSearch {
    const reach = new Reach(target, this.analysis.boundary);
    const made = this.analysis.boundary.disk.changedPaths().filter((path) => isWithin(reach.base, path));
    let found: string | undefined;
    const isComplete = this.analysis.charging(this.budgetAt(reach.base), () => {
      this.analysis.spend(made.length / 4);
      found =
        [reach.base, ...made].find((path) => this.isTaken(path, reach)) ?? this.below(reach) ?? this.unpacked(reach);
    });
    return { found, isComplete };
  }

  /** The command itself goes through all that git tracks, so a large repository is paid for apart, by its size. */
  private budgetAt(path: string): Budget {
    const indexBytes = this.analysis.git.repositoryAt(path)?.indexBytes() ?? 0;
    if (indexBytes < LARGE_INDEX_BYTES) return this.steps;
    this.largeSteps ??= new Budget(SEARCH_STEPS + Math.min(indexBytes / INDEX_BYTES_A_STEP, MAX_TRACKED_STEPS));
    return this.largeSteps;
  }

  private below(reach: Reach): string | undefined {
    const copies = this.copiesFor(reach);
    const folders = new Set([reach.base]);
    for (const folder of folders) {
      for (const { path, kind, original } of this.entriesAfter(copies, folder)) {
        this.analysis.spend(1 / 2);
        if (kind !== "directory") {
          if (original ? this.isCopyTaken(path, original, reach) : this.isTaken(path, reach, kind))
            return original ?? path;
          continue;
        }
        if (!reach.enters(path) || this.analysis.git.startsOutput(original ?? path)) continue;
        if (folders.size > ASKED_FOLDERS || !this.isOmitted(path, kind, reach)) folders.add(path);
      }
    }
    return undefined;
  }

  /** A secret file in reach that the command has taken out of an archive on disk. */
  private unpacked(reach: Reach): string | undefined {
    const { journal, git } = this.analysis;
    for (const step of journal.hasUnpacked ? journal.steps : []) {
      if (step.kind !== "file" || !step.unpacks || !reach.enters(step.target.path)) continue;
      const isInOutput = (path: string): boolean =>
        path.length > reach.base.length && (git.startsOutput(path) || isInOutput(parentOf(path)));
      const found = this.secretMembers(step).find(
        (path) =>
          reach.takes(path) &&
          !this.isDeleted(path) &&
          !isInOutput(parentOf(path)) &&
          !this.isOmitted(path, "file", reach),
      );
      if (found) return found;
    }
    return undefined;
  }

  private secretMembers(step: FileStep): readonly string[] {
    const { unpacks, target, excludes = [] } = step;
    const paths =
      this.members.get(step) ??
      ((unpacks && archives.memberPaths(unpacks, this.analysis)) ?? [])
        .filter((name) => this.mayBeSecret(nameOf(name)) && !isExcluded(excludes, name, "file"))
        .flatMap((name) => this.analysis.boundary.disk.resolve(childOf(target.path, name), false)[0] ?? [])
        .filter((path) => this.analysis.boundary.isSecret(path));
    this.members.set(step, paths);
    this.analysis.spend(1 + paths.length);
    return paths;
  }

  private isDeleted(path: string): boolean {
    const { boundary, journal } = this.analysis;
    this.analysis.spend(journal.steps.length);
    const last = journal.steps.findLast((step) => step.kind === "file" && new Reach(step.target, boundary).takes(path));
    return last?.effect.kind === "delete" && last.branch.open;
  }

  /** The trees that the command has copied so far, if one of them has landed in reach. */
  private copiesFor({ base, target }: Reach): CopiedTree[] {
    // An upload, which leaves out what is tracked, asks anyway and is refused only for certain.
    const copies = copiedTrees(this.analysis, target.filter?.omits?.includes("tracked") === true);
    return copies.some(({ to }) => isWithin(to, base) || isWithin(base, to)) ? copies : [];
  }

  /** What is in a folder once these copies are made. */
  private entriesAfter(copies: readonly CopiedTree[], folder: string): readonly Entry[] {
    if (copies.length === 0) return this.entriesOf(folder);
    this.analysis.spend(copies.length / 8);
    const { fileSystem } = this.analysis.boundary.disk;
    const copied = copies.flatMap(({ from, to, takes }, at): Entry[] => {
      if (!isWithin(to, folder)) {
        const [name] = isWithin(folder, to) ? to.slice(folder.length).split("/").filter(Boolean) : [];
        return name === undefined ? [] : [{ path: childOf(folder, name), kind: "directory" }];
      }
      const entries = this.entriesAfter(copies.slice(0, at), from + folder.slice(to.length));
      this.analysis.spend(1 + entries.length / 2);
      return entries
        .map(({ path, kind, original = path }) => ({ path: to + path.slice(from.length), kind, original }))
        .filter(({ path, kind, original }) =>
          takes({
            path: path.slice(to.length + 1),
            name: nameOf(path),
            kind,
            status: () => fileSystem.status(original),
          }),
        );
    });
    return [...this.entriesOf(folder), ...copied];
  }

  private isCopyTaken(path: string, original: string, reach: Reach): boolean {
    const { boundary, git } = this.analysis;
    if (!reach.takes(path) || !boundary.isSecret(original) || this.isDeleted(path)) return false;
    // Outside a repository, the copy is taken to have brought git's view of it along.
    const isNewToGit = git.repositoryAt(path) && !git.repositoryAt(original)?.isTracked(original);
    return !this.isOmitted(isNewToGit ? path : original, "file", reach);
  }

  private mayBeSecret(name: string): boolean {
    return Boolean(this.analysis.machine.secretPaths?.length) || isSecretName(name);
  }

  /** The folders in a folder, and the files that may be secrets. */
  private entriesOf(folder: string): readonly Entry[] {
    let kept = this.listed.get(folder);
    if (kept) return kept;
    const entries = this.analysis.boundary.disk.fileSystem.list(folder) ?? [];
    this.analysis.spend(2 + entries.length / 8);
    kept = entries
      .filter(({ name, kind }) => (kind === "directory" ? name !== ".git" : this.mayBeSecret(name)))
      .map(({ name, kind }) => ({ path: childOf(folder, name), kind }));
    this.listed.set(folder, kept);
    return kept;
  }

  private isTaken(path: string, reach: Reach, kind: EntryKind = "file"): boolean {
    const { boundary } = this.analysis;
    if (!reach.takes(path, kind)) return false;
    const isFilled = boundary.disk.versions(path, false).some(({ origin }) => origin?.credentials);
    const now = isFilled || boundary.isSecret(path) ? boundary.disk.kind(path) : undefined;
    // A credential that is written into a file is new, even if git has the file.
    const isNew =
      isFilled &&
      reach.target.filter?.omits?.includes("tracked") &&
      this.analysis.git.repositoryAt(path)?.isTracked(path);
    return now !== undefined && now !== "directory" && (isNew === true || !this.isOmitted(path, kind, reach));
  }

  /** Whether the search leaves out a file, or all that is in a folder, because of how git sees it. */
  private isOmitted(path: string, kind: EntryKind, { target: { filter } }: Reach): boolean {
    const omits = filter?.omits ?? [];
    const repository = omits.length > 0 ? this.analysis.git.repositoryAt(path) : undefined;
    const isTracked = repository?.isTracked(path);
    if (!repository || isTracked === undefined) return false;
    if (isTracked) return kind !== "directory" && omits.includes("tracked");
    if (repository.isIgnored(path, kind)) return omits.includes("ignored");
    return omits.includes("untracked") && (kind !== "directory" || omits.includes("ignored"));
  }
}
