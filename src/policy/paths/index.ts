export { Boundary, splitPattern } from "./boundary.ts";
export { canonicalizeTargetPath, isPathInside } from "./canonical.ts";
export { type Access, CHANGE } from "./classify.ts";
export { credentialNames } from "./credential-names.ts";
export type { Branch, Change } from "./disk.ts";
export { absentFileSystem, type EntryKind, type FileStatus, type FileSystem, realFileSystem } from "./file-system.ts";
export { nameMatcher, sureNameMatcher } from "./globs.ts";
export { type HostName, homeFoldersOf, hostFiles } from "./host-files.ts";
export {
  absoluteFolder,
  type Environment,
  environmentValue,
  ignoresCase,
  type Machine,
  machineFolders,
  managedDirectory,
  policyDirectories,
  tempDirectory,
  windowsFolders,
} from "./machine.ts";
export { deviceZone, isCredential, isEnvFileName, isSecretName } from "./names.ts";
export { Resolver } from "./resolver.ts";
export { childOf, hasDrive, isAbsolute, isWithin, nameOf, nativePath, parentOf } from "./text.ts";
export { type GlobMatch, type PathMatcher, pathMatcher } from "./user-globs.ts";
