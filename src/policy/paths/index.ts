export { Boundary } from "./boundary.ts";
export { canonicalizeTargetPath, isPathInside } from "./canonical.ts";
export type { Access } from "./classify.ts";
export type { Branch, Change } from "./disk.ts";
export { absentFileSystem, type FileSystem, realFileSystem } from "./file-system.ts";
export { nameMatcher } from "./globs.ts";
export { type Environment, type Machine, machineFolders, policyDirectories, tempDirectory } from "./machine.ts";
export { childOf, isAbsolute, nameOf, parentOf } from "./text.ts";
export { type GlobMatch, type PathMatcher, pathMatcher } from "./user-globs.ts";
