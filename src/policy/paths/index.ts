export { Boundary } from "./boundary.ts";
export { canonicalizeTargetPath, isPathInside } from "./canonical.ts";
export type { Access } from "./classify.ts";
export type { Branch, Change } from "./disk.ts";
export { absentFileSystem, type FileSystem, realFileSystem } from "./file-system.ts";
export { nameMatcher } from "./globs.ts";
export { type Environment, type Machine, policyDirectories, tempDirectory } from "./roots.ts";
export { childOf, isAbsolute, nameOf, parentOf } from "./text.ts";
