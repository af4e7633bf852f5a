export { ConfigError, loadConfig } from "./config/index.ts";
export { type Span, setAssetsFolder } from "./parser/index.ts";
export type {
  AnyRuleId as RuleId,
  CommandClass,
  CommandNode,
  Decision,
  DeclaredProgram,
  Explanation,
  JudgedEffect,
  OnlyCopy,
  Options,
  Policy,
  Profile,
  RuleId as BuiltInRuleId,
  Shell,
  Stake,
  UserRule,
  Verdict,
  Verification,
} from "./policy/index.ts";
export { canonicalizeTargetPath, createPolicy, decide, isPathInside } from "./policy/index.ts";
