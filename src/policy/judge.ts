import { declarePrograms, type Program, withPrograms } from "./catalogue/index.ts";
import { type Evaluation, evaluateWith, type Setup, type ShellSnapshot, scopeIn } from "./evaluate/index.ts";
import { LANGUAGES, SHELLS } from "./languages/index.ts";
import /* defer */ * as loss from "./loss/index.ts";
import { type Options, resolveOptions, type Settings } from "./options.ts";
import { pathMatcher } from "./paths/index.ts";
import { Application, type Judgement, judgeAll, meaningInScript, RuleSet } from "./rules/index.ts";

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
  weighLosses: (analysis) => loss.weighLosses(analysis),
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

/** Judges the effects that `effectsOf` finds. */
export function judge({ options, rules, programs }: Compiled, effectsOf: (settings: Settings) => Evaluation): Judged {
  const settings = resolveOptions(options);
  const evaluation = programs ? withPrograms(programs, () => effectsOf(settings)) : effectsOf(settings);
  const user =
    rules &&
    new Application(rules, evaluation, () => pathMatcher(settings.machine, settings.fileSystem, evaluation.workTrees));
  return { settings, evaluation, user, judgements: judgeAll(evaluation, settings.profile, user) };
}
