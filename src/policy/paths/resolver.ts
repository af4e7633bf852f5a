import { decodeText, type EntryKind, type FileSystem } from "./file-system.ts";
import type { Machine } from "./machine.ts";
import { LONG_NAMES } from "./names.ts";
import { childOf, hasDrive, isAbsolute, isWithin, parentOf } from "./text.ts";
import { isShortName, mayBeShortFor, windowsFolder, windowsRoot } from "./windows.ts";

/** The link that the command has made at a path, if any. Without text, it could lead anywhere. */
export type MadeLink = (path: string) => { readonly text: string | undefined } | undefined;

export type Start = Pick<Machine, "platform" | "cwd"> & Partial<Pick<Machine, "home" | "workspace">>;

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;

/** These lead to the judging process's own files, so they are never looked up. */
const OWN_FILES = /^\/(?:dev\/(?:fd|std(?:in|out|err))|proc\/(?:self|thread-self))$/;
const OWN_FILES_LENGTH = 20;

/** Follows paths through the file system as it is before the command. Each question is asked once. */
export class Resolver {
  private readonly kinds = new Map<string, EntryKind | undefined>();
  private readonly listings = new Map<string, readonly string[]>();
  private readonly drives = new Map<string, string>();
  private readonly isWindows: boolean;
  /** A manifest is often read several times in a row. */
  private lastRead: { readonly path: string; readonly maxBytes: number; readonly text?: string } | undefined;
  private found: string | undefined;
  private start: string | undefined;

  constructor(
    readonly fileSystem: FileSystem,
    private readonly machine: Start,
    /** Is told of all work on the disk, in directory entries, and throws if that is too much. */
    readonly spend: (entries: number) => void = () => {},
  ) {
    this.isWindows = machine.platform === "win32";
  }

  private get ownFolders(): string[] {
    const { cwd, home, workspace } = this.machine;
    return [cwd, home ?? cwd, workspace ?? cwd];
  }

  /** Merely looking at a share makes Windows log in to its host, so only the shares in use are looked at. */
  private mayLookUp(path: string): boolean {
    if (!this.isWindows) return path[0] === "/";
    const share = windowsRoot(path).toLowerCase();
    const isInUse = (folder: string) => windowsRoot(folder).toLowerCase() === share;
    return (
      hasDrive(path) || (share !== "/" && [...this.ownFolders, this.start ?? "", ...this.drives.values()].some(isInUse))
    );
  }

  /** `path` has no links among its folders. */
  kindBefore(path: string): EntryKind | undefined {
    // The folders above a real path need no look of their own.
    if (isWithin(path, this.machine.cwd) && isWithin(path, this.foundCwd)) return "directory";
    const known = this.kinds.get(path);
    if (known || this.kinds.has(path)) return known;
    this.spend(1);
    const kind = this.mayLookUp(path) ? this.fileSystem.kind(path) : undefined;
    this.kinds.set(path, kind);
    return kind;
  }

  namesBefore(directory: string): readonly string[] {
    let names = this.listings.get(directory);
    if (!names) {
      const entries = (this.mayLookUp(directory) && this.fileSystem.list(directory)) || [];
      this.spend(4 + entries.length / 4);
      // Windows lists every reparse point as a link, files kept in the cloud included.
      for (const { name, kind } of entries)
        if (kind !== "link" || !this.isWindows) this.kinds.set(childOf(directory, name), kind);
      names = entries.map(({ name }) => name);
      this.listings.set(directory, names);
    }
    return names;
  }

  textBefore(path: string, maxBytes: number): string | undefined {
    if (this.kindBefore(path) !== "file") return undefined;
    const last = this.lastRead;
    const isSame = last?.path === path && last.maxBytes === maxBytes;
    const text = isSame ? last.text : this.fileSystem.readText(path, maxBytes);
    this.lastRead = { path, maxBytes, text };
    if (text !== undefined) this.spend(4 + text.length / 2048);
    return text;
  }

  /** The whole lines among a file's first bytes. */
  startBefore(path: string, length: number): string | undefined {
    const bytes = this.kindBefore(path) === "file" ? this.fileSystem.readBytes(path, 0, length) : undefined;
    const text = bytes && decodeText(bytes);
    return text?.slice(0, text.lastIndexOf("\n") + 1) || undefined;
  }

  /** macOS takes an accented letter for the same whether it is one character or two. */
  private composed(path: string): string {
    return this.machine.platform === "darwin" ? path.normalize() : path;
  }

  private realPath(path: string): string | undefined {
    const real = this.mayLookUp(path) ? this.fileSystem.realPath(path) : undefined;
    return real && (this.isWindows ? windowsFolder(real, path) : this.composed(real));
  }

  /** The real working directory, or nothing if it is not there. */
  private get foundCwd(): string {
    this.found ??= this.realPath(this.machine.cwd) ?? "";
    return this.found;
  }

  /** Most paths start here, and one call resolves it. */
  get realCwd(): string {
    const { cwd } = this.machine;
    this.start ??= this.foundCwd || (this.walk(undefined, cwd, true) ?? cwd);
    return this.start;
  }

  /** Where a path led before the command, with links resolved before `..`. Undefined for a loop of links. */
  resolveBefore(path: string, follow = true): string | undefined {
    const { cwd } = this.machine;
    if (path === cwd && follow) return this.realCwd;
    if (path === "/dev/null" && !this.isWindows) return path;
    const fromCwd = path[cwd.length] === "/" && isWithin(cwd, path);
    return fromCwd ? this.walk(this.realCwd, path.slice(cwd.length), follow) : this.walk(undefined, path, follow);
  }

  /** An absolute path's real root, and the rest of it. A drive may stand for a folder or a share. */
  private splitRoot(path: string): readonly [root: string, rest: string] {
    if (!this.isWindows && path[0] === "/") return ["/", path];
    const root = hasDrive(path) ? `${path.slice(0, 2).toUpperCase()}/` : windowsRoot(path);
    const real = this.drives.get(root) ?? (hasDrive(root) ? this.realPath(root) : undefined);
    if (real !== undefined) this.drives.set(root, real);
    return [real ?? root, path.slice(root.length)];
  }

  /** Without a disk to ask, a short name is taken for a long one that matters. */
  private longPath(folder: string, name: string): string {
    const path = childOf(folder, name);
    const kind = this.kindBefore(path);
    if (kind) return (kind !== "link" && this.realPath(path)) || path;
    const start = childOf(folder, "").toLowerCase();
    const own = this.ownFolders
      .filter((own) => name.includes("~1") && isWithin(start, own.toLowerCase()))
      .map((own) => own.slice(start.length).split("/")[0] ?? "");
    return childOf(folder, [...own, ...LONG_NAMES].find((long) => mayBeShortFor(name, long)) ?? name);
  }

  /** A volume named by its id, or a drive of PowerShell's, may be any folder. */
  private isBeyondDrives(path: string): boolean {
    return (
      this.isWindows && (!(isAbsolute(path) || hasDrive(path)) || /^\/[/?]\?\/|^\/\/\.\/(?!pipe\/)[^/]*\//i.test(path))
    );
  }

  /** Whether the rest of a path, below something that is no folder, can only mean what it says. */
  private isPlainBelow(missing: string, rest: string): boolean {
    return !this.isWindows && missing.length >= OWN_FILES_LENGTH && !/\/\.{0,2}(?:\/|$)/.test(rest);
  }

  /** Without `from`, the path is absolute. */
  protected walk(from: string | undefined, path: string, follow: boolean, madeLink?: MadeLink): string | undefined {
    if (path.length > MAX_PATH_LENGTH || (from === undefined && this.isBeyondDrives(path))) return undefined;
    let [current, rest] = from === undefined ? this.splitRoot(path) : [from, path];
    rest = this.composed(rest);
    let missingBelow = 0;
    for (let links = 0, isLast = false; !isLast; ) {
      const end = rest.indexOf("/");
      isLast = end < 0;
      const name = isLast ? rest : rest.slice(0, end);
      // With its slash, so that it can follow a link's text.
      const after = isLast ? "" : rest.slice(end);
      rest = after.slice(1);
      if (name === "" || name === ".") continue;
      if (name === "..") {
        current = parentOf(current);
        missingBelow = Math.max(0, missingBelow - 1);
        continue;
      }
      const next = this.isWindows && isShortName(name) ? this.longPath(current, name) : childOf(current, name);
      if (next.length < OWN_FILES_LENGTH && OWN_FILES.test(next))
        return rest.split("/").includes("..") ? undefined : next + after;
      const looks = follow || !isLast;
      const made = looks ? madeLink?.(next) : undefined;
      const kind = looks && missingBelow === 0 ? this.kindBefore(next) : undefined;
      if (!made && kind !== "link") {
        current = next;
        if (kind === "directory") continue;
        if (missingBelow++ === 0 && !madeLink && this.isPlainBelow(next, after)) return next + after;
        continue;
      }
      this.spend(1);
      const text = made ? made.text : this.fileSystem.linkText(next);
      if (text === undefined || ++links > MAX_LINKS) return undefined;
      rest = this.isWindows ? windowsFolder(text, current) : text;
      if (this.isBeyondDrives(rest)) return undefined;
      if (isAbsolute(rest)) [[current, rest], missingBelow] = [this.splitRoot(rest), 0];
      [rest, isLast] = [this.composed(rest) + after, false];
    }
    return current;
  }
}
