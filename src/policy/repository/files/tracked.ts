import { once, remember } from "../reader.ts";
import { firstNotBefore } from "../storage/cursor.ts";
import type { CachedTree, Entries, Entry, Index } from "../storage/index-file.ts";
import { MODE, type Tree, type TreeEntry } from "../storage/objects.ts";
import type { Store } from "../store.ts";

/** The entries of one list whose paths start with a folder's. */
interface Stretch {
  readonly list: Entries;
  readonly start: number;
  readonly end: number;
}

interface Contents {
  readonly files: ReadonlyMap<string, Entry>;
  readonly folders: ReadonlyMap<string, TrackedFolder>;
}

const NO_TREE: Tree = new Map();

const entryFromTree = (entry: TreeEntry): Entry => ({
  ...entry,
  size: 0,
  isConflicted: false,
  isOnlyIntended: false,
  isUntouched: () => false,
});

/** One folder of the index, beside the same folder in HEAD. Its entries are decoded when it is first asked about. */
export class TrackedFolder {
  private readonly stretches: Stretch[] = [];
  /** A sparse index has one entry, a tree, for a whole folder that is not checked out. */
  private sparseTree: string | undefined;
  private decoded: Contents | undefined;

  private constructor(
    private readonly store: Store,
    /** From the root, as in `src/lib/`. */
    readonly path: string,
    private readonly parent: TrackedFolder | undefined,
    private readonly cachedTree: () => CachedTree | undefined,
    private readonly headTreeId: () => string | undefined,
  ) {}

  static root(store: Store, { lists, cachedTree }: Index): TrackedFolder {
    const root = new TrackedFolder(store, "", undefined, () => cachedTree, store.headTree);
    root.stretches.push(...lists.map((list) => ({ list, start: 0, end: list.count })));
    return root;
  }

  private readonly cachedChildren = once(() => this.cachedTree()?.children());

  private readonly inHead = once((): Tree => {
    const id = this.headTreeId();
    return id ? this.store.objects.tree(id) : NO_TREE;
  });

  /** Whether git's own notes show that nothing below is staged. */
  readonly isCommitted = once((): boolean => {
    if (this.parent?.isCommitted()) return true;
    const id = this.sparseTree ?? this.cachedTree()?.id;
    return id !== undefined && id === this.headTreeId();
  });

  isStaged(name: string, entry: Entry): boolean {
    if (this.isCommitted()) return false;
    const committed = this.inHead().get(name);
    return committed?.id !== entry.id || committed.mode !== entry.mode;
  }

  private child(name: string): TrackedFolder {
    this.store.reader.spend(1);
    const headTreeId = () => {
      const committed = this.inHead().get(name);
      return committed?.mode === MODE.folder ? committed.id : undefined;
    };
    return new TrackedFolder(
      this.store,
      `${this.path}${name}/`,
      this,
      () => this.cachedChildren()?.get(name),
      headTreeId,
    );
  }

  contents(): Contents {
    this.decoded ??= this.decode();
    return this.decoded;
  }

  /** Frees the decoded entries. Keeping those of a whole tree makes collecting garbage a tenth of a walk. */
  release(): void {
    this.decoded = undefined;
  }

  private decode(): Contents {
    const [files, folders] = [new Map<string, Entry>(), new Map<string, TrackedFolder>()];
    const folderNamed = (name: string) => remember(folders, name, () => this.child(name));
    for (const { list, start, end } of this.stretches) {
      for (let position = start; position < end; ) {
        const path = list.path(position);
        const slash = path.indexOf("/", this.path.length);
        if (slash < 0) {
          files.set(path.slice(this.path.length), list.entry(position++));
          continue;
        }
        const folder = folderNamed(path.slice(this.path.length, slash));
        const next = endOfFolder(list, folder.path, position, end);
        if (slash === path.length - 1) folder.sparseTree = list.entry(position).id;
        else folder.stretches.push({ list, start: position, end: next });
        position = next;
      }
    }
    for (const [name, entry] of this.sparseTree ? this.store.objects.tree(this.sparseTree) : NO_TREE) {
      if (entry.mode === MODE.folder) folderNamed(name).sparseTree = entry.id;
      else files.set(name, entryFromTree(entry));
    }
    return { files, folders };
  }
}

/** Most folders are small, so the steps start short. */
function endOfFolder(list: Entries, folder: string, first: number, limit: number): number {
  const isInside = (position: number) => list.path(position).startsWith(folder);
  let [inside, step] = [first, 8];
  for (; inside + step < limit && isInside(inside + step); step *= 8) inside += step;
  return firstNotBefore(inside + 1, Math.min(inside + step, limit), isInside);
}
