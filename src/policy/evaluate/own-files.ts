// The ways to reach this guard's files, or a host's hook settings, without naming them.
import type { CopyOptions, Unpacking } from "../catalogue/index.ts";
import { basename, dirname, type Effect, joinPath, known, textOf, type Value } from "../effects/index.ts";
import { CHANGE, childOf, isWithin, nameOf, parentOf, splitPattern } from "../paths/index.ts";
import type { Analysis } from "./analysis.ts";
import type { Files } from "./files.ts";
import { hookSettings } from "./hook-switches.ts";
import type { GitStep, Target } from "./journal.ts";

const POLICY_FILE = ".omx-policy.json";

/** The guarded files and folders below a real folder, each as the rest of its path. Only plain `excludes` count. */
function guardedBelow(folder: string, { boundary }: Analysis, excludes?: readonly string[]): string[] {
  const { roots, disk, classifier } = boundary;
  const bases = new Set([roots.home, disk.realCwd, ...roots.workspaces, roots.workspaceOf(folder) ?? roots.home]);
  const mayHold = (base: string) =>
    roots.within(folder, base) || (roots.within(base, folder) && folder[base.length + 1] === ".");
  const settings = [...bases]
    .filter(mayHold)
    .flatMap((base) => [POLICY_FILE, ...hookSettings()].map((name) => childOf(base, name)));
  const moved = classifier.movedFolders.flatMap(({ real, usual }) =>
    hookSettings().flatMap((name) => (isWithin(usual, name) ? real + name.slice(usual.length) : [])),
  );
  return [...settings, ...moved, ...roots.policy, ...roots.ownCode]
    .filter((path) => path.length > folder.length && roots.within(folder, path))
    .map((path) => path.slice(folder.length).replace(/^\//, ""))
    .filter((name) => !excludes?.some((pattern) => isWithin(pattern.replace(/^\/|\/$/g, ""), name)));
}

function guardedOnDisk(folder: string, analysis: Analysis, excludes?: readonly string[]): string[] {
  const paths = guardedBelow(folder, analysis, excludes).map((name) => childOf(folder, name));
  analysis.spend(4 * paths.length);
  return paths.filter((path) => analysis.boundary.disk.kindBefore(path));
}

const policyPlaceAmong = (paths: readonly string[], { boundary }: Analysis) =>
  paths.flatMap((path) => boundary.locate(known(path), CHANGE)).find(({ protection }) => protection === "policy");

/** Reports the first of our files that goes with a folder which is deleted, moved or locked. */
export function reportHeld(folder: string, how: "delete" | "permissions", { analysis, trail }: Files): void {
  const { boundary } = analysis;
  if (boundary.roots.same(boundary.roots.workspaceOf(folder), folder)) return;
  const place = policyPlaceAmong(guardedOnDisk(folder, analysis), analysis);
  if (!place) return;
  const detail = how === "delete" ? ({ kind: how, moved: false } as const) : ({ kind: "write", mode: how } as const);
  analysis.emit({ ...detail, place, recursive: false }, trail);
}

/** Reports the first of our files that a search such as `find` reaches outside the workspace. Inside it, `loss/` does. */
export function reportFound(effect: Effect, target: Target, { analysis }: Files): void {
  const { glob, filter } = target;
  if (glob?.source !== "search" || !("place" in effect) || effect.place.zone === "workspace") return;
  // A test that is not followed may well spare the file, and the command asks anyway.
  if (effect.place.whole || filter?.isLoose || filter?.holds || glob.pattern.includes("…")) return;
  const { boundary } = analysis;
  const [folder] = boundary.disk.resolve(splitPattern(glob.pattern).base);
  if (folder === undefined) return;
  const paths = guardedOnDisk(folder, analysis).flatMap((path) => [
    path,
    ...boundary.disk.names(path).map((name) => childOf(path, name)),
  ]);
  analysis.spend(paths.length);
  const place = policyPlaceAmong(analysis.setup.takenBy(target, paths, analysis), analysis);
  if (place) analysis.effects.push({ ...effect, place });
}

/** Whether a host's settings run this guard in git's version too. */
function isHookCommitted(path: string, { git }: Analysis): boolean {
  const repository = nameOf(path) === POLICY_FILE ? undefined : git.repositoryAt(path);
  const isInIndex = repository?.indexed(path)?.bytes()?.includes("omx-policy") === true;
  return isInIndex && repository?.staged()?.includes(path) === false;
}

/** Reports the first of our files that git would stash, clean away, revert or replace with another commit's. */
export function reportTakenByGit(step: GitStep, { analysis, trail }: Files): void {
  const root = analysis.boundary.roots.workspaceOf(step.folder) ?? step.folder;
  const ours = guardedOnDisk(root, analysis).filter((path) => policyPlaceAmong([path], analysis));
  if (ours.length === 0) return;
  const { picked, reverted } = analysis.setup.takenByGit(step, ours, analysis);
  const place = policyPlaceAmong([...picked, ...reverted.filter((path) => !isHookCommitted(path, analysis))], analysis);
  if (place) analysis.emit({ kind: "write", mode: "replace", place, recursive: false }, trail);
}

/** Putting back an unchanged backup changes nothing. */
function areAlike(first: string, second: string, files: Files): boolean {
  const [a, b] = [first, second].map((path) => {
    const [only, other] = files.versions(path);
    return only?.kind === "text" && !other && !files.analysis.boundary.disk.wasChanged(path)
      ? textOf(only.value)
      : undefined;
  });
  return a !== undefined && a === b;
}

/** Reports the guarded files that the contents of one real folder would land on in another. */
function copyGuarded(source: string, target: string, files: Files, { keepExisting, excludes }: CopyOptions = {}): void {
  const { disk } = files.analysis.boundary;
  for (const name of guardedBelow(target, files.analysis, excludes)) {
    const [from, to] = [childOf(source, name), childOf(target, name)];
    const isThere = disk.kind(from) !== undefined || disk.names(from).length > 0;
    if (isThere && !(keepExisting && disk.kind(to)) && !areAlike(from, to, files)) {
      files.write(to);
      files.fill(to, { kind: "file", path: known(from) }, false);
    }
  }
}

/** The same for a tree, or for each one that a pattern matches. */
export function reportCopied(source: Value, target: Value, options: CopyOptions, files: Files): void {
  const pairs =
    source.kind === "glob"
      ? files
          .matches(source.pattern)
          .map(
            (match) =>
              [match, target.kind === "glob" ? joinPath(dirname(target), basename(known(match))) : target] as const,
          )
      : [[source, target] as const];
  for (const [one, landing] of pairs) {
    const [from, to] = [files.resolved(one), files.resolved(landing)];
    if (from === undefined || to === undefined) continue;
    if (source.kind === "glob" && files.analysis.boundary.roots.policy.includes(to)) files.write(to);
    copyGuarded(from, to, files, options);
  }
}

const UNSEEN_DOWNLOAD =
  "a download that is unpacked at the top of the workspace could replace settings and hooks; unpack it in a folder, or fetch it in an earlier command";

/** The same for an archive. One that cannot be listed may hold the folders that the command has read. */
export function reportUnpacked(folder: string, unpacks: Unpacking, files: Files, excludes?: readonly string[]): void {
  const { analysis } = files;
  const guarded = guardedBelow(folder, analysis, excludes);
  const stays = (path: string) => unpacks.keepExisting && analysis.boundary.disk.kind(path) !== undefined;
  if (guarded.length === 0) return;
  const members = analysis.setup
    .memberPaths(unpacks, analysis)
    ?.map((name) => files.resolved(childOf(folder, name), false));
  if (members) {
    const { roots } = analysis.boundary;
    for (const path of guarded.map((name) => childOf(folder, name)))
      if (members.some((member) => member !== undefined && roots.within(path, member) && !stays(member)))
        files.write(path);
    return;
  }
  if (unpacks.keepExisting) return;
  const { archive } = unpacks;
  const saved = archive.kind === "file" ? files.resolved(archive.path) : undefined;
  const versions = saved === undefined ? [] : analysis.boundary.disk.versions(saved, false);
  const isDownload = [archive, ...versions].some(({ origin }) => origin?.download);
  if (isDownload && analysis.boundary.roots.workspaceOf(folder) === folder)
    analysis.act("unreadable", UNSEEN_DOWNLOAD, files.trail);
  // Unlike a home or a prefix such as `~/.local`, a host's own folder is where an archive of settings is meant to land.
  if (isDownload && files.locate(folder, CHANGE).some(({ protection }) => protection))
    for (const path of guardedOnDisk(folder, analysis, excludes)) files.write(path);
  const read = analysis.effects.flatMap((effect) => (effect.kind === "read" ? effect.place.path : []));
  for (const path of new Set(read)) {
    analysis.spend(guarded.length);
    // A member keeps as much of its path as was written.
    const leadsToGuarded = (start: string) => guarded.some((name) => isWithin(path, childOf(start, name)));
    for (const start of [path, parentOf(path), parentOf(parentOf(path))])
      if (start !== folder && leadsToGuarded(start)) copyGuarded(start, folder, files, { excludes });
  }
}
