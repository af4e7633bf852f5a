import {
  display,
  type Glob,
  hasWildcard,
  joinPath,
  type Place,
  prefixOf,
  type Unknown,
  unescapeGlob,
  type Value,
} from "../effects/index.ts";
import { type Access, Classifier } from "./classify.ts";
import { Disk } from "./disk.ts";
import { absentFileSystem, type FileSystem } from "./file-system.ts";
import { matchesEverything, matchOnDisk, nameMatcher } from "./globs.ts";
import { type Machine, windowsFolders } from "./machine.ts";
import { isCredential, isSecretName, NOTABLE_NAMES } from "./names.ts";
import { Roots, type WorkTreeReader } from "./roots.ts";
import { childOf, hasDrive, nameOf } from "./text.ts";
import { looksLikeWindows, windowsPath } from "./windows.ts";

const isNotable = (place: Place, usual: Place): boolean =>
  place.zone !== usual.zone ||
  place.secret !== usual.secret ||
  place.protection !== usual.protection ||
  (place.whole !== undefined && usual.whole !== "vital") ||
  (place.holdsCredentials === true && !usual.holdsCredentials);

/** Splits a pattern at its first wildcard. `..` cancels the name before it, and `**` may be no name at all. */
export function splitPattern(pattern: string): { readonly base: string; readonly segments: readonly string[] } {
  const base: string[] = [];
  const segments: string[] = [];
  for (const segment of pattern.split("/")) {
    if (segment === "..") while (segments.at(-1) === "**") segments.pop();
    if (segments.length === 0 && !hasWildcard(segment)) base.push(unescapeGlob(segment));
    else if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return { base: base.join("/") || "/", segments };
}

/** Where paths lead during one decision. Nothing is remembered from one decision to the next. */
export class Boundary {
  readonly disk: Disk;
  readonly roots: Roots;
  readonly classifier: Classifier;
  /** Set while a command in a container is followed. */
  mounts: { onHost(path: Value): Value } | undefined;
  private windowsTemp: string | undefined;

  constructor(
    private readonly machine: Machine,
    fileSystem: FileSystem,
    /** Is told how many directory entries are looked at, and throws if that is too many. */
    private readonly spend: (entries: number) => void,
    workTreesOf?: WorkTreeReader,
  ) {
    this.disk = new Disk(fileSystem, machine, spend);
    this.roots = new Roots(machine, this.disk, workTreesOf);
    this.classifier = new Classifier(this.roots, this.disk);
  }

  /** A path as it was written, made absolute. One that is written for Windows is read that way on any platform. */
  absolute(path: Value, cwd: Value): Value {
    const start = prefixOf(path);
    if (!this.mounts && (this.machine.platform === "win32" || looksLikeWindows(start))) {
      this.windowsTemp ??= windowsFolders(this.machine).temp;
      return windowsPath(path, { cwd, temp: this.windowsTemp });
    }
    const isWhole = start[0] === "/" || (path.kind === "unknown" && start === "") || (this.mounts && hasDrive(start));
    const whole = isWhole ? path : joinPath(cwd, path);
    return this.mounts?.onHost(whole) ?? whole;
  }

  /** The places that an absolute path may name. The first is the path as written; the rest are what else it reaches. */
  locate(path: Value, access: Access): Place[] {
    if (path.kind === "known") return this.locateKnown(path.text, access);
    return path.kind === "glob" ? this.locateGlob(path, access) : [unbounded(path)];
  }

  /** For a real path. */
  isSecret(path: string): boolean {
    return (
      this.classifier.classify(path, path, { changes: false, recursive: false, follow: false }).secret !== undefined
    );
  }

  private locateKnown(path: string, access: Access): Place[] {
    return this.disk
      .resolve(path, access.follow)
      .map((real) => (real === undefined ? { path, zone: "unbounded" } : this.classifier.classify(real, path, access)));
  }

  private locateGlob(glob: Glob, access: Access): Place[] {
    const { base, segments } = splitPattern(glob.pattern);
    const places = this.disk.resolve(base).flatMap((folder): Place[] => {
      if (folder === undefined) return [{ path: display(glob), zone: "unbounded" }];
      return segments.length === 0
        ? this.locateKnown(folder, access)
        : this.locateBelow(folder, segments, glob, access);
    });
    const [usual] = places;
    // On Windows it is programs that expand wildcards, and theirs take dot files too.
    const listsFolder = glob.source === "search" && this.machine.platform === "win32" && !segments.includes("**");
    if ((glob.source !== "shell" && !listsFolder) || !usual) return places;
    const matches = this.matches(glob, listsFolder);
    this.spend(2 * matches.length);
    const reached = matches.flatMap((match) => this.locateKnown(match, access));
    return [...places, ...reached.filter((place) => isNotable(place, usual))];
  }

  /** The paths on disk that an absolute glob matches. */
  matches({ pattern }: Glob, dots = false): string[] {
    const segments = pattern.split("/");
    const first = segments.findIndex(hasWildcard);
    if (first < 0) return [unescapeGlob(pattern)];
    return matchOnDisk(
      this.disk,
      unescapeGlob(segments.slice(0, first).join("/")) || "/",
      segments.slice(first),
      dots,
      this.spend,
    );
  }

  private locateBelow(folder: string, segments: readonly string[], glob: Glob, access: Access): Place[] {
    const deep = segments.includes("**");
    const path = childOf(folder, display({ ...glob, pattern: segments.join("/") }));
    const takesAll = access.changes && segments.every(matchesEverything);
    const usual: Place = Object.assign(this.classifier.classify(path, path, access), {
      whole: takesAll ? this.classifier.contents(folder) : undefined,
      holdsCredentials: !access.changes && deep && this.classifier.holdsCredentials(folder),
    });
    const name = segments.at(-1) ?? "";
    // The disk is not searched, so a pattern that picks names out is tried against the ones that matter.
    if (glob.source === "generated" || matchesEverything(name) || name === "*.*" || (!deep && segments.length > 1))
      return [usual];
    // What the shell expands is matched on disk, and a file that is not there cannot be lost.
    if (glob.source === "shell" && access.changes && !deep && this.disk.fileSystem !== absentFileSystem) return [usual];
    const aimedAt = hasWildcard(name) ? notableMatches(name, glob.source === "search") : [unescapeGlob(name)];
    const reached = aimedAt.flatMap((aimed) => this.locateKnown(childOf(folder, aimed), access));
    return [usual, ...reached.filter((place) => isNotable(place, usual))];
  }
}

function notableMatches(pattern: string, dots: boolean): readonly string[] {
  // Most patterns end in an extension, which rules the names out without compiling anything.
  const ending = /\.\w{1,12}$/.exec(pattern)?.[0].toLowerCase() ?? "";
  const candidates = NOTABLE_NAMES.filter(
    (name) => name.endsWith(ending) && (ending !== ".json" || pattern.length > "*.json".length),
  );
  return candidates.length > 0 ? candidates.filter(nameMatcher(pattern, dots)) : candidates;
}

function unbounded(path: Unknown): Place {
  const secret =
    isCredential(path.prefix) || isCredential(path.suffix)
      ? "credential"
      : isSecretName(nameOf(path.suffix))
        ? "project"
        : undefined;
  return { path: display(path), zone: "unbounded", secret };
}
