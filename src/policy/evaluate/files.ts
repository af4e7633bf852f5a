import type { CopyOptions, DeleteOptions, Part, ReadOptions, WorkTreeUse, WriteOptions } from "../catalogue/index.ts";
import {
  bothFilters,
  dirname,
  display,
  type Effect,
  type Filter,
  known,
  type Origin,
  type Place,
  type ReadUse,
  type Stream,
  type Text,
  textOf,
  toValue,
  UNKNOWN_STREAM,
  under,
  type Value,
  type VcsOperation,
  withOrigin,
} from "../effects/index.ts";
import { type Access, type Change, deviceZone, hasDrive, parentOf } from "../paths/index.ts";
import type { Analysis, Trail } from "./analysis.ts";
import type { Source, Target } from "./journal.ts";
import { secretMember } from "./members.ts";
import { reportCopied, reportFound, reportHeld, reportTakenByGit, reportUnpacked } from "./own-files.ts";
import { withhold } from "./secrets.ts";

type Removal = DeleteOptions & { readonly moved?: boolean };

const LOOK: Access = { changes: false, recursive: false, follow: true };
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/(?:fd\/(\d+)|stdin)$/;

const START_BYTES = 32 * 1024;

const FATES = { replace: "rewritten", edit: "edited", create: "stays", permissions: "stays" } as const;

/** A pattern that ends so takes no file with a secret's name. */
const SOURCE_FILES = /\.(?:[cm]?[jt]sx?|py|md|go|rs|java|rb|[ch](?:pp)?|css|html|sh|sql|php)$/;

const isDeep = (path: Value): boolean => path.kind === "glob" && path.pattern.includes("**");
export const isLocal = ({ zone }: Place): boolean => zone === "workspace" || zone === "temp";

/** Turns what is done to paths into effects, and keeps the picture of the disk up to date. */
export class Files {
  constructor(
    readonly analysis: Analysis,
    readonly trail: Trail,
    public cwd: Value,
  ) {}

  absolute(path: Text): Value {
    return this.analysis.boundary.absolute(toValue(path), this.cwd);
  }

  locate(path: Text, access: Access = LOOK): Place[] {
    const value = toValue(path);
    const { boundary } = this.analysis;
    this.analysis.spend(2);
    // An empty name names nothing.
    if (textOf(value) === "") return [];
    const places = boundary.locate(this.absolute(value), access);
    // To Windows a bare `C:` is the working directory on that drive, and to Git Bash it is the root.
    if (access.changes && value.kind === "known" && value.text.length === 2 && hasDrive(value.text))
      return [...places, ...this.locate(`${value.text}/`, access)];
    if (value.kind !== "unknown" || !value.ifUnset) return places;
    // The reading in which the missing variables are empty counts too: `$DIR/*` is then `/*`.
    const pattern = value.ifUnset.replace(/[\\()[\]]/g, "\\$&");
    // It is a guess, and no reason to search the whole disk.
    const source = pattern.includes("**") || /^\/[^/]*[*?].*\//.test(pattern) ? "search" : "shell";
    const ifEmpty: Value = /[*?]/.test(pattern) ? { kind: "glob", pattern, source } : known(value.ifUnset);
    return [
      ...places,
      ...boundary
        .locate(this.absolute(ifEmpty), access)
        .filter((place) => !isLocal(place) || place.whole || place.secret),
    ];
  }

  /** The one real path behind a name, if there is one. */
  resolved(path: Text, follow = true): string | undefined {
    const absolute = this.absolute(path);
    if (absolute.kind === "known") return this.analysis.boundary.disk.resolve(absolute.text, follow)[0];
    // A temp file's name is not known, but it is the same name each time it is used.
    return absolute.kind === "glob" && absolute.source === "generated" ? this.locate(absolute)[0]?.path : undefined;
  }

  /** The paths on disk that a shell glob matches. */
  matches(pattern: string): string[] {
    const absolute = this.absolute({ kind: "glob", pattern, source: "shell" });
    return absolute.kind === "glob" ? this.analysis.boundary.matches(absolute) : [];
  }

  exists(path: Text): boolean {
    const real = this.resolved(path);
    return real !== undefined && this.analysis.boundary.disk.kind(real) !== undefined;
  }

  isDirectory(path: Text): boolean {
    const real = this.resolved(path);
    return real !== undefined && this.analysis.boundary.disk.kind(real) === "directory";
  }

  /** Every version of the file that may be there by now. Secrets are never opened. */
  versions(path: Text): Stream[] {
    return this.versionsOf(path, true, 0);
  }

  /** The start of a file that is too large for `versions`, unless the command has changed it. */
  start(path: Text): string | undefined {
    const real = this.resolved(path);
    const { disk } = this.analysis.boundary;
    if (real === undefined || disk.wasChanged(real) || this.locate(path).some((place) => place.secret))
      return undefined;
    this.analysis.spend(START_BYTES / 200);
    return disk.startBefore(real, START_BYTES);
  }

  /** The texts that the command itself has put in the file, without what was on disk. */
  written(path: Text): Value[] {
    const real = toValue(path).origin?.pipe ? undefined : this.resolved(path);
    if (real !== undefined && !this.analysis.boundary.disk.wasChanged(real)) return [];
    return this.versionsOf(path, false, 0).flatMap((version) =>
      version.kind === "text" && version.value.kind !== "unknown" ? withOrigin(version.value, version.origin) : [],
    );
  }

  private versionsOf(path: Text, readsDisk: boolean, hops: number): Stream[] {
    const piped = toValue(path).origin?.pipe;
    if (piped) return [piped];
    const real = this.resolved(path);
    if (real === undefined || hops > 4) return [];
    const mayOpen = readsDisk && !this.locate(path).some((place) => place.secret);
    return this.analysis.boundary.disk.versions(real, mayOpen).flatMap((version) => {
      if (version.kind === "file")
        return this.versionsOf(version.path, readsDisk, hops + 1).map((inner) => withOrigin(inner, version.origin));
      if (version.kind === "text") this.analysis.spend((textOf(version.value)?.length ?? 0) / 200);
      return version;
    });
  }

  private remember(path: Text, change: Change, follow = true): void {
    const real = this.resolved(path, follow);
    if (real !== undefined) this.analysis.boundary.disk.record(real, change, this.analysis.branch);
  }

  read(path: Text, options?: ReadOptions): void {
    this.reportRead(path, options);
  }

  reportRead(path: Text, { recursive = false, use = "show", seeks }: ReadOptions = {}): Effect[] {
    const places = this.locate(path, { changes: false, recursive, follow: true, takes: use === "send" });
    const effects = places.map((place) => this.analysis.emit({ kind: "read", place, recursive, use }, this.trail));
    const [first] = places;
    const value = toValue(path);
    if (use === "send" && first && this.analysis.boundary.disk.wasChanged(first.path))
      for (const { origin } of this.versionsOf(path, false, 0)) effects.push(...this.sendPacked(origin));
    if (use === "load" || seeks === false || !first || places.some(({ secret }) => secret)) return effects;
    for (const searched of this.searchedFor(value, recursive && seeks !== undefined)) {
      const target = this.targetOf(searched, first, places, false);
      // A deep pattern without a filter only guesses at files, as it does for what git lists.
      if (!seeks && !target.filter && isDeep(value)) break;
      // What is committed, such as a test's key, goes with every clone too. The upload still asks.
      const filter = use === "send" ? bothFilters(seeks, { omits: ["tracked"] }) : (seeks ?? {});
      const found = this.reportSecretIn(target, filter, use);
      if (found.length > 0) return [...effects, ...found];
    }
    return effects;
  }

  /** The patterns for the files that reading a path reaches, beyond those that locating it has found. */
  private searchedFor(path: Value, descends: boolean): Value[] {
    if (path.kind !== "glob") return descends ? [under(path)] : [];
    if (path.source === "search") return [path];
    // The shell's patterns are matched against the disk, which lacks what the command has copied or unpacked.
    const { hasCopies, hasUnpacked } = this.analysis.journal;
    const inCopies: Value[] = path.source === "shell" && (hasCopies || hasUnpacked) ? [path] : [];
    if (!descends) return inCopies;
    if (path.source === "shell" && hasUnpacked) inCopies.push(under(path));
    const matches = path.source === "shell" ? this.matches(path.pattern) : [this.resolved(path) ?? ""];
    const folders = matches.filter(
      (match) => match && this.isDirectory(match) && !this.analysis.git.startsOutput(match),
    );
    return [...inCopies, ...folders.map((folder) => under(folder))];
  }

  printMembers(archive: Stream, patterns: readonly Value[], excludes: readonly Value[] = []): void {
    const name = secretMember(archive, patterns, excludes, this.analysis);
    if (name !== undefined) this.read(name);
    if (patterns.length > 0 || excludes.length > 0) return;
    for (const { origin } of archive.kind === "file" ? this.versionsOf(archive.path, false, 0) : [archive])
      for (const { path, recursive, filter } of origin?.packed ?? [])
        this.read(path, { recursive, seeks: filter ?? {} });
  }

  /** Reports the secret files in an archive that the command has made and now sends. */
  sendPacked(origin: Origin | undefined): Effect[] {
    const packed = origin?.packed ?? [];
    return packed.flatMap(({ path, recursive, filter }) => {
      const places = this.locate(path, { changes: false, recursive, follow: true, takes: true });
      if (places.some(({ secret }) => secret)) return this.reportRead(path, { recursive, use: "send" });
      const members = path.kind === "glob" && path.source === "shell" ? this.matches(path.pattern).map(known) : [path];
      const searched = members.flatMap((one) =>
        recursive && this.isDirectory(one) ? under(one, "*") : one.kind === "glob" ? one : [],
      );
      return searched.flatMap((one) => this.reportRead(one, { use: "send", seeks: filter ?? {} }));
    });
  }

  /** Reports reading a secret file, if the target takes one that `filter` picks too. */
  private reportSecretIn(target: Target, filter: Filter, use: ReadUse = "show"): Effect[] {
    const { analysis } = this;
    if (SOURCE_FILES.test(target.glob?.pattern ?? "") && !analysis.machine.secretPaths?.length) return [];
    const searched = { ...target, filter: bothFilters(target.filter, filter) };
    const { found, isComplete } = analysis.setup.findSecret(searched, analysis);
    if (!isComplete) analysis.act("unreadable", "it reaches too many files to check for secrets", this.trail);
    if (found === undefined || analysis.boundary.isSecret(found)) return found ? this.reportRead(found, { use }) : [];
    const subject = `the credential that the command writes to ${found}`;
    return [analysis.act(use === "send" ? "send-secret" : "show-secrets", subject, this.trail)];
  }

  /** A secret that git does not have yet would be in the history from then on. */
  private reportStaged(path: Value, parts: readonly Part[]): void {
    const [place] = this.locate(path);
    const ignoresMore = this.analysis.boundary.disk.wasChanged(this.resolved(".gitignore") ?? "");
    if (!place || !parts.includes("untracked") || (ignoresMore && !parts.includes("ignored"))) return;
    const filter: Filter = { omits: parts.includes("ignored") ? ["tracked"] : ["tracked", "ignored"] };
    const isFile = path.kind === "known" && !this.isDirectory(path);
    if (isFile && !place.secret && !this.analysis.boundary.disk.wasChanged(place.path)) return;
    this.reportSecretIn(this.analysis.journal.targetOf(path, this.cwd, place.path, true), filter);
  }

  /** The first place is the path as written. Each further one is a single file or folder that it reaches. */
  private targetOf(path: Text, place: Place, places: readonly Place[], recursive: boolean): Target {
    if (place !== places[0]) return { path: place.path, recursive };
    return this.analysis.journal.targetOf(toValue(path), this.cwd, place.path, recursive);
  }

  private change(path: Text, options: WriteOptions & Pick<Access, "isBareFolder">, source?: Source): Place[] {
    const { recursive = false, mode = "replace", noFollow = false, discards, onlyTracked, unpacks } = options;
    const fate = discards || (unpacks && !unpacks.keepExisting) ? "destroyed" : FATES[mode];
    const places = this.locate(path, {
      changes: true,
      recursive,
      follow: !noFollow,
      isBareFolder: options.isBareFolder,
      merges: options.merges || unpacks !== undefined || source !== undefined,
    });
    for (const place of places) {
      const effect = this.analysis.emit(
        { kind: "write", place, recursive: recursive || (mode === "permissions" && isDeep(toValue(path))), mode },
        this.trail,
      );
      const target = this.targetOf(path, place, places, source?.recursive ?? recursive);
      this.analysis.journal.change(effect, target, { fate, source, onlyTracked, unpacks, excludes: options.excludes });
      if (!source) reportFound(effect, target, this);
      if (unpacks) reportUnpacked(place.path, unpacks, this, options.excludes);
      if (mode === "permissions" && !place.whole) reportHeld(place.path, mode, this);
      const descriptor = place.zone === "terminal" ? DESCRIPTOR_PATH.exec(place.path) : null;
      const reopened = descriptor && this.analysis.inputFiles.get(descriptor[1] ?? "0");
      if (reopened && !DESCRIPTOR_PATH.test(this.locate(reopened)[0]?.path ?? "")) this.change(reopened, { mode });
    }
    return places;
  }

  write(path: Text, options: WriteOptions = {}): void {
    const { mode = "replace", noFollow, recursive } = options;
    const [place] = this.change(path, options);
    if (mode === "replace") this.analysis.journal.setAuthored(place?.path, !options.discards);
    if (mode === "permissions" || (mode === "create" && this.exists(path))) return;
    if (recursive && !this.exists(path)) this.analysis.perhaps(() => this.remember(path, { kind: "directory" }));
    else if (!this.isDirectory(path))
      this.remember(path, { kind: "file", contents: UNKNOWN_STREAM, keepsOld: mode !== "replace" }, !noFollow);
  }

  /** Notes what a file holds, once it is known, after the write itself was reported. */
  fill(path: Text, contents: Stream, append: boolean, { wasOpenMeanwhile = false } = {}): void {
    const real = this.resolved(path);
    const { journal, boundary, branch } = this.analysis;
    journal.fill(display(path), real, contents, { append, wasOpenMeanwhile });
    if (real !== undefined) boundary.disk.record(real, { kind: "file", contents, keepsOld: append }, branch);
    if (contents.origin?.secret && this.locate(path).every(keepsSecret)) withhold(contents.origin);
  }

  /** Reports the write alone; `fill` follows. */
  open(path: Text, append: boolean): void {
    const { journal } = this.analysis;
    const first = journal.steps.length;
    this.change(path, { mode: append ? "edit" : "replace" });
    if (!append && journal.steps.length > first) journal.open(display(path), first);
  }

  makeDirectory(path: Text, { isBare = false } = {}): void {
    this.change(path, { mode: "create", isBareFolder: isBare });
    const { disk } = this.analysis.boundary;
    let folder = this.resolved(path);
    for (
      ;
      folder !== undefined && folder !== parentOf(folder) && !disk.isSurelyDirectory(folder);
      folder = parentOf(folder)
    ) {
      if (disk.kind(folder) === "file") break;
      disk.record(folder, { kind: "directory" }, this.analysis.branch);
    }
  }

  delete(path: Text, { recursive = false, keeps, onlyTracked, excludes, moved = false, into }: Removal = {}): void {
    const value = toValue(path);
    const { disk } = this.analysis.boundary;
    const keptIn = into && this.resolved(into.kind === "glob" && into.source !== "generated" ? dirname(into) : into);
    const fate = moved ? "stays" : keeps && !(keptIn && deviceZone(keptIn) === "void") ? "edited" : "destroyed";
    const isNarrowed = value.kind === "glob" && [...(value.filters?.values() ?? [])].some(({ byName }) => byName);
    const places = this.locate(value, { changes: true, recursive, follow: false, takes: true }).map((place) =>
      isNarrowed && place.whole === "workspace-contents" ? { ...place, whole: undefined } : place,
    );
    for (const place of places) {
      const effect = this.analysis.emit(
        { kind: "delete", place, recursive: recursive || isDeep(value), moved },
        this.trail,
      );
      const target = this.targetOf(value, place, places, recursive);
      this.analysis.journal.change(effect, target, { fate, onlyTracked, excludes, keptIn });
      if (!excludes?.length) reportFound(effect, target, this);
      if (recursive && !onlyTracked && place.whole !== "vital")
        reportHeld(
          value.kind === "glob" && value.source === "search" && !value.filters
            ? place.path.replace(/\/\*$/, "")
            : place.path,
          "delete",
          this,
        );
      if (value.kind === "glob" && recursive) disk.noteRemovalByPattern();
    }
    this.remember(value, { kind: "removed" }, false);
  }

  copy(
    source: Text,
    target: Text,
    { recursive = false, move = false, keepExisting = false, keeps, excludes }: CopyOptions = {},
  ): void {
    const original = this.resolved(source, !move && !recursive);
    const isTree =
      (recursive || move) && (original === undefined || this.analysis.boundary.disk.kind(original) === "directory");
    const { journal } = this.analysis;
    // Each path is looked for in the trees that have been copied.
    if (journal.hasMoves) this.analysis.spend(40);
    // Editing through a temp file is editing.
    const isAuthored = journal.isAuthored(original);
    const landing = this.resolved(target, !move);
    const from = journal.targetOf(toValue(source), this.cwd, original ?? display(source), isTree);
    const targets = this.change(
      target,
      {
        mode: keepExisting ? "create" : "replace",
        noFollow: move,
        recursive: isTree && recursive && !move,
        discards: !keepExisting && !keeps && !isAuthored,
        excludes,
      },
      { ...from, moves: move, arrives: !excludes && this.canArrive(target, landing, keepExisting) },
    );
    journal.setAuthored(landing, isAuthored);
    const staysInside = targets.every(({ zone }) => zone === "workspace");
    const access = { changes: false, recursive: isTree, follow: !move, takes: true };
    for (const place of this.locate(source, access)) {
      // A secret may be copied under a name that still says what it is.
      const use =
        (place.secret || place.holdsCredentials) && !(place.secret && targets.every(keepsSecret)) ? "show" : "load";
      if (!move || place.secret || place.holdsCredentials)
        this.analysis.emit({ kind: "read", place, recursive: isTree, use }, this.trail);
    }
    if (isTree) reportCopied(toValue(source), toValue(target), { keepExisting, excludes }, this);
    if (original !== undefined && (move || recursive)) this.remember(target, { kind: "copy", source: original }, false);
    else
      this.remember(target, {
        kind: "file",
        contents: { kind: "file", path: this.absolute(source) },
        keepsOld: keepExisting,
      });
    if (move) this.delete(source, { recursive: true, moved: staysInside, keeps: targets[0]?.zone !== "void" });
  }

  /** A copy fails if its folder is missing. */
  private canArrive(target: Text, real: string | undefined, keepExisting: boolean): boolean {
    const { disk } = this.analysis.boundary;
    if (real === undefined) return !keepExisting && this.isDirectory(dirname(target));
    const isBlocked = deviceZone(real) !== undefined || (keepExisting && disk.kind(real) !== undefined);
    return !isBlocked && disk.kind(parentOf(real)) === "directory";
  }

  symlink(target: Text, path: Text, { discards }: WriteOptions = {}): void {
    this.change(path, { noFollow: true, discards });
    this.remember(path, { kind: "link", text: textOf(toValue(target)) }, false);
  }

  vcs(operation: VcsOperation, subject: string, use?: WorkTreeUse): void {
    const [found] = this.locate(".");
    const isOther = found?.zone === "outside" && operation === "change";
    const place = isOther ? { ...found, repository: this.analysis.boundary.roots.repositoryAbove(found.path) } : found;
    const unstages = (use?.kind === "unstage" && place?.zone === "workspace") || undefined;
    const effect = place && this.analysis.emit({ kind: "vcs", place, operation, subject, unstages }, this.trail);
    if (effect && operation === "discard" && /\bstash (?:drop|clear)\b/.test(subject))
      this.analysis.journal.dropStash(effect);
    if (!effect || !use || unstages || this.cwd.kind !== "known") return;
    if (use.kind === "add") for (const path of use.paths) this.reportStaged(path, use.parts);
    const { journal } = this.analysis;
    const targetOf = (path: Value) =>
      journal.targetOf(path, this.cwd, this.resolved(path, false) ?? display(path), true);
    const step = journal.git(effect, use, use.paths.map(targetOf));
    if (step && /^(?:stash|clean|revert)$/.test(use.kind)) reportTakenByGit(step, this);
  }
}

const keepsSecret = ({ zone, secret }: Place): boolean =>
  zone === "void" || (zone === "workspace" && secret !== undefined);
