export type { Span } from "./parser/index.ts";
export type {
  CommandClass,
  Decision,
  JudgedEffect,
  Options,
  Policy,
  Profile,
  Shell,
  Verdict,
  Verification,
} from "./policy/index.ts";
export { canonicalizeTargetPath, createPolicy, decide, isPathInside } from "./policy/index.ts";
