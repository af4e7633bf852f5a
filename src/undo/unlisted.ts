import { type JudgedEffect, wildcardTest } from "../policy/index.ts";
import { isWithin, parentOf, realFileSystem } from "../policy/paths/index.ts";
import type { Finding } from "../policy/repository/index.ts";
import type { Draft } from "./draft.ts";
import type { Site } from "./site.ts";

/** Reading one of these files can block, or take what another reader waits for. */
const KERNEL_FILES = /^\/(?:dev|proc|sys)(?:\/|$)/;

const WILDCARD = /[*?…]|\[[^\]]*\]/g;

/** Where an effect's files start, and a test that takes in at least those and the folders on the way to them. */
function reachOf(path: string, isRecursive: boolean): { start: string; takes(path: string): boolean } {
  let start = path;
  while (start.search(WILDCARD) >= 0 && !realFileSystem.kind(start)) start = parentOf(start);
  const [near = "", deep] = path.slice(start.length).split("**");
  const namesIn = (rest: string) => rest.split("/").filter(Boolean);
  const tests = namesIn(deep === undefined ? near : `${near}*`).map((name) =>
    wildcardTest(name.replace(WILDCARD, "*")),
  );
  const takes = (found: string) =>
    namesIn(found.slice(start.length)).every((name, at) => tests[at]?.(name) ?? (isRecursive || deep !== undefined));
  return { start, takes };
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
  const git = site.git();
  const found = new Map<string, Finding & { isReplaced?: true }>();
  for (const { path: native = "", recursive = false } of effects) {
    const path = native.replaceAll("\\", "/");
    const { start, takes } = reachOf(path, recursive);
    const holdsWorkspace = isWithin(start, workspace) && takes(workspace);
    // A path that is known only at run time could be anywhere, and the prompt's save has the workspace's work.
    if (!path || (holdsWorkspace && path.includes("…")) || !realFileSystem.kind(start) || KERNEL_FILES.test(start))
      continue;
    // No cap would hold all of a folder above the workspace.
    const root = holdsWorkspace && recursive ? workspace : start;
    const skip = (one: string) => one === state || KERNEL_FILES.test(one) || !takes(one) || isLate();
    for (const finding of git.files(root, { skip })) {
      if (found.size >= caps.promptFiles) break;
      found.set(finding.path, finding.path === path ? { ...finding, isReplaced: true } : finding);
    }
    if (isLate() || found.size >= caps.promptFiles) draft.leaveOut(root, isLate() ? "time" : "count");
  }
  for (const { path, status, isReplaced } of found.values())
    if (!saved.has(path)) draft.addFile(path, status, { isReplaced });
}
