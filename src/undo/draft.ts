import { newEntryId } from "../audit/index.ts";
import { reportFault } from "../debug.ts";
import { type FileStatus, isWithin, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Git } from "../policy/repository/index.ts";
import { hashOf, isFile, isFolder, isLink, isSettled, PIECE_BYTES, type Source, sourceAt, stampOf } from "./disk.ts";
import type { FileList, LeftOut, Occasion, Omission, Save, SavedFile } from "./saves.ts";
import type { Site } from "./site.ts";
import { Space } from "./space.ts";

/** Prompts leave the rest of the store to calls, which have to ask when it is full. */
const PROMPTS_SHARE = 0.8;

class Omitted extends Error {
  constructor(readonly why: Omission) {
    super(why);
  }
}

export interface Outcome {
  /** Undefined if there was nothing to save, or the save could not be written. */
  readonly save: Save | undefined;
  readonly files: readonly SavedFile[];
  readonly leftOut: readonly LeftOut[];
}

/** The files of a list by their paths, without staged contents. */
export const filesOnDisk = (list: FileList | undefined): Map<string, SavedFile> =>
  new Map(list?.files.flatMap((file) => (file.stagedId ? [] : [[file.path, file]])));

/** Keys and tokens are kept so. A hard link to one outside the workspace has no other sign of it. */
const isPrivate = ({ mode }: FileStatus): boolean => (mode & 0o077) === 0;

/** A save that is being made. What goes wrong with a file leaves that file out. */
export class Draft {
  private readonly files: SavedFile[] = [];
  private readonly leftOut: LeftOut[] = [];
  private openedSpace: Space | undefined;

  constructor(
    private readonly site: Site,
    private readonly occasion: Occasion,
    readonly deadline = Date.now() + site.caps.milliseconds,
  ) {}

  private get space(): Space {
    this.openedSpace ??= new Space(this.site);
    return this.openedSpace;
  }

  leaveOut(path: string, why: Omission): void {
    this.leftOut.push({ path, why });
  }

  private *inTime(source: Source): Generator<Buffer> {
    for (const piece of source()) {
      if (Date.now() > this.deadline) throw new Omitted("time");
      yield piece;
    }
  }

  private store(source: Source, size: number): string {
    const [{ space }, { saves }] = [this, this.site];
    if (size > this.site.caps.fileBytes) throw new Omitted("size");
    if (Date.now() > this.deadline) throw new Omitted("time");
    // Otherwise each prompt would read all that does not fit.
    if (this.occasion.kind === "prompt" && !space.hasRoom(size, PROMPTS_SHARE)) throw new Omitted("full");
    let hash: string;
    // A large file is read a second time to be copied.
    let held: Buffer[] | undefined;
    try {
      held = size <= PIECE_BYTES ? Array.from(source(), (piece) => Buffer.from(piece)) : undefined;
      hash = hashOf(held ?? this.inTime(source));
    } catch (error) {
      throw error instanceof Omitted ? error : new Omitted("unreadable");
    }
    if (saves.contents.claim(hash, size)) return hash;
    if (!space.hasRoom(size)) throw new Omitted("full");
    const written = saves.contents.add(() => held ?? this.inTime(source), held && hash);
    space.take(size);
    return written;
  }

  private inodes: ReadonlySet<number> | undefined;

  /** A hard link is the same file under another name, so the workspace's secrets are known by their inodes too. */
  private secretInodes(): ReadonlySet<number> {
    const { site } = this;
    const skip = (path: string, kind: string) => {
      if (Date.now() > this.deadline) throw new Omitted("time");
      return kind !== "directory" && !site.isSecret(path);
    };
    this.inodes ??= new Set(
      [...site.git().files(site.workspace, { skip, all: true, keepsGit: true })].flatMap(
        ({ status }) => status?.ino ?? [],
      ),
    );
    return this.inodes;
  }

  private attempt(path: string, save: () => SavedFile): void {
    try {
      if (this.site.isSecret(path)) this.leaveOut(path, "secret");
      else this.files.push(save());
    } catch (error) {
      if (!(error instanceof Omitted)) reportFault(error);
      this.leaveOut(path, error instanceof Omitted ? error.why : "full");
    }
  }

  /** `earlier` is the file as another save has it. If it has not changed since, it is not read again. */
  addFile(path: string, status: FileStatus | undefined, known: { earlier?: SavedFile; isReplaced?: true } = {}): void {
    const { earlier, isReplaced } = known;
    this.attempt(path, () => {
      if (!status || !(isFile(status) || isLink(status))) throw new Omitted("unreadable");
      if (status.nlink > 1 && (isPrivate(status) || this.secretInodes().has(status.ino))) throw new Omitted("secret");
      const { mode, size, mtimeMs } = status;
      const stamp = isSettled(status) ? stampOf(status) : undefined;
      const isSame = stamp && earlier?.stamp === stamp && this.site.saves.contents.claim(earlier.hash, size);
      const hash = isSame ? earlier.hash : this.store(sourceAt(path, status), size);
      return { path, mode, size, mtimeMs, hash, stamp, isReplaced };
    });
  }

  /** For a dry run: leaves out what `addFile` is sure to, and saves nothing. */
  foresee(path: string, size: number): void {
    if (this.site.isSecret(path)) this.leaveOut(path, "secret");
    else if (size > this.site.caps.fileBytes) this.leaveOut(path, "size");
  }

  /** The staged contents of the repository at a path that are not on disk too. */
  addStaged(git: Git, place: string): void {
    const repository = git.repositoryAt(place);
    for (const path of repository?.staged() ?? []) {
      const isInTime = Date.now() <= this.deadline;
      const staged = isInTime ? repository?.indexed(path) : undefined;
      if (!isInTime) this.leaveOut(path, "time");
      if (!staged || staged.isOnDisk()) continue;
      this.attempt(path, () => {
        const bytes = staged.bytes();
        if (!bytes) throw new Omitted("unreadable");
        const hash = this.store(() => [bytes], bytes.length);
        return { path, mode: staged.mode, size: bytes.length, mtimeMs: 0, hash, stagedId: staged.id };
      });
    }
  }

  private folderModes(): Record<string, number> {
    const modes: Record<string, number> = {};
    for (const { path } of this.files)
      for (let folder = parentOf(path); !(folder in modes); folder = parentOf(folder)) {
        const status = isWithin(this.site.workspace, folder) && realFileSystem.status(folder);
        if (!status || !isFolder(status)) break;
        modes[folder] = status.mode;
      }
    return modes;
  }

  /** A prompt's save is written even if it is empty, since it marks the start of a turn. */
  finish(): Outcome {
    const [{ files, leftOut, occasion }, { saves, workspace }] = [this, this.site];
    if (files.length === 0 && occasion.kind !== "prompt") return { save: undefined, files, leftOut };
    try {
      const { space } = this;
      const bytes = Buffer.from(JSON.stringify({ files, folders: this.folderModes(), leftOut }));
      const list = saves.hashOfList(bytes);
      if (!saves.contents.claim(list, bytes.length)) {
        saves.contents.add(() => [bytes], list);
        space.take(bytes.length);
      }
      const save: Save = { version: 1, id: newEntryId(), time: Date.now(), workspace, ...occasion, list };
      space.take(0);
      space.record();
      saves.add(save);
      return { save, files, leftOut };
    } catch (error) {
      reportFault(error);
      const lost = files.map(({ path }) => ({ path, why: "full" as const }));
      return { save: undefined, files: [], leftOut: [...leftOut, ...lost] };
    }
  }
}
