import type { Span } from "../../parser/index.ts";
import { type Effect, type Invocation, type ReadUse, type Stake, textOf, type WriteMode } from "../effects/index.ts";
import { nativePath } from "../paths/index.ts";
import { describe, describeCommand, printable } from "./describe.ts";
import type { AnyRuleId, UserRuleId } from "./ids.ts";
import { ruleFor } from "./match.ts";
import { rememberedAs } from "./remember.ts";
import { suggestionFor } from "./suggestion.ts";
import { type CommandClass, type Profile, RULES, type RuleId, STRICTNESS, type Verdict, verdictOf } from "./table.ts";
import type { Application } from "./user/application.ts";
import { programKey } from "./user/command-pattern.ts";
import { idOf, LIKELY, matcherOf, type UserRule } from "./user/rule.ts";
import type { RuleMatch } from "./user/rule-set.ts";

export interface JudgedEffect {
  /** `command` is a match of one of the user's `command` or `tool` rules. */
  readonly kind: Effect["kind"] | "command";
  /** Where it really leads. Wildcards stay, and `…` marks a part that is known only at run time. */
  readonly path?: string;
  /** How a path is read or written. */
  readonly access?: ReadUse | WriteMode;
  /** All that lies below the path is meant too. */
  readonly recursive?: true;
  /** The path holds secrets. */
  readonly secret?: true;
  /** The only copies that it could destroy or change. Absent if there are none. */
  readonly stake?: Stake;
  /** It drops entries of git's index, whose contents may be nowhere else. */
  readonly unstages?: true;
  /** The name of the program that causes it. */
  readonly program?: string;
  /** The part of the command that causes it. */
  readonly span: Span;
  /** The scripts it was found through, outermost first. */
  readonly via: readonly string[];
  readonly verdict: Verdict;
  readonly rule: AnyRuleId;
  readonly reason: string;
  /** The user's rule that gave the verdict. */
  readonly userRule?: UserRule;
  /** The narrowest rule that would allow it. There is none where any rule would give away too much. */
  readonly suggestion?: UserRule;
  /** It asks, and one approval may stand for all effects with this key, such as `program:bd`. */
  readonly remember?: string;
}

/** A judged effect, with what the decision takes from it if it is the deciding one. */
export interface Judgement {
  readonly effect: JudgedEffect;
  readonly invocation: Invocation | undefined;
  readonly commandClass: CommandClass;
  readonly advice: string;
  /** Among equal verdicts, the heaviest decides. */
  readonly weight: number;
  /** It comes from the managed config, and nothing may lift it. */
  readonly isFinal?: true;
}

const WEIGHTS = new Map(Object.keys(RULES).map((id, index) => [id, index]));
const USER_WEIGHT = WEIGHTS.size;

const weightOf = (verdict: Verdict, weight: number): number => STRICTNESS[verdict] * (USER_WEIGHT + 1) + weight;

function programOf(invocation: Invocation | undefined): string | undefined {
  // In code that was built from the environment, even the program's name may be a secret.
  const isConcealed = invocation?.argv[0]?.origin?.environment || invocation?.parent?.concealed;
  const name = isConcealed ? undefined : textOf(invocation?.argv[0]);
  return name && printable(programKey(name.slice(-100)));
}

function shownStake({ stake }: Effect): Stake | undefined {
  if (!stake || (stake.files.length === 0 && !stake.isPartial)) return undefined;
  return { ...stake, files: stake.files.map((file) => ({ ...file, path: nativePath(file.path) })) };
}

function builtInJudgement(found: Effect, rule: RuleId, profile: Profile): Judgement {
  const { kind, span, via, invocation } = found;
  const place = "place" in found ? found.place : undefined;
  const verdict = verdictOf(rule, profile);
  return {
    effect: {
      kind,
      path: place && nativePath(place.path),
      access: found.kind === "read" ? found.use : found.kind === "write" ? found.mode : undefined,
      recursive: ("recursive" in found && found.recursive) || undefined,
      secret: place?.secret && true,
      stake: shownStake(found),
      unstages: found.kind === "vcs" ? found.unstages : undefined,
      program: programOf(invocation),
      span: { start: span.start, end: span.end },
      via,
      verdict,
      rule,
      reason: describe(found, rule),
      suggestion: verdict === "allow" ? undefined : suggestionFor(found, rule),
      remember: verdict === "ask" ? rememberedAs(found, rule) : undefined,
    },
    invocation,
    commandClass: rule === "discard-work" && kind !== "vcs" ? "workspace_cleanup" : RULES[rule].commandClass,
    advice: RULES[rule].advice,
    weight: weightOf(verdict, WEIGHTS.get(rule) ?? 0),
  };
}

/** A deny that only might match asks, and only the default profile has a person to ask. */
function verdictOfMatch({ rule, level }: RuleMatch, profile: Profile): Verdict {
  if (rule.verdict === "allow") return "allow";
  return profile === "default" && (rule.verdict === "ask" || level < LIKELY) ? "ask" : "deny";
}

const MAX_EXCEPTIONS = 8;
const RULE_VERBS = { allow: "allows", ask: "wants a person to approve", deny: "forbids" } as const;

const OWNERS = {
  user: { name: "a rule", setter: "The user has set this rule." },
  project: { name: "a rule of the project", setter: "The project's .omx-policy.json sets this rule." },
  managed: {
    name: "a managed rule",
    setter: "This machine's administrator has set this rule, and the user cannot lift it.",
  },
} as const;

export function byUserRule(judgement: Judgement, match: RuleMatch, profile: Profile): Judgement {
  const { rule, level } = match;
  const verdict = verdictOfMatch(match, profile);
  const [matcher, pattern] = matcherOf(rule);
  const { name, setter } = OWNERS[rule.owner ?? "user"];
  const isUntold = matcher === "push" && level === LIKELY;
  const subject = isUntold
    ? `it may reach any branch, and ${name}`
    : level < LIKELY
      ? `that may match ${name} which`
      : name;
  const except = rule.except?.length
    ? ` except ${rule.except.slice(0, MAX_EXCEPTIONS).join(", ")}${rule.except.length > MAX_EXCEPTIONS ? " and more" : ""}`
    : "";
  const remark = `${subject} ${RULE_VERBS[rule.verdict]} ${matcher} "${pattern}"${except}`;
  const instead = isUntold
    ? "Name the one branch that you mean, as in HEAD:my-branch."
    : "Do not work around it; ask the user if it is in the way.";
  const why = rule.reason?.trim().replace(/(?<![.!?])$/, ".");
  const reason = printable(`${judgement.effect.reason.slice(0, -1)}; ${remark}${why ? `: ${why}` : "."}`);
  return {
    ...judgement,
    effect: {
      ...judgement.effect,
      verdict,
      rule: printable(idOf(rule)) as UserRuleId,
      reason,
      userRule: rule,
      suggestion: undefined,
      remember: undefined,
    },
    advice: printable([(rule.owner || !why) && setter, instead].filter(Boolean).join(" ")),
    weight: weightOf(verdict, USER_WEIGHT),
  };
}

export const heavier = (a: Judgement, b: Judgement): Judgement => (b.weight > a.weight ? b : a);

/** An allow lifts the built-in verdict. The user's asks and denies hold whatever else matches. */
export function judgeEffect(effect: Effect, profile: Profile, user: Application | undefined): Judgement {
  const rule = ruleFor(effect);
  const builtIn = builtInJudgement(effect, rule, profile);
  if (!user) return builtIn;
  const matches = user.matching(effect, rule);
  const allow = builtIn.effect.verdict === "allow" ? undefined : user.lifting(effect, rule, matches);
  return matches
    .filter((match) => match.rule.verdict !== "allow")
    .map((match) => byUserRule(builtIn, match, profile))
    .reduce(heavier, allow ? byUserRule(builtIn, { rule: allow, level: LIKELY }, profile) : builtIn);
}

/** What a rule for a whole command or tool is applied to. */
export function commandJudgement(name: string, span: Span, invocation?: Invocation): Judgement {
  const via = invocation?.via ?? [];
  return {
    effect: {
      kind: "command",
      program: programOf(invocation),
      span: { start: span.start, end: span.end },
      via,
      verdict: "allow",
      rule: "inspect",
      reason: describeCommand(name, via),
    },
    invocation,
    commandClass: "unknown",
    advice: "",
    weight: 0,
  };
}

/** Puts something that is no effect of a command under a built-in rule. */
export function underRule(effect: JudgedEffect, rule: RuleId, profile: Profile, suggestion?: UserRule): Judgement {
  const verdict = verdictOf(rule, profile);
  return {
    effect: { ...effect, verdict, rule, suggestion: verdict === "allow" ? undefined : suggestion },
    invocation: undefined,
    commandClass: RULES[rule].commandClass,
    advice: RULES[rule].advice,
    weight: weightOf(verdict, WEIGHTS.get(rule) ?? 0),
  };
}

/** An effect that asks is allowed once a person has approved its key. */
export function unlessApproved(judgement: Judgement, isApproved: (key: string) => boolean): Judgement {
  const { effect } = judgement;
  if (!effect.remember || !isApproved(effect.remember)) return judgement;
  const reason = `${effect.reason.slice(0, -1)}; the user has approved ${effect.remember} before.`;
  return {
    ...judgement,
    effect: { ...effect, verdict: "allow", rule: "remembered", reason, suggestion: undefined },
    weight: weightOf("allow", USER_WEIGHT),
  };
}
