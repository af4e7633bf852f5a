import { resolve } from "node:path";
import { Disk } from "./disk.ts";
import { realFileSystem } from "./file-system.ts";
import { childOf, isAbsolute, isWithin } from "./text.ts";

/**
 * Where `target` really leads from `baseDirectory`. Links are resolved before `..`, and the target need not exist.
 * Null if either is empty or the path cannot be followed, as with a loop of links.
 */
export function canonicalizeTargetPath(baseDirectory: string, target: string): string | null {
  if (baseDirectory === "" || target === "" || `${baseDirectory}${target}`.includes("\0")) return null;
  const base = isAbsolute(baseDirectory) ? baseDirectory : childOf(resolve(), baseDirectory);
  return new Disk(realFileSystem, base).resolveBefore(isAbsolute(target) ? target : childOf(base, target)) ?? null;
}

/** Whether `candidate` really is `parent` or lies below it. A relative `candidate` starts at `parent`. */
export function isPathInside(parent: string, candidate: string): boolean {
  const root = canonicalizeTargetPath(parent, ".");
  const path = canonicalizeTargetPath(parent, candidate);
  if (root === null || path === null) return false;
  return process.platform === "darwin" ? isWithin(root.toLowerCase(), path.toLowerCase()) : isWithin(root, path);
}
