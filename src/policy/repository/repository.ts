import { childOf, type EntryKind, isWithin, nameOf, parentOf } from "../paths/index.ts";
import { type Config, readConfig } from "./config.ts";
import { Checkout } from "./files/checkout.ts";
import { Folder } from "./files/folder.ts";
import { isOutputName } from "./files/regenerable.ts";
import { type Finding, findingAt, type Part, Walk, type WalkOptions } from "./files/walk.ts";
import { ifReadable, once, Reader, type Surroundings } from "./reader.ts";
import { type Push, pushOf, type Remote, remotesOf } from "./remotes.ts";
import { commitOf } from "./revisions.ts";
import { MODE } from "./storage/objects.ts";
import { isRefName } from "./storage/refs.ts";
import { Store } from "./store.ts";

export interface Indexed {
  readonly id: string;
  readonly mode: number;
  /** Whether the work tree has the same. */
  isOnDisk(): boolean;
  bytes(): Buffer | undefined;
}

/**
 * One work tree and its repository. An answer is undefined where git's files cannot be read. Paths are absolute, with
 * no links among their folders. Only the questions that take a path read the index.
 */
export class Repository {
  constructor(
    private readonly reader: Reader,
    readonly root: string,
    private readonly rootAt: (path: string) => Folder,
  ) {}

  private readonly store = once(() => new Store(this.reader, this.root));

  private ask<Answer>(question: (store: Store) => Answer): Answer | undefined {
    return ifReadable(() => question(this.store()));
  }

  /** The folder at the root of the work tree, for walks. */
  readonly top = once(() =>
    Folder.root(
      this.reader,
      this.root,
      this.ask((store) => new Checkout(store)),
    ),
  );

  gitFolder(): string | undefined {
    return this.ask((store) => store.gitFolder);
  }

  /** The size of the index, which tells how large the work tree is without reading it. */
  indexBytes(): number {
    return this.ask((store) => this.reader.status(childOf(store.gitFolder, "index"))?.size) ?? 0;
  }

  config(): Config | undefined {
    return this.ask((store) => store.config());
  }

  /** Undefined also if HEAD is detached. */
  branch(): string | undefined {
    return this.ask((store) => store.branch());
  }

  /** The commit that a ref, an id or `@{u}` names, with any `~` and `^` after it. Undefined for other revisions. */
  commit(revision: string): string | undefined {
    return this.ask((store) => commitOf(store, revision));
  }

  /** For a full name, such as `refs/heads/main` or `refs/tags/v1`. */
  hasRef(name: string): boolean | undefined {
    return this.ask((store) => isRefName(name) && store.ref(name).id !== undefined);
  }

  /** Whether a commit has a file or folder at a path, or a file in the place of one of its folders. */
  hasPath(commit: string, path: string): boolean | undefined {
    return this.ask(({ objects }) => {
      let tree = objects.commit(commit).tree;
      for (const name of path.slice(this.root.length).split("/").filter(Boolean)) {
        const entry = objects.tree(tree).get(name);
        if (entry?.mode !== MODE.folder) return entry !== undefined;
        tree = entry.id;
      }
      return true;
    });
  }

  remotes(): Remote[] | undefined {
    return this.ask(remotesOf);
  }

  /** What `git push [remote [branch]]` does on the branch `current`. Config can send even a named local branch to another name. */
  push(remote?: string, branch?: string, current?: string): Push | undefined {
    return this.ask((store) => pushOf(store, remote, branch, current));
  }

  /** All work trees of the repository. There are none if the repository does not know of this one. */
  workTrees(): ReturnType<Store["workTrees"]> | undefined {
    return this.ask((store) => store.workTrees());
  }

  private folderAt(path: string): Folder | undefined {
    if (!this.top().checkout || !isWithin(this.root, path)) return undefined;
    const names = path.slice(this.root.length).split("/").filter(Boolean);
    return names.reduce((folder, name) => folder.child(name), this.top());
  }

  /** Whether the index has this file, or anything below this folder. */
  isTracked(path: string): boolean | undefined {
    return ifReadable(() => {
      const folder = this.folderAt(path);
      return (
        folder && (folder.tracked.length > 0 || this.folderAt(parentOf(path))?.trackedFile(nameOf(path)) !== undefined)
      );
    });
  }

  /** Whether the ignore rules cover a folder, and the index has nothing below it. */
  ignoresFolder(path: string): boolean | undefined {
    return ifReadable(() => {
      const folder = this.folderAt(path);
      return folder && folder.tracked.length === 0 && folder.isIgnored();
    });
  }

  /** Whether the ignore rules match a path, which need not be on disk. */
  isIgnored(path: string, kind: EntryKind): boolean | undefined {
    return ifReadable(() => this.folderAt(parentOf(path))?.ignores(nameOf(path) + (kind === "directory" ? "/" : "")));
  }

  isConflicted(path: string): boolean | undefined {
    return ifReadable(() => {
      const folder = this.folderAt(parentOf(path));
      return folder && (folder.trackedFile(nameOf(path))?.entry.isConflicted ?? false);
    });
  }

  /** The id of the file or folder that a commit has at a path. */
  idAt(commit: string, path: string): string | undefined {
    const names = path.slice(this.root.length).split("/").filter(Boolean);
    return this.ask(({ objects }) =>
      names.reduce<string | undefined>((id, name) => id && objects.tree(id).get(name)?.id, objects.commit(commit).tree),
    );
  }

  /** What the index has for a file or link. The contents are undefined if they cannot be read or are too large. */
  indexed(path: string): Indexed | undefined {
    const folder = ifReadable(() => this.folderAt(parentOf(path)));
    const entry = ifReadable(() => folder?.trackedFile(nameOf(path))?.entry);
    if (!entry || entry.mode === MODE.submodule) return undefined;
    const isOnDisk = () => {
      const status = this.reader.status(path);
      return status !== undefined && ifReadable(() => folder?.checkout?.isModified(path, status, entry)) === false;
    };
    return { id: entry.id, mode: entry.mode, isOnDisk, bytes: () => this.ask(({ objects }) => objects.blob(entry.id)) };
  }

  /** The paths whose contents in the index are not in HEAD, whether or not they are still on disk. */
  staged(): string[] | undefined {
    return ifReadable(() => {
      const folders = this.folderAt(this.root)?.tracked.slice();
      const paths: string[] = [];
      for (const folder of folders ?? []) {
        if (folder.isCommitted()) continue;
        for (const [name, entry] of folder.contents().files)
          if (!entry.isOnlyIntended && !entry.isConflicted && folder.isStaged(name, entry))
            paths.push(childOf(this.root, folder.path + name));
        for (const inner of folder.contents().folders.values()) folders?.push(inner);
      }
      return folders && paths;
    });
  }

  /** The only copies that one of git's commands reaches at or below a path. Submodules are left out. */
  files(part: Part, path = this.root, options: WalkOptions & { readonly nested?: boolean } = {}): Generator<Finding> {
    const target = isWithin(this.root, path) ? path : this.root;
    return new Walk(this.reader, this.rootAt, this.root, target, { ...options, part }).findings();
  }
}

/** What git knows, read from its files. It remembers what it has read, so each decision makes its own. */
export class Git {
  private readonly reader: Reader;
  private readonly repositories = new Map<string, Repository>();

  constructor(surroundings: Surroundings) {
    this.reader = new Reader(surroundings);
  }

  private repositoryWithRoot(root: string): Repository | undefined {
    if (!this.repositories.has(root) && this.reader.kind(childOf(root, ".git")))
      this.repositories.set(root, new Repository(this.reader, root, this.rootAt));
    return this.repositories.get(root);
  }

  private readonly rootAt = (path: string): Folder =>
    this.repositoryWithRoot(path)?.top() ?? Folder.root(this.reader, path);

  /** The nearest work tree at or above a path, or else the root of the file system. */
  private rootAbove(path: string): string {
    let folder = this.reader.kind(path) === "link" ? parentOf(path) : path;
    while (!this.repositoryWithRoot(folder) && folder !== parentOf(folder)) folder = parentOf(folder);
    return folder;
  }

  repositoryAt(path: string): Repository | undefined {
    return this.repositoryWithRoot(this.rootAbove(path));
  }

  /** The settings that hold outside any repository. */
  usersConfig(): Config | undefined {
    return ifReadable(() => readConfig(this.reader, [], { gitFolder: "", branch: () => undefined }));
  }

  private readonly withoutGit = once(() => Folder.root(this.reader, this.reader.workspace()));

  /** Whether a path is regenerable by its name and place alone. None of git's files is read for this. */
  isOutput(path: string): boolean {
    const top = this.withoutGit();
    if (path === top.path || !isWithin(top.path, path)) return false;
    const folder = this.reader.kind(path) === "directory" ? path : parentOf(path);
    const names = folder.slice(top.path.length).split("/").filter(Boolean);
    return names.reduce((outer, name) => outer.child(name), top).isRegenerable();
  }

  /** Whether output starts at this folder. For most, the name alone says no. */
  startsOutput(folder: string): boolean {
    return isOutputName(nameOf(folder)) && this.isOutput(folder);
  }

  /** A file that git is not asked about. */
  unchecked(path: string): Finding {
    return findingAt(path, "file", "unreadable", this.reader.status(path));
  }

  /**
   * The only copies that are lost with a file, or with a folder and all in it. No link is followed. With `keepsGit`,
   * every `.git` in the folder stays, so it is left out and what it has committed is restorable.
   */
  files(path: string, options: WalkOptions & { readonly keepsGit?: boolean } = {}): Generator<Finding> {
    return new Walk(this.reader, this.rootAt, this.rootAbove(path), path, options).findings();
  }
}
