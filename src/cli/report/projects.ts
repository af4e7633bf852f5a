import { win32 } from "node:path";
import { type AuditEntry, VERDICTS } from "../../audit/index.ts";
import { MAX_NAMES, OTHERS, type Ranked, Ranking } from "./ranking.ts";
import { type Counts, noCounts } from "./timeline.ts";

const TOP = 100;

/** Where agents' hosts put a project's extra work trees. */
const WORK_TREE = /[\\/]\.(?:\w+[\\/])?worktrees[\\/].*/;

/** One folder on one machine. */
interface Clone {
  readonly machine: string;
  readonly folder: string;
  repository?: string;
  /** By the repository that the entries name, since a folder can be used for another one later. */
  readonly counts: Map<string | undefined, Counts>;
}

const shortNameOf = ({ machine, folder }: Clone): string => `${machine}\0${win32.basename(folder)}`;

/** Counts entries by project. Only some entries name their repository, so the names are settled at the end. */
export class Projects {
  private readonly clones = new Map<string, Clone>();
  private readonly ranking = new Ranking();

  add({ machine = "", workspace = "", repository, verdict }: AuditEntry): void {
    const folder = workspace.replace(WORK_TREE, "");
    const key = `${machine}\0${folder}`;
    if (this.clones.size < MAX_NAMES && !this.clones.has(key))
      this.clones.set(key, { machine, folder, counts: new Map() });
    const clone = this.clones.get(key);
    if (clone) {
      clone.repository ??= repository;
      const counts = clone.counts.get(repository) ?? noCounts();
      counts[verdict]++;
      clone.counts.set(repository, counts);
    } else this.ranking.add(repository ?? OTHERS, verdict);
  }

  /** A project without a remote goes by its folder's name, or by its path if one machine has two of that name. */
  top(): Ranked[] {
    const namesakes = new Map<string, number>();
    for (const clone of this.clones.values())
      if (!clone.repository) namesakes.set(shortNameOf(clone), (namesakes.get(shortNameOf(clone)) ?? 0) + 1);
    for (const clone of this.clones.values()) {
      const local = namesakes.get(shortNameOf(clone)) === 1 ? win32.basename(clone.folder) : clone.folder;
      for (const [repository = clone.repository, counts] of clone.counts)
        for (const verdict of VERDICTS)
          this.ranking.add(repository ?? (local || "(no project)"), verdict, counts[verdict]);
    }
    return this.ranking.top(TOP);
  }
}
