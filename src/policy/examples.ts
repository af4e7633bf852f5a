import { type Compiled, compile, evaluate, judge } from "./judge.ts";
import { CERTAIN, LIKELY, ruleFor, type UserRule } from "./rules/index.ts";
import { OptionError } from "./validation.ts";

function matches(rule: UserRule, example: string, policy: Compiled): boolean {
  // The result must not depend on where the agent happens to be.
  const rules = [{ ...rule, cwd: undefined }];
  const options = { ...policy.options, cwd: policy.options.workspace ?? policy.options.cwd, rules };
  const isTool = rule.tool !== undefined;
  const compiled = compile({ ...options, shell: "bash", managed: undefined }, policy);
  if (isTool) return (compiled.rules?.named("tool", example).length ?? 0) > 0;
  const { user, evaluation } = judge(compiled, (settings) => evaluate(example, settings));
  const found = [
    ...[...(user?.commands.values() ?? [])].flat(),
    ...evaluation.effects.flatMap((effect) => user?.matching(effect, ruleFor(effect)) ?? []),
  ];
  return found.some(({ level }) => level >= (rule.verdict === "allow" ? CERTAIN : LIKELY));
}

/** Throws if a rule does not do what its own examples say. */
export function checkExamples(policy: Compiled): void {
  for (const [index, rule] of policy.options.rules?.entries() ?? []) {
    for (const [key, examples] of Object.entries(rule.examples ?? {})) {
      const wrong = examples?.find((example: string) => matches(rule, example, policy) !== (key === "match"));
      if (wrong === undefined) continue;
      const problem = `the rule ${key === "match" ? "does not match its" : "matches its noMatch"} example ${JSON.stringify(wrong)}.`;
      throw rule.source
        ? new OptionError([], `${rule.source}: ${problem}`)
        : new OptionError(["rules", index], problem);
    }
  }
}
