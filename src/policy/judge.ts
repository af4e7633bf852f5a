import { declarePrograms, type Program, withPrograms } from "./catalogue/index.ts";
import { Budget, type Evaluation, evaluateWith, type Setup, type ShellSnapshot, scopeIn } from "./evaluate/index.ts";
import { LANGUAGES, SHELLS } from "./languages/index.ts";
import /* defer */ * as loss from "./loss/index.ts";
import { type Options, resolveOptions, type Settings } from "./options.ts";
import { type GlobMatch, type PathMatcher, pathMatcher } from "./paths/index.ts";
import { Application, concealed, type Judgement, judgeAll, meaningInScript, RuleSet } from "./rules/index.ts";

/** A policy's options, with its rules and programs compiled. */
export interface Compiled {
  readonly options: Options;
  readonly rules: RuleSet | undefined;
  readonly programs: ReadonlyMap<string, Program> | undefined;
}

/** What `earlier` has compiled already is used again. */
export function compile(options: Options, earlier?: Compiled): Compiled {
  const { rules, programs } = options;
  return {
    options,
    rules: rules === earlier?.options.rules ? earlier?.rules : rules?.length ? new RuleSet(rules) : undefined,
    programs: programs === earlier?.options.programs ? earlier?.programs : programs && declarePrograms(programs),
  };
}

export const setupOf = ({ machine, fileSystem, since, protectedBranches }: Settings): Setup => ({
  protectedBranches,
  machine,
  fileSystem,
  since,
  languages: LANGUAGES,
  meaningInScript,
  memberPaths: (unpacks, analysis) => loss.memberPaths(unpacks, analysis),
  weighLosses: (analysis) => loss.weighLosses(analysis),
  findSecret: (target, analysis) => loss.findSecret(target, analysis),
});

/** What a command would do. The runtime must have been started. */
export const evaluate = (command: string, settings: Settings, state?: ShellSnapshot): Evaluation =>
  evaluateWith(command, setupOf(settings), (scope) =>
    SHELLS[settings.shell](command, state ? scopeIn(state, scope) : scope),
  );

export interface Judged {
  readonly settings: Settings;
  readonly evaluation: Evaluation;
  readonly user: Application | undefined;
  readonly judgements: Judgement[];
}

/** Once the budget has run out, a rule only might match: an allow does not hold, and a deny asks. */
function matcherWithinBudget({ machine, fileSystem }: Settings, { workTrees }: Evaluation): PathMatcher {
  const budget = Budget.forRules();
  let match: PathMatcher | undefined;
  return (pattern, place, recursive) => {
    let answer: GlobMatch = "perhaps";
    if (budget.charge(0))
      budget.attempt(() => {
        match ??= pathMatcher(machine, fileSystem, workTrees, (entries) => budget.spend(entries / 2));
        answer = match(pattern, place, recursive);
      });
    return answer;
  };
}

/** Judges the effects that `effectsOf` finds. */
export function judge({ options, rules, programs }: Compiled, effectsOf: (settings: Settings) => Evaluation): Judged {
  const settings = resolveOptions(options);
  const evaluation = programs ? withPrograms(programs, () => effectsOf(settings)) : effectsOf(settings);
  const user = rules && new Application(rules, evaluation, () => matcherWithinBudget(settings, evaluation));
  const judgements = concealed(judgeAll(evaluation, settings.profile, user), evaluation.secretValues);
  return { settings, evaluation, user, judgements };
}
