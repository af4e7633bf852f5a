export {
  Analysis,
  type LanguageTable,
  type Result,
  type Scope,
  type SecretSearch,
  type Setup,
  type Trail,
  trailAt,
} from "./analysis.ts";
export { isProtectedBranch, PROTECTED_BRANCHES } from "./branches.ts";
export { Budget } from "./budget.ts";
export {
  contentsOf,
  isValue,
  nestedTrail,
  readCode,
  readShellCode,
  runFile,
  STANDARD_INPUT,
  scriptTexts,
} from "./code.ts";
export { type Evaluation, evaluateWith } from "./evaluation.ts";
export { Files, isLocal } from "./files.ts";
export { harmIn, secretIn, wordsIn } from "./harm-words.ts";
export { beginInvocation, invoke } from "./invoke.ts";
export type { FileStep, GitStep, Source, Step, Target } from "./journal.ts";
export { request } from "./network.ts";
export { evaluateOperations, type Operation } from "./operations.ts";
export { isSilent, joinOutputs, looseOutput, oneOfOutputs } from "./output.ts";
export { ProgramCall, withinScript } from "./program-call.ts";
export { inheritedSecret, retract } from "./secret-variables.ts";
export { asShown, messagesOf, silence, traceOutput, withhold, withholdVariable } from "./secrets.ts";
export { type ShellSnapshot, scopeIn, statesAfter } from "./shell-state.ts";
export { inspectAssignment } from "./steering-variables.ts";
export { blurred, UNSET, type Variable, Variables } from "./variables.ts";
