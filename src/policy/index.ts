export { type Options, resolveOptions, SHELLS, type Shell } from "./options.ts";
export { canonicalizeTargetPath, isPathInside } from "./paths/index.ts";
export { createPolicy, decide, evaluate, type Policy } from "./policy.ts";
export {
  type CommandClass,
  type Decision,
  type JudgedEffect,
  PROFILES,
  type Profile,
  printable,
  type Verdict,
  type Verification,
} from "./rules/index.ts";
