export { concealed } from "./conceal.ts";
export { type Decision, decisionOf, judgeAll, type Verification } from "./decision.ts";
export { printable } from "./describe.ts";
export { meaningInScript } from "./doubts.ts";
export { type CommandNode, type Explanation, explanationOf } from "./explanation.ts";
export type { AnyRuleId } from "./ids.ts";
export { type JudgedEffect, type Judgement, unlessApproved } from "./judged-effect.ts";
export { withFinalStops } from "./managed.ts";
export { ruleFor } from "./match.ts";
export { keysTaughtBy, lastsFor } from "./remember.ts";
export {
  type CommandClass,
  isAsStrictAs,
  PROFILES,
  type Profile,
  RULES,
  type RuleId,
  STRICTNESS,
  type Verdict,
  verdictOf,
} from "./table.ts";
export { judgeTool } from "./tool.ts";
export { Application } from "./user/application.ts";
export { MAX_PATTERN_WORDS, wordsOfPattern } from "./user/command-pattern.ts";
export { quotedWord } from "./user/exact.ts";
export { pathReadings, readingsOf } from "./user/readings.ts";
export { CERTAIN, exceptionsOf, LIKELY, MATCHERS, matcherOf, type UserRule, wildcardTest } from "./user/rule.ts";
export { RuleSet } from "./user/rule-set.ts";
