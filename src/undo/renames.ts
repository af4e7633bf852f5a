import { filesOnDisk } from "./draft.ts";
import type { Save, SavedFile } from "./saves.ts";
import type { Site } from "./site.ts";
import type { Version, Versions } from "./versions.ts";

/** A rename keeps both. */
const keyOf = ({ size, mtimeMs }: Pick<SavedFile, "size" | "mtimeMs">): string => `${size} ${mtimeMs}`;

/** Finds the files that are missing only because they have another name in the workspace. */
export class Renames {
  /** The new path for each old one that `isRenamed` has found. */
  readonly found = new Map<string, string>();
  private readonly lists = new Map<string, Map<string, SavedFile[]>>();
  private onDisk: Map<string, string[]> | undefined;

  constructor(
    private readonly site: Site,
    /** Newest first. */
    private readonly saves: readonly Save[],
    private readonly versions: Versions,
  ) {}

  isRenamed(version: Version): boolean {
    const { file, now, path } = version;
    // Empty files are all alike.
    if (now || file.isReplaced || file.stagedId || file.size === 0) return false;
    const to = this.inLaterSave(version) ?? this.nowAt(version);
    if (to !== undefined) this.found.set(path, to);
    return to !== undefined;
  }

  /** It was saved under its new name, and may have been edited or deleted since. */
  private inLaterSave({ save, file }: Version): string | undefined {
    let [path, isLater]: [string | undefined, boolean] = [undefined, true];
    for (const one of this.saves) {
      isLater &&= one !== save;
      const twins = this.filesIn(one)
        .get(keyOf(file))
        ?.filter((other) => other.hash === file.hash && other.path !== file.path);
      if (isLater) path = twins?.[0]?.path ?? path;
      // A copy that was there before is no new name.
      else if (twins?.some((twin) => twin.path === path)) return undefined;
      if (!isLater && (path === undefined || one.kind === "prompt")) break;
    }
    return path;
  }

  private filesIn(save: Save): ReadonlyMap<string, readonly SavedFile[]> {
    let files = this.lists.get(save.list);
    if (files) return files;
    files = new Map();
    for (const file of filesOnDisk(this.site.saves.listOf(save)).values()) addTo(files, keyOf(file), file);
    this.lists.set(save.list, files);
    return files;
  }

  private nowAt({ save, file }: Version): string | undefined {
    this.onDisk ??= this.survey();
    const saved = this.filesIn(save).get(keyOf(file));
    return this.onDisk
      .get(keyOf(file))
      ?.find((path) => !saved?.some((other) => other.path === path) && this.versions.hasContents(path, file));
  }

  /** With what git has, since the file may have been committed under its new name. */
  private survey(): Map<string, string[]> {
    const { site } = this;
    const deadline = Date.now() + site.caps.milliseconds;
    const paths = new Map<string, string[]>();
    const walk = site.git().files(site.workspace, { all: true, keepsGit: true, skip: () => Date.now() > deadline });
    for (const { path, status, state } of walk)
      if (status && state !== "regenerable") addTo(paths, keyOf(status), path);
    return paths;
  }
}

function addTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
