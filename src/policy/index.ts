export { type DeclaredProgram, isCatalogued } from "./catalogue/index.ts";
export type { OnlyCopy, Stake } from "./effects/index.ts";
export { type Operation, PROTECTED_BRANCHES, statesAfter } from "./evaluate/index.ts";
export { evaluate } from "./judge.ts";
export {
  type Folders,
  foldersNamedBy,
  foldersOf,
  type Options,
  PLATFORMS,
  resolveOptions,
  SHELLS,
  type Shell,
} from "./options.ts";
export {
  canonicalizeTargetPath,
  credentialNames,
  type HostName,
  homeFoldersOf,
  hostFiles,
  isCredential,
  isPathInside,
  managedDirectory,
  policyDirectories,
} from "./paths/index.ts";
export { createPolicy, decide, type Policy, policyNow, type ToolPolicy } from "./policy.ts";
export { projectOf, repositoryNameOf } from "./project.ts";
export {
  type AnyRuleId,
  type CommandClass,
  type CommandNode,
  type Decision,
  type Explanation,
  exceptionsOf,
  isAsStrictAs,
  type JudgedEffect,
  keysTaughtBy,
  lastsFor,
  matcherOf,
  PROFILES,
  type Profile,
  printable,
  quotedWord,
  RULES,
  type RuleId,
  readingsOf,
  STRICTNESS,
  type UserRule,
  type Verdict,
  type Verification,
  verdictOf,
  wildcardTest,
} from "./rules/index.ts";
export { ruleEntries, type Tailoring, tailoringEntries } from "./schema.ts";
export type { ToolUse } from "./tool-use.ts";
export * as shapes from "./validation.ts";
export { OptionError } from "./validation.ts";
export { workTreesOf } from "./work-trees.ts";
