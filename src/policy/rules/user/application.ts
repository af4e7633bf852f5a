import type { Effect, Invocation } from "../../effects/index.ts";
import type { Evaluation } from "../../evaluate/index.ts";
import type { PathMatcher } from "../../paths/index.ts";
import { isLiftableBy } from "../lifting.ts";
import { ruleFor } from "../match.ts";
import type { RuleId } from "../table.ts";
import { type CommandPattern, programKey } from "./command-pattern.ts";
import { CERTAIN, matcherOf, PERHAPS, type UserRule, wildcardTest } from "./rule.ts";
import type { CommandMatch, RuleMatch, RuleSet } from "./rule-set.ts";

const nameOf = ({ argv: [word] }: Invocation): string => (word?.kind === "known" ? programKey(word.text) : "");

/** A rule that names some of a runner's tasks is not about the others: `rails db:migrate` is not about `db:drop`. */
function comesFromOtherTask(effect: Effect, { tasks }: Invocation, { words }: CommandPattern): boolean {
  if (!tasks) return false;
  const tests = words.flatMap((word) => [word, ...word.split(/[,=]/)]).map(wildcardTest);
  const named = tasks.filter(({ name }) => tests.some((test) => test(name)));
  const causes = ({ effects }: (typeof tasks)[number]) => effects.includes(effect);
  return named.length > 0 && tasks.some(causes) && !named.some(causes);
}

/** Which of the user's rules match the parts of one command. */
export class Application {
  readonly commands = new Map<Invocation, readonly CommandMatch[]>();
  private matcher: PathMatcher | undefined;

  constructor(
    private readonly rules: RuleSet,
    { invocations, effects }: Evaluation,
    private readonly makeMatcher: () => PathMatcher,
  ) {
    for (const invocation of invocations) this.add(invocation, CERTAIN);
    // An unknown program may run its arguments.
    for (const effect of effects)
      for (const { invocation } of ("wrapped" in effect && effect.wrapped) || [])
        if (invocation) this.add(invocation, PERHAPS);
  }

  private add(invocation: Invocation, atMost: number): void {
    const matches = this.rules.forInvocation(invocation);
    if (matches.length > 0)
      this.commands.set(
        invocation,
        matches.map((match) => ({ ...match, level: Math.min(match.level, atMost) })),
      );
  }

  /** The rules for paths, hosts and built-in ids that match an effect. */
  matching(effect: Effect, builtIn: RuleId): RuleMatch[] {
    const matches = this.rules.forEffect(effect, builtIn, () => {
      this.matcher ??= this.makeMatcher();
      return this.matcher;
    });
    if (builtIn !== "discard-work" || !effect.stake) return matches;
    // Who stops every delete or write also stops those that lose work.
    const lesser = this.rules.named("rule", ruleFor({ ...effect, stake: undefined }));
    return [...matches, ...lesser.filter(({ rule }) => rule.verdict !== "allow")];
  }

  /** The allow that lifts the built-in verdict of an effect, if there is one. */
  lifting(effect: Effect, builtIn: RuleId, matches: readonly RuleMatch[]): UserRule | undefined {
    return [...matches, ...this.commandsBehind(effect)].find(
      ({ rule, level }) =>
        rule.verdict === "allow" && level === CERTAIN && isLiftableBy(matcherOf(rule)[0], effect, builtIn),
    )?.rule;
  }

  /**
   * A command rule covers what its program does, the scripts that it runs, and an inner program that the rule names
   * too, as `sudo apt update` does. It does not cover whatever else a wrapper is given.
   */
  private commandsBehind(effect: Effect): CommandMatch[] {
    const found: CommandMatch[] = [];
    const between: Invocation[] = [];
    for (let invocation = effect.invocation; invocation; invocation = invocation.parent) {
      // The body of a shell function lies elsewhere in the text.
      if (invocation.span.start !== effect.span.start) break;
      const depth = invocation.via?.length;
      const inner = between.filter((child) => child.via?.length === depth);
      const line = [invocation, ...inner];
      const isCovered = ({ rule, pattern }: CommandMatch) =>
        rule.exact ||
        (inner.every((child) => pattern.words.some((word) => programKey(word) === nameOf(child))) &&
          !line.some((runner) => comesFromOtherTask(effect, runner, pattern)));
      found.push(...(this.commands.get(invocation)?.filter(isCovered) ?? []));
      between.push(invocation);
    }
    return found;
  }
}
