import { findProgram } from "../catalogue/index.ts";
import { type Effect, type Invocation, textOf } from "../effects/index.ts";
import { hasDrive } from "../paths/index.ts";
import { printable } from "./describe.ts";
import { isLiftableBy } from "./lifting.ts";
import type { RuleId } from "./table.ts";
import { commandLineOf } from "./user/command-line.ts";
import { MAX_PATTERN_WORDS, programKey } from "./user/command-pattern.ts";
import { exactRuleFor } from "./user/exact.ts";
import { matcherOf, type UserRule } from "./user/rule.ts";

type Match = Omit<UserRule, "verdict">;

const MAX_PATTERN_LENGTH = 1000;

/** The catalogue's entry for a wrapper or interpreter stops at an operand, which is what it runs. This one has none. */
function isBareRunner(invocation: Invocation): boolean {
  const entry = findProgram(programKey(textOf(invocation.argv[0]) ?? ""));
  return entry?.stopAfter !== undefined && commandLineOf(invocation).positionals.length === 0;
}

function byCommand({ invocation, span }: Effect): Match | undefined {
  if (!invocation || invocation.isInteractive || invocation.parent?.concealed) return undefined;
  if (invocation.span.start !== span.start || invocation.argv.length > MAX_PATTERN_WORDS) return undefined;
  return isBareRunner(invocation) ? undefined : exactRuleFor(invocation);
}

/** A rule for a path takes in all that lies below it, so there is none for home or the whole workspace. */
function byPath(effect: Effect): Match | undefined {
  if (effect.kind !== "read" && effect.kind !== "write" && effect.kind !== "delete") return undefined;
  const { path, whole, holdsCredentials } = effect.place;
  if (whole || holdsCredentials || path.includes("…") || path !== path.trim()) return undefined;
  const pattern = path.replace(/[*?[{\\]|(?<=[+@!])\(/g, "\\$&");
  // On Windows a backslash is no escape.
  return pattern !== path && hasDrive(path) ? undefined : { [effect.kind]: pattern };
}

/** Only for a request. For ssh or a database client, the host would stand for any command at all. */
const byHost = (effect: Effect): Match | undefined =>
  "host" in effect && /^[\w.-]+$/.test(effect.host ?? "") && effect.subject === `a request to ${effect.host}`
    ? { host: effect.host }
    : undefined;

/** The narrowest rule that would lift an effect's built-in verdict, if there is one that a person could safely add. */
export function suggestionFor(effect: Effect, builtIn: RuleId): UserRule | undefined {
  if (builtIn === "credentials") return undefined;
  // A rule for the command that runs a script would cover the rest of that script too.
  const isInScript = effect.via.length > (effect.invocation?.via?.length ?? 0);
  for (const matchOf of isInScript ? [byPath, byCommand, byHost] : [byCommand, byPath, byHost]) {
    const match = matchOf(effect);
    if (!match) continue;
    const rule: UserRule = { verdict: "allow", ...match };
    const [matcher, pattern] = matcherOf(rule);
    const text = pattern + (rule.cwd ?? "");
    const canBeWritten = pattern.length <= MAX_PATTERN_LENGTH && printable(text) === text;
    if (canBeWritten && isLiftableBy(matcher, effect, builtIn)) return rule;
  }
  return undefined;
}
