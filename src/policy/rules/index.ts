export { type Decision, type JudgedEffect, judge, type Verification } from "./decision.ts";
export { printable } from "./describe.ts";
export { type CommandClass, PROFILES, type Profile, RULES, type RuleId, type Verdict } from "./table.ts";
