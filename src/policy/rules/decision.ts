import type { Span } from "../../parser/index.ts";
import type { Evaluation } from "../evaluate/index.ts";
import type { AnyRuleId } from "./ids.ts";
import {
  byUserRule,
  commandJudgement,
  heavier,
  type JudgedEffect,
  type Judgement,
  judgeEffect,
} from "./judged-effect.ts";
import type { CommandClass, Profile, Verdict } from "./table.ts";
import type { Application } from "./user/application.ts";

export interface Verification {
  /** The command runs the project's tests, type check, linter or format check. */
  readonly verifies: boolean;
  /** An exit status of zero shows that all of those passed. */
  readonly proves: boolean;
}

/** `Own` adds the ids of a caller's own checks. */
export interface Decision<Own extends string = never> {
  readonly verdict: Verdict;
  /** One sentence that names the real path or target. */
  readonly reason: string;
  /** A stable id. */
  readonly rule: AnyRuleId | Own;
  /** What the agent could do instead, or that it should stop and ask. */
  readonly advice: string;
  readonly commandClass: CommandClass;
  /** The part of the command that decided the verdict. */
  readonly span: Span;
  readonly effects: readonly JudgedEffect[];
  /** The only copies that the command could destroy or change, the agent's own too, as absolute paths. */
  readonly atRisk: string[];
  readonly verification: Verification;
  /** The strictest stop that comes from the managed config, if there is one. Nothing may lift it. */
  readonly managed?: Pick<Decision, "verdict" | "reason" | "rule" | "advice" | "span">;
}

/** So many are quicker to compare in pairs than by keys. */
const FEW = 16;

/** A loop or a branch can reach one command several times. Those that need different rules stay apart. */
function withoutRepeats(judgements: Judgement[]): Judgement[] {
  const isFirst = ({ effect: { span, reason } }: Judgement, index: number) =>
    judgements.findIndex(({ effect }) => effect.span.start === span.start && effect.reason === reason) === index;
  if (judgements.length <= FEW && judgements.every(isFirst)) return judgements;
  const keyOf = ({ effect: { span, rule, reason, stake, suggestion, remember } }: Judgement) =>
    `${span.start} ${rule} ${reason} ${stake?.files.length} ${remember} ${JSON.stringify(suggestion)}`;
  return [...new Map(judgements.map((judgement) => [keyOf(judgement), judgement])).values()];
}

/** Judges each effect, and each command that one of the user's asks or denies names. */
export function judgeAll({ effects }: Evaluation, profile: Profile, user?: Application): Judgement[] {
  const judgements = effects.map((effect) => judgeEffect(effect, profile, user));
  const classes = user?.commands.size
    ? new Map(judgements.map((one) => [one.invocation, one.commandClass]))
    : undefined;
  for (const [invocation, matches] of user?.commands ?? []) {
    for (const match of matches.filter(({ rule }) => rule.verdict !== "allow")) {
      const command = commandJudgement(match.pattern.program, invocation.span, invocation);
      judgements.push(byUserRule({ ...command, commandClass: classes?.get(invocation) ?? "unknown" }, match, profile));
    }
  }
  return withoutRepeats(judgements);
}

function pathsAtRisk(judgements: readonly Judgement[]): string[] {
  const paths: string[] = [];
  for (const { effect } of judgements) for (const { path } of effect.stake?.files ?? []) paths.push(path);
  return paths.length > 1 ? [...new Set(paths)] : paths;
}

function finalStop(judgements: readonly Judgement[]): Pick<Decision, "managed"> {
  const stops = judgements.filter(({ isFinal }) => isFinal);
  if (stops.length === 0) return {};
  const { effect, advice } = stops.reduce(heavier);
  return { managed: { verdict: effect.verdict, reason: effect.reason, rule: effect.rule, advice, span: effect.span } };
}

/** The strictest verdict among the effects is the command's. */
export function decisionOf(
  judgements: readonly Judgement[],
  { verifies, proves }: Verification,
  length: number,
): Decision {
  const deciding = judgements.length > 0 ? judgements.reduce(heavier) : undefined;
  const verdict = deciding?.effect.verdict ?? "allow";
  return {
    verdict,
    reason: deciding?.effect.reason ?? "Changes nothing outside the shell.",
    rule: deciding?.effect.rule ?? "inspect",
    advice: deciding && verdict !== "allow" ? deciding.advice : "Go ahead.",
    commandClass: deciding?.commandClass ?? "read_only",
    span: deciding?.effect.span ?? { start: 0, end: length },
    effects: judgements.map(({ effect }) => effect),
    atRisk: pathsAtRisk(judgements),
    verification: { verifies, proves },
    ...finalStop(judgements),
  };
}
