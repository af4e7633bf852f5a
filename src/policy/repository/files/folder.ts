import { childOf, isWithin, nameOf } from "../../paths/index.ts";
import type { Patterns } from "../patterns.ts";
import { ifReadable, once, type Reader, remember } from "../reader.ts";
import type { Entry } from "../storage/index-file.ts";
import { MODE, type TreeEntry } from "../storage/objects.ts";
import type { Checkout } from "./checkout.ts";
import { isRegenerable } from "./regenerable.ts";
import type { TrackedFolder } from "./tracked.ts";

export interface TrackedFile {
  readonly folder: TrackedFolder;
  /** As the index spells it. */
  readonly name: string;
  readonly entry: Entry;
}

/** Only a rule for every name matches this one. */
const ANY_NAME = "\x01\x02\x03";

function groupBy<Item>(
  items: readonly (readonly [string, Item])[],
  fold = (name: string) => name,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const [name, item] of items) remember(groups, fold(name), () => []).push(item);
  return groups;
}

/** A folder on disk, with what git says about it. The questions throw where git's files cannot be read. */
export class Folder {
  private constructor(
    private readonly reader: Reader,
    readonly path: string,
    /** Undefined outside git, and in a repository that cannot be read. */
    readonly checkout: Checkout | undefined,
    private readonly parent: Folder | undefined,
    /** From the root of the work tree, as in `src/lib/`. */
    private readonly relative: string,
    /** There may be several where the index spells the name in several ways. */
    readonly tracked: readonly TrackedFolder[],
  ) {}

  static root(reader: Reader, path: string, checkout?: Checkout): Folder {
    return new Folder(reader, path, checkout, undefined, "", checkout ? [checkout.tracked] : []);
  }

  /** Many questions about single files share their folders. */
  private readonly children = new Map<string, Folder>();

  child(name: string): Folder {
    const { reader, path, checkout, relative } = this;
    const make = () =>
      new Folder(reader, childOf(path, name), checkout, this, `${relative}${name}/`, this.trackedFolders(name));
    reader.spend(1);
    return remember(this.children, name, make);
  }

  private readonly names = once(() => this.reader.names(this.path));

  private key(name: string): string {
    return this.checkout?.fold?.(name) ?? name;
  }

  private readonly filesByKey = once(() =>
    groupBy(
      this.tracked.flatMap((folder) =>
        [...folder.contents().files].map(([name, entry]) => [name, { folder, name, entry }] as const),
      ),
      this.checkout?.fold,
    ),
  );

  private readonly foldersByKey = once(() =>
    groupBy(
      this.tracked.flatMap((folder) => [...folder.contents().folders]),
      this.checkout?.fold,
    ),
  );

  trackedFile(name: string): TrackedFile | undefined {
    for (const folder of this.tracked) {
      const entry = folder.contents().files.get(name);
      if (entry) return { folder, name, entry };
    }
    return this.checkout?.fold && this.filesByKey().get(this.key(name))?.[0];
  }

  trackedFolders(name: string): readonly TrackedFolder[] {
    return this.foldersByKey().get(this.key(name)) ?? [];
  }

  private readonly committedByKey = once((): Map<string, TreeEntry[]> => {
    const store = this.checkout?.store;
    if (!store) return new Map();
    const ids = this.parent
      ? this.parent.committed(nameOf(this.path)).flatMap(({ mode, id }) => (mode === MODE.folder ? id : []))
      : [store.headTree() ?? []].flat();
    return groupBy(
      ids.flatMap((id) => [...store.objects.tree(id)]),
      this.checkout?.fold,
    );
  });

  /** What HEAD has under a name. */
  committed(name: string): readonly TreeEntry[] {
    return this.committedByKey().get(this.key(name)) ?? [];
  }

  private readonly rules = once((): Patterns | undefined => {
    const inherited = this.parent ? this.parent.rules() : this.checkout?.excludes();
    // Git does not follow a link here.
    if (!inherited || this.reader.kind(childOf(this.path, ".gitignore")) !== "file") return inherited;
    return inherited.with(this.reader.text(".gitignore", this.path), this.relative);
  });

  readonly isIgnored = once((): boolean => this.parent?.ignores(`${nameOf(this.path)}/`) ?? false);

  /** A folder's name ends in a slash. */
  ignores(name: string): boolean {
    return this.isIgnored() || (this.rules()?.matches(this.relative + name) ?? false);
  }

  private isUsualOutput(isIgnored: () => boolean): boolean {
    const { parent, path, reader } = this;
    // A project may itself be kept in a cache or among dependencies.
    if (!parent || isWithin(path, reader.workspace())) return false;
    const place = { parentName: nameOf(parent.path), siblings: parent.names, children: this.names, isIgnored };
    return isRegenerable("folder", nameOf(path), place);
  }

  /** Whether it is in output that is ignored as a whole, apart from exceptions such as a committed `.gitkeep`. */
  private readonly isAmongOutput = once((): boolean => {
    const ignoresAll = () => ifReadable(() => this.ignores(ANY_NAME)) === true;
    return this.parent?.isAmongOutput() || (this.isUsualOutput(ignoresAll) && ignoresAll());
  });

  /** Whether all that is in here can be made again. Where people commit files, new ones may be their work too. */
  readonly isRegenerable = once((): boolean => {
    if (this.tracked.length > 0) return false;
    if (this.parent?.isRegenerable() || this.isUsualOutput(() => false)) return true;
    return this.isAmongOutput() && ifReadable(this.isIgnored) === true;
  });

  /** For a file that git does not track. */
  isRegenerableFile(name: string): boolean {
    const isIgnored = () => ifReadable(() => this.ignores(name)) === true;
    if (this.isRegenerable() || (this.isAmongOutput() && isIgnored())) return true;
    const place = { parentName: nameOf(this.path), siblings: this.names, children: () => [], isIgnored };
    return isRegenerable("file", name, place);
  }
}
