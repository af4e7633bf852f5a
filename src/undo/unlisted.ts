import type { JudgedEffect } from "../policy/index.ts";
import { isWithin, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Finding } from "../policy/repository/index.ts";
import type { Draft } from "./draft.ts";
import type { Site } from "./site.ts";

/** Reading one of these files can block, or take what another reader waits for. */
const KERNEL_FILES = /^\/(?:dev|proc|sys)(?:\/|$)/;

/** The file that an effect names, or the folder that its pattern starts in. */
function startOf(path: string): string {
  let start = path;
  while (/[*?[…]/.test(start) && !realFileSystem.kind(start)) start = parentOf(start);
  return start;
}

/**
 * Saves what stopped effects would take when their call runs anyway. A decision lists no files for a vital folder or a
 * path outside the workspace, since it does not expect that.
 */
export function addUnlisted(
  draft: Draft,
  site: Site,
  effects: readonly JudgedEffect[],
  saved: ReadonlyMap<string, unknown>,
): void {
  const { workspace, caps, config } = site;
  const state = realFileSystem.realPath(config.folders.state);
  const isLate = () => Date.now() > draft.deadline;
  const skip = (path: string) => path === state || KERNEL_FILES.test(path) || isLate();
  const git = site.git();
  const found = new Map<string, Finding>();
  const named = new Set(effects.flatMap(({ path }) => path?.replaceAll("\\", "/") ?? []));
  // No cap would hold all of a folder above the workspace, and a path known only at run time could be anywhere.
  for (const start of new Set([...named].map(startOf).map((path) => (isWithin(path, workspace) ? workspace : path)))) {
    if (!realFileSystem.kind(start) || KERNEL_FILES.test(start)) continue;
    for (const finding of git.files(start, { skip })) {
      if (found.size >= caps.promptFiles) break;
      found.set(finding.path, finding);
    }
    if (isLate() || found.size >= caps.promptFiles) draft.leaveOut(start, isLate() ? "time" : "count");
  }
  for (const { path, status } of found.values())
    if (!saved.has(path)) draft.addFile(path, status, { isReplaced: named.has(path) || undefined });
}
