import type { Found } from "../effects/index.ts";
import type { Target } from "../evaluate/index.ts";
import {
  type Boundary,
  type EntryKind,
  isWithin,
  nameMatcher,
  nameOf,
  parentOf,
  splitPattern,
  sureNameMatcher,
} from "../paths/index.ts";

/** How far a pattern has come at one path. */
interface Progress {
  /** The segments that the next name may match. None if nothing below can match. */
  readonly next: readonly number[];
  readonly isTaken: boolean;
}

const NOTHING: Progress = { next: [], isTaken: false };
const ALL: Progress = { next: [], isTaken: true };

/** Whether one of these patterns, as in `.gitignore`, surely names a path or a folder above it. It starts at their root. */
export function isExcluded(patterns: readonly string[], path: string, kind: EntryKind): boolean {
  const names = path.split("/");
  return patterns.some((pattern) => {
    const text = pattern.replace(/\/$/, "");
    const reached = text !== pattern && kind !== "directory" ? names.slice(0, -1) : names;
    if (/[\\()|]|\*\*/.test(text)) return false;
    if (!text.includes("/")) return reached.some(sureNameMatcher(text, false));
    const segments = text.replace(/^\//, "").split("/");
    return segments.every((segment, at) => reached.slice(at, at + 1).some(sureNameMatcher(segment, false)));
  });
}

/** Which paths a target takes, whether or not they are on disk. */
export class Reach {
  /** A real path, at or below which they all lie. */
  readonly base: string;
  readonly segments: readonly string[];
  private readonly tests: readonly ((name: string) => boolean)[];
  private readonly folders = new Map<string, Progress>();

  constructor(
    readonly target: Target,
    private readonly boundary: Boundary,
  ) {
    const { glob, filter, path } = target;
    // `…` is a name that code picks at run time.
    const { base, segments } = glob ? splitPattern(glob.pattern.replaceAll("…", "*")) : { base: path, segments: [] };
    this.base = glob ? (boundary.disk.resolve(base)[0] ?? base) : base;
    this.segments = filter?.isWhole ? ["**", "*"] : segments;
    const { ignoresCase } = boundary.roots;
    this.tests = this.segments.map((segment) => nameMatcher(segment, glob?.source !== "shell", ignoresCase));
  }

  get isDeep(): boolean {
    return this.segments.includes("**");
  }

  takes(path: string, kind: EntryKind = "file"): boolean {
    const { roots } = this.boundary;
    if (this.segments.length === 0)
      return this.target.recursive ? roots.within(this.base, path) : roots.same(this.base, path);
    return path !== this.base && isWithin(this.base, path) && this.at(path, kind).isTaken;
  }

  /** Whether it may take anything below a folder. */
  enters(folder: string): boolean {
    if (isWithin(folder, this.base)) return true;
    if (this.segments.length === 0 || !isWithin(this.base, folder)) return this.takes(folder, "directory");
    const { next, isTaken } = this.at(folder, "directory");
    return isTaken || next.length > 0;
  }

  /** `**` may stand for no folder at all. */
  private onward(position: number): number[] {
    return this.segments[position] === "**" ? [position, ...this.onward(position + 1)] : [position];
  }

  private at(path: string, kind: EntryKind): Progress {
    if (path === this.base) return { next: this.onward(0), isTaken: false };
    if (kind !== "directory") return this.advance(path, kind);
    const progress = this.folders.get(path) ?? this.advance(path, kind);
    this.folders.set(path, progress);
    return progress;
  }

  private advance(path: string, kind: EntryKind): Progress {
    const { segments, target } = this;
    const outer = this.at(parentOf(path), "directory");
    if (outer.next.length === 0) return outer;
    const name = nameOf(path);
    const reached = new Set<number>();
    for (const position of outer.next) {
      if (!this.tests[position]?.(name)) continue;
      for (const next of this.onward(segments[position] === "**" ? position : position + 1)) reached.add(next);
    }
    const isFolder = kind === "directory";
    const matches =
      reached.delete(segments.length) && (isFolder ? target.recursive : !target.glob?.pattern.endsWith("/"));
    if (!matches && !isFolder) return NOTHING;
    const { fileSystem } = this.boundary.disk;
    const found: Found = { path: path.slice(this.base.length + 1), name, kind, status: () => fileSystem.status(path) };
    if (matches && target.filter?.picks?.(found) !== false) return ALL;
    return isFolder && target.filter?.enters?.(found) !== false ? { next: [...reached], isTaken: false } : NOTHING;
  }
}
