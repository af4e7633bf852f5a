import { realFileSystem } from "./file-system.ts";
import { absoluteFolder, ignoresCase } from "./machine.ts";
import { Resolver } from "./resolver.ts";
import { isWithin, nativePath } from "./text.ts";

function realTarget(baseDirectory: string, target: string): string | undefined {
  if (baseDirectory === "" || target === "" || `${baseDirectory}${target}`.includes("\0")) return undefined;
  const { platform } = process;
  const cwd = absoluteFolder(platform, baseDirectory);
  return new Resolver(realFileSystem, { platform, cwd }).resolveBefore(absoluteFolder(platform, target, cwd));
}

/**
 * Where `target` really leads from `baseDirectory`. Links are resolved before `..`, or after it on Windows, as the
 * system does. The target need not exist. Null if either is empty or the path cannot be followed, as with a loop of links.
 */
export function canonicalizeTargetPath(baseDirectory: string, target: string): string | null {
  const path = realTarget(baseDirectory, target);
  return path === undefined ? null : nativePath(path);
}

/** Whether `candidate` really is `parent` or lies below it. A relative `candidate` starts at `parent`. */
export function isPathInside(parent: string, candidate: string): boolean {
  const root = realTarget(parent, ".");
  const path = realTarget(parent, candidate);
  if (root === undefined || path === undefined) return false;
  return ignoresCase(process) ? isWithin(root.toLowerCase(), path.toLowerCase()) : isWithin(root, path);
}
