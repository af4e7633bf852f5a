import { declarePrograms, type Program, withPrograms } from "./catalogue/index.ts";
import { Budget, type Evaluation, evaluateWith, type Setup, type ShellSnapshot, scopeIn } from "./evaluate/index.ts";
import { LANGUAGES, SHELLS } from "./languages/index.ts";
import /* defer */ * as loss from "./loss/index.ts";
import { type Options, resolveOptions, type Settings } from "./options.ts";
import { type GlobMatch, type PathMatcher, pathMatcher } from "./paths/index.ts";
import {
  Application,
  concealed,
  isAsStrictAs,
  type Judgement,
  judgeAll,
  meaningInScript,
  type Profile,
  RuleSet,
  withFinalStops,
} from "./rules/index.ts";

/** A policy's options, with its rules and programs compiled. */
export interface Compiled {
  readonly options: Options;
  readonly rules: RuleSet | undefined;
  readonly programs: ReadonlyMap<string, Program> | undefined;
  /** The same under the managed config alone, if there is one. */
  readonly managed?: Compiled;
}

/** The options that change what a command is taken to do, and so could hide it from a managed rule. */
const READING = ["programs", "extraWorkspaces", "secretPaths", "protectedPaths", "protectedBranches"] as const;

function managedAlone(options: Options, earlier: Compiled | undefined): Compiled | undefined {
  const { managed, profile = "default" } = options;
  if (!managed) return undefined;
  const isKnown = earlier?.managed && options.rules === earlier.options.rules;
  const rules = isKnown ? earlier.managed?.options.rules : options.rules?.filter(({ owner }) => owner === "managed");
  // Every profile denies what the default one does, and a host that cannot ask must not be given an ask.
  const isLooser = managed.profile && managed.profile !== "default" && !isAsStrictAs(profile, managed.profile);
  const own = Object.fromEntries(READING.map((key) => [key, managed[key]]));
  return compile(
    { ...options, ...own, rules, profile: isLooser ? managed.profile : profile, managed: undefined },
    earlier?.managed,
  );
}

/** What `earlier` has compiled already is used again. */
export function compile(options: Options, earlier?: Compiled): Compiled {
  const { rules, programs } = options;
  return {
    options,
    rules: rules === earlier?.options.rules ? earlier?.rules : rules?.length ? new RuleSet(rules) : undefined,
    programs: programs === earlier?.options.programs ? earlier?.programs : programs && declarePrograms(programs),
    managed: managedAlone(options, earlier),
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
  takenBy: (target, paths, analysis) => loss.takenBy(target, paths, analysis),
  takenByGit: (step, paths, analysis) => loss.takenByGit(step, paths, analysis),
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

type EffectsOf = (settings: Settings) => Evaluation;
/** Judges what is no effect of the command, such as the name of a host's tool. */
type JudgeMore = (profile: Profile, rules: RuleSet | undefined) => Judgement[];

function judgeUnder({ rules, programs }: Compiled, settings: Settings, effectsOf: EffectsOf, more?: JudgeMore): Judged {
  const evaluation = programs ? withPrograms(programs, () => effectsOf(settings)) : effectsOf(settings);
  const user = rules && new Application(rules, evaluation, () => matcherWithinBudget(settings, evaluation));
  const judgements = concealed(judgeAll(evaluation, settings.profile, user), evaluation.secretValues);
  return {
    settings,
    evaluation,
    user,
    judgements: more ? [...more(settings.profile, rules), ...judgements] : judgements,
  };
}

/** Judges the effects that `effectsOf` finds. Where there is a managed config, they are judged under that alone too. */
export function judge(policy: Compiled, effectsOf: EffectsOf, more?: JudgeMore): Judged {
  const { options, managed } = policy;
  const judged = judgeUnder(policy, resolveOptions(options), effectsOf, more);
  if (!managed) return judged;
  const settings = resolveOptions(managed.options);
  const { machine } = settings;
  const movesTemp = machine.platform === "win32" || Boolean(machine.env.TMPDIR);
  const readsAlike = !movesTemp && READING.every((key) => options[key] === managed.options[key]);
  const fixed = { ...settings, machine: { ...machine, hasFixedTemp: true } };
  const alone = judgeUnder(managed, fixed, readsAlike ? () => judged.evaluation : effectsOf, more);
  const judgements = withFinalStops(judged.judgements, alone.judgements, managed.rules, options.managed?.profile);
  return { ...judged, judgements };
}
