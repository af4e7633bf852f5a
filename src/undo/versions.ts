import { type FileStatus, realFileSystem } from "../policy/paths/index.ts";
import type { Git } from "../policy/repository/index.ts";
import { hashOf, isFile, isLink, sourceAt, stampOf } from "./disk.ts";
import type { FileList, Save, SavedFile } from "./saves.ts";
import type { Site } from "./site.ts";

/** One file of one save, beside what is in its place now. */
export interface Version {
  readonly save: Save;
  readonly file: SavedFile;
  readonly folders: FileList["folders"];
  /** Where it is restored to. */
  readonly path: string;
  readonly now: FileStatus | undefined;
}

/** Compares saves with the disk. */
export class Versions {
  private readonly hashes = new Map<string, string | undefined>();
  private readonly statuses = new Map<string, FileStatus | undefined>();
  private readonly git: Git;

  constructor(private readonly site: Site) {
    this.git = site.git();
  }

  /** Undefined if its list is gone. */
  of(save: Save): Version[] | undefined {
    const list = this.site.saves.listOf(save);
    return list?.files.map((file) => {
      // Only git can write its index, so staged contents come back beside the file.
      const path = file.stagedId ? `${file.path}.staged` : file.path;
      if (!this.statuses.has(path)) this.statuses.set(path, realFileSystem.status(path));
      return { save, file, folders: list.folders, path, now: this.statuses.get(path) };
    });
  }

  private hashAt(path: string, status: FileStatus): string | undefined {
    try {
      if (!this.hashes.has(path)) this.hashes.set(path, hashOf(sourceAt(path, status)()));
      return this.hashes.get(path);
    } catch {
      return undefined;
    }
  }

  hasContents(path: string, { hash }: SavedFile): boolean {
    const status = this.site.isSecret(path) ? undefined : realFileSystem.status(path);
    return status !== undefined && this.hashAt(path, status) === hash;
  }

  /** Whether restoring it would change anything. */
  differs({ file, path, now }: Version): boolean {
    if (file.stagedId && this.git.repositoryAt(file.path)?.indexed(file.path)?.id === file.stagedId) return false;
    if (!now || now.mode !== file.mode || now.size !== file.size || !(isFile(now) || isLink(now))) return true;
    return file.stamp !== stampOf(now) && (this.site.isSecret(path) || this.hashAt(path, now) !== file.hash);
  }
}

/** Putting back some files of a `.git` that is still in use would damage it. A call's save holds what that call took. */
export function isInLiveRepository({ save, path }: Version): boolean {
  const gitFolder = save.kind === "prompt" && /^.*\/\.git\//.exec(path)?.[0];
  return Boolean(gitFolder && realFileSystem.kind(`${gitFolder}HEAD`));
}
