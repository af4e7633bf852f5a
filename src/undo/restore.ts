import { chmodSync, lutimesSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { namesIn } from "../audit/index.ts";
import { known } from "../policy/effects/index.ts";
import { Boundary, childOf, isWithin, parentOf, realFileSystem } from "../policy/paths/index.ts";
import { hashOf, isFolder, isLink, piecesOf, stampOf, writeNew } from "./disk.ts";
import { Draft } from "./draft.ts";
import type { Saves } from "./saves.ts";
import type { Site } from "./site.ts";
import type { Version } from "./versions.ts";
import { omissionText } from "./words.ts";

export interface Request {
  /** Overwrites nothing, and writes only what an agent may, below this folder. */
  readonly missingBelow?: string;
  readonly dryRun?: boolean;
}

export interface Restored {
  readonly restored: readonly { readonly path: string; readonly from: string; readonly replaced: boolean }[];
  readonly skipped: readonly { readonly path: string; readonly why: string }[];
  /** The id of the save that holds what was overwritten. */
  readonly saved: string | undefined;
}

const DRAFT = /^\.omx-undo-(\d+)\.draft$/;

/** The folders above a path, from the top. */
const foldersAbove = (path: string): string[] =>
  path === parentOf(path) ? [] : [...foldersAbove(parentOf(path)), parentOf(path)];

/** No folder of a saved path was a link when it was saved. */
function obstacleAbove(path: string): string | undefined {
  for (const folder of foldersAbove(path)) {
    const kind = realFileSystem.kind(folder);
    if (kind === "link" || kind === "file") return `${folder} is now a ${kind}`;
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Puts versions back, one whole file at a time. */
class Writer {
  private readonly tidied = new Set<string>();

  constructor(private readonly saves: Saves) {}

  private prepareFolder({ path, folders }: Version): void {
    const obstacle = obstacleAbove(path);
    if (obstacle) throw new Error(obstacle);
    const parent = parentOf(path);
    if (this.tidied.has(parent)) return;
    for (const folder of foldersAbove(path).filter((one) => !realFileSystem.kind(one))) {
      mkdirSync(folder, { recursive: true });
      if (folders[folder]) chmodSync(folder, (folders[folder] & 0o7777) | 0o700);
    }
    for (const name of namesIn(parent)) {
      const pid = Number(DRAFT.exec(name)?.[1]);
      // An undo that was killed has left it.
      if (pid === process.pid || (pid > 0 && !isRunning(pid))) rmSync(childOf(parent, name), { force: true });
    }
    this.tidied.add(parent);
  }

  write(version: Version): void {
    const { file, path, now } = version;
    const stored = this.saves.contents.pathOf(file.hash);
    if (!realFileSystem.kind(stored)) throw new Error("its saved copy is gone");
    this.prepareFolder(version);
    const draft = childOf(parentOf(path), `.omx-undo-${process.pid}.draft`);
    try {
      const text = isLink(file) ? readFileSync(stored) : undefined;
      const hash = text ? hashOf([text]) : writeNew(draft, (write) => hashOf(piecesOf(stored), write));
      if (hash !== file.hash) throw new Error("its saved copy is damaged");
      if (text) symlinkSync(text, draft);
      else chmodSync(draft, file.mode & 0o777);
      // With a new time, the person's file would pass for the agent's own.
      const seconds = (file.mtimeMs || version.save.time) / 1000;
      lutimesSync(draft, seconds, seconds);
      const present = realFileSystem.status(path);
      if ((present && stampOf(present)) !== (now && stampOf(now))) throw new Error("it has just been changed");
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    // Empty folders are not saved, and git does not know a repository without these.
    if (path.endsWith("/.git/HEAD"))
      for (const name of ["objects", "refs"]) mkdirSync(childOf(parentOf(path), name), { recursive: true });
  }
}

/** Restores versions that differ from the disk. What is in their place is saved first, or else left alone. */
export function restore(site: Site, versions: readonly Version[], { missingBelow, dryRun }: Request): Restored {
  const skipped = new Map<string, string>();
  const boundary = new Boundary(site.machine, realFileSystem, () => {});
  const isAgentsToWrite = (path: string, below: string) =>
    boundary
      .locate(known(path), { changes: true, recursive: false, follow: false })
      .every((place) => isWithin(below, place.path) && !place.protection && !place.secret);
  function obstacleFor({ path, now }: Version): string | undefined {
    const above = obstacleAbove(path);
    if (above) return above;
    if (now && isFolder(now)) return "a folder is there now";
    if (missingBelow && now) return "a file is there, and only the user may restore over it";
    if (missingBelow && !isAgentsToWrite(path, missingBelow))
      return "it is protected or outside the workspace, so only the user may restore it";
    return undefined;
  }
  for (const version of versions) {
    const obstacle = obstacleFor(version);
    if (obstacle) skipped.set(version.path, obstacle);
  }

  const command = `undo ${[...new Set(versions.map(({ save }) => save.id))].join(" ")}`;
  // The person is waiting for just this, so it may take its time.
  const draft = new Draft(site, { kind: "undo", command }, Number.POSITIVE_INFINITY);
  const overwritten = versions.filter(({ path, now }) => now && !skipped.has(path));
  if (!dryRun) for (const { path, now } of overwritten) draft.addFile(path, now);
  else for (const { path, now } of overwritten) draft.foresee(path, now?.size ?? 0);
  const { save, leftOut } = draft.finish();
  for (const { path, why } of leftOut)
    skipped.set(
      path,
      `the file that is there now cannot be saved (${omissionText(why, site.caps)}). Move it away first`,
    );

  const writer = new Writer(site.saves);
  // A repository counts as live once it has its HEAD, so a second try after a kill still brings back the rest.
  const headsLast = versions.toSorted((a, b) => +a.path.endsWith("/.git/HEAD") - +b.path.endsWith("/.git/HEAD"));
  for (const version of dryRun ? [] : headsLast) {
    try {
      if (!skipped.has(version.path)) writer.write(version);
    } catch (error) {
      skipped.set(version.path, (error as Error).message);
    }
  }
  return {
    restored: versions.flatMap(({ path, now, save: from }) =>
      skipped.has(path) ? [] : { path, from: from.id, replaced: now !== undefined },
    ),
    skipped: [...skipped].map(([path, why]) => ({ path, why })),
    saved: save?.id,
  };
}
