export type { DeclaredProgram } from "./catalogue/index.ts";
export { type Folders, foldersOf, type Options, resolveOptions, SHELLS, type Shell } from "./options.ts";
export { canonicalizeTargetPath, isPathInside, policyDirectories } from "./paths/index.ts";
export { createPolicy, decide, evaluate, type Policy, policyNow } from "./policy.ts";
export {
  type CommandClass,
  type CommandNode,
  type Decision,
  type Explanation,
  isAsStrictAs,
  type JudgedEffect,
  PROFILES,
  type Profile,
  printable,
  STRICTNESS,
  type UserRule,
  type Verdict,
  type Verification,
} from "./rules/index.ts";
export { ruleEntries, type Tailoring, tailoringEntries } from "./schema.ts";
export * as shapes from "./validation.ts";
export { OptionError } from "./validation.ts";
