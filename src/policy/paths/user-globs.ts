import /* defer */ * as picomatch from "picomatch";
import { type Place, unescapeGlob } from "../effects/index.ts";
import { Disk } from "./disk.ts";
import { absentFileSystem, type FileSystem } from "./file-system.ts";
import { nameMatcher } from "./globs.ts";
import { absoluteFolder, type Machine } from "./machine.ts";
import { Roots } from "./roots.ts";
import { childOf } from "./text.ts";

/** `certainly`: what the access names is matched. `perhaps`: something that it may reach is. */
export type GlobMatch = "certainly" | "perhaps" | "no";

export type PathMatcher = (pattern: string, place: Pick<Place, "path" | "zone">, recursive: boolean) => GlobMatch;

interface Compiled {
  /** The names before the first wildcard. */
  readonly base: string;
  /** Tests a path relative to the base. Left out if the glob takes all of the base. */
  readonly matches?: (relative: string) => boolean;
  /** How many names a match has at most. */
  readonly depth: number;
}

const MAX_CACHED = 1000;
const MAX_ENTRIES_SEARCHED = 5000;
/** Large, and not what a person means by `**`. */
const UNSEARCHED = new Set(["node_modules", ".git", ".venv"]);
const WILDCARD = /[*?]|\[.+\]|[+@!]\(/;

const compiled = new Map<string, Compiled>();

function compile(pattern: string, nocase: boolean): Compiled {
  const key = `${nocase}:${pattern}`;
  let glob = compiled.get(key);
  if (!glob) {
    const names = pattern.replace(/(?<=[^:])\/+$/, "").split("/");
    const first = names.findIndex((name) => /^(?:[^\\]|\\.)*?(?:[*?[{]|[+@!]\()/.test(name));
    const base = unescapeGlob(first < 0 ? names.join("/") : `${names.slice(0, first).join("/")}${first ? "/" : ""}`);
    const rest = first < 0 ? "**" : names.slice(first).join("/");
    const test =
      rest === "**" ? undefined : picomatch.default(rest, { dot: true, nocase, nonegate: true, windows: false });
    // Given a second argument, as array methods do, picomatch answers with an object.
    glob = {
      base,
      matches: test && ((relative) => test(relative)),
      depth: rest.includes("**") ? Number.POSITIVE_INFINITY : rest.split("/").length,
    };
    if (compiled.size >= MAX_CACHED) compiled.clear();
    compiled.set(key, glob);
  }
  return glob;
}

const relativeTo = (folder: string, path: string): string => path.slice(folder.length).replace(/^\//, "");
const namesOf = (relative: string): string[] => (relative === "" ? [] : relative.split("/"));

/** Whether a command's wildcards take in a path, or with `recursive` a folder above it. */
function covers(segments: readonly string[], names: readonly string[], recursive: boolean): boolean {
  let reached = [0];
  for (const segment of segments) {
    const [least] = reached;
    if (least === undefined) return false;
    const matches = nameMatcher(segment, true);
    reached =
      segment === "**"
        ? Array.from({ length: names.length - least + 1 }, (_, skipped) => least + skipped)
        : reached.filter((index) => index < names.length && matches(names[index] ?? "")).map((index) => index + 1);
  }
  return recursive ? reached.length > 0 : reached.includes(names.length);
}

/** Tests places against the globs in a person's config, during one decision. */
export class UserGlobs {
  private readonly bases = new Map<string, readonly string[]>();

  constructor(
    private readonly roots: Roots,
    private readonly disk: Disk,
  ) {}

  readonly match: PathMatcher = (pattern, { path, zone }, recursive) => {
    if (zone === "unbounded") return "perhaps";
    this.disk.spend(1);
    const { machine, ignoresCase } = this.roots;
    const glob = compile(machine.platform === "win32" ? pattern.replaceAll("\\", "/") : pattern, ignoresCase);
    const { workspace, workTreesFound } = this.roots;
    const starts = [workspace ?? this.disk.realCwd, ...workTreesFound];
    const answers = starts
      .flatMap((start) => this.realBases(glob.base, start))
      .map((base) => this.matchFrom(base, glob, path, recursive));
    return answers.includes("certainly") ? "certainly" : answers.includes("perhaps") ? "perhaps" : "no";
  };

  /** If the base is a link, the glob names both the link and its target. */
  private realBases(base: string, workspace: string): readonly string[] {
    const key = `${workspace}\0${base}`;
    let bases = this.bases.get(key);
    if (!bases) {
      const inHome = /^~(?:\/|$)/.test(base);
      const start = inHome ? this.roots.home : workspace;
      const path = absoluteFolder(this.roots.machine.platform, inHome ? base.slice(2) : base, start);
      bases = [...new Set([true, false].flatMap((follow) => this.disk.resolveBefore(path, follow) ?? []))];
      this.bases.set(key, bases);
    }
    return bases;
  }

  private matchFrom(base: string, glob: Compiled, path: string, recursive: boolean): GlobMatch {
    const { matches } = glob;
    if (this.roots.within(base, path)) {
      if (!matches) return "certainly";
      const relative = relativeTo(base, path);
      // A wildcard in the command stands for short and long names, and `**` for any depth.
      const samples = [
        relative.replace(/\*+|\?/g, "\x01"),
        relative.replaceAll("**", "*/*/*").replace(/\*/g, "\x01\x01"),
      ];
      if (samples.every(matches)) return "certainly";
      const names = namesOf(relative);
      if (samples.some(matches) || names.some((_, index) => matches(names.slice(0, index).join("/")))) return "perhaps";
    }
    return this.reaches(base, glob, path, recursive) ? "perhaps" : "no";
  }

  /** Whether a match lies below the path, or among what its wildcards stand for. */
  private reaches(base: string, { matches, depth }: Compiled, path: string, recursive: boolean): boolean {
    const wildcard = path.search(WILDCARD);
    if (wildcard < 0 && !recursive) return false;
    const folder = wildcard < 0 ? path : path.slice(0, path.lastIndexOf("/", wildcard) + 1).replace(/(?<=[^:])\/$/, "");
    const segments = namesOf(relativeTo(folder, path));
    const holdsBase = this.roots.within(folder, base);
    if (!holdsBase && !this.roots.within(base, folder)) return false;
    const isReached = (found: string) => covers(segments, namesOf(relativeTo(folder, found)), recursive);
    if (!matches && isReached(base)) return true;
    const toBase = holdsBase ? namesOf(relativeTo(folder, base)) : [];
    if (!covers(segments.slice(0, toBase.length), toBase, true)) return false;
    if (this.disk.fileSystem === absentFileSystem) return true;

    const pending = [holdsBase ? base : folder];
    for (let searched = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
      const above = namesOf(relativeTo(base, next));
      if (above.length >= depth || above.some((name) => UNSEARCHED.has(name))) continue;
      if (this.disk.kindBefore(next) !== "directory") continue;
      for (const name of this.disk.names(next)) {
        const found = childOf(next, name);
        this.disk.spend(2);
        if (++searched > MAX_ENTRIES_SEARCHED) return true;
        if ((matches?.(relativeTo(base, found)) ?? true) && isReached(found)) return true;
        pending.push(found);
      }
    }
    return false;
  }
}

/**
 * Matches globs that are absolute, start with `~/` or are relative to each work tree. One without wildcards takes all
 * that lies below it. Make a matcher for each decision: it remembers the disk, while compiled patterns are shared.
 */
export function pathMatcher(
  machine: Machine,
  fileSystem: FileSystem,
  workTrees: readonly string[] = [],
  spend?: Disk["spend"],
): PathMatcher {
  const disk = new Disk(fileSystem, machine, spend);
  const roots = new Roots(machine, disk);
  roots.workTreesFound.push(...workTrees);
  return new UserGlobs(roots, disk).match;
}
