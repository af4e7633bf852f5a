import type { Bash } from "../../../parser/index.ts";
import { known, type Stream, UNKNOWN, type Value, withOrigin } from "../../effects/index.ts";
import { evaluateArithmetic } from "./arithmetic.ts";
import { assignScalar, mayRefuse } from "./assign.ts";
import type { Expander } from "./expand.ts";
import { oneWordOf, optionalLine } from "./fields.ts";
import { anyOf, keepsElements, lookUp, splits } from "./parameters.ts";
import {
  ARGUMENTS,
  type Flow,
  type Frame,
  frameWith,
  Jumps,
  jump,
  mayFail,
  type State,
  sameState,
  statesAfter,
  succeeds,
  union,
  widen,
} from "./state.ts";
import { at, fromEach, run, runPerhaps, runReached } from "./statements.ts";

type Round = (states: readonly State[], frame: Frame) => readonly State[];

/** After this many rounds, a loop that keeps changing directory has an unknown one. */
const ROUNDS_WITH_DIRECTORIES = 2;

/** Runs a round once, and returns the states at the top of the next. */
function once(round: Round, states: readonly State[], frame: Frame, breaks: Jumps): readonly State[] {
  frame.analysis.spend(6);
  const continues = new Jumps();
  const after = round(states, frameWith(frame, { loops: [...frame.loops, { breaks, continues }] }));
  return union(after, continues.states, frame.analysis);
}

/** Runs rounds until they bring no new state. Whatever keeps changing becomes unknown. */
function untilSettled(round: Round, entry: readonly State[], frame: Frame, breaks: Jumps): readonly State[] {
  const { analysis } = frame;
  const isAmong = (states: readonly State[]) => (state: State) =>
    states.some((other) => sameState(state, other, analysis));
  let results: readonly State[] = [];
  let states = entry;
  for (let rounds = 0; ; rounds++) {
    const from = states;
    const output: Stream[] = [];
    const after = runPerhaps(frameWith(frame, { output }), (inner) => succeeds(...once(round, from, inner, breaks))).ok;
    // This round stands for any number of them.
    frame.output.push(...output, ...(rounds === 0 ? output : []));
    results = union(results, after, analysis);
    if (after.every(isAmong(from))) return results;
    states =
      rounds === 0 ? after : widen([...from, ...after], analysis, rounds > ROUNDS_WITH_DIRECTORIES ? 1 : undefined);
    if (rounds > 0 && states.every(isAmong(from))) return results;
  }
}

export function runWhile(
  { until, condition, body }: Extract<Bash.Node, { kind: "while" }>,
  entry: readonly State[],
  frame: Frame,
): Flow {
  const { analysis } = frame;
  const breaks = new Jumps();
  const round: Round = (states, inner) => {
    const { ok, failed } = run(condition, states, frameWith(inner, { tested: true }));
    const [goes, stops] = until ? [failed, ok] : [ok, failed];
    breaks.states = union(breaks.states, stops, analysis);
    return statesAfter(runReached(body, goes, states, inner), analysis);
  };
  untilSettled(round, entry, frame, breaks);
  return mayFail(...breaks.states);
}

function runEach(
  { variables, select }: Extract<Bash.LoopHeader, { kind: "each" }>,
  values: readonly Value[],
  body: Bash.Node,
  expander: Expander,
): Flow {
  const { frame } = expander;
  const { analysis } = frame;
  const breaks = new Jumps();
  const roundWith =
    (...taken: readonly Value[]): Round =>
    (states, inner) => {
      const assigned = fromEach(states, inner, (next) => {
        analysis.spend(variables.length - 1);
        for (const [index, variable] of variables.entries()) {
          if (mayRefuse(lookUp(variable, next))) jump(breaks, [next.state], false, analysis);
          assignScalar(variable, taken[index] ?? known(""), next);
        }
        if (select) assignScalar("REPLY", UNKNOWN, next);
        return succeeds(next.state);
      });
      return statesAfter(run(body, assigned.ok, inner), analysis);
    };
  let states: readonly State[] = [expander.state];
  if (values.length === 0) runReached(body, [], states, frame);
  // With several variables, a value that is any number of words leaves it open which of them gets what.
  const isOpen = variables.length > 1 && values.some(splits);
  const all = isOpen ? variables.map(() => withOrigin(UNKNOWN, anyOf(values).origin)) : values;
  const words = select ? [...all, known("")] : all;
  for (let next = 0; next < words.length; next += variables.length) {
    const taken = words.slice(next, next + variables.length);
    const from = states.length > 0 ? states : [expander.state];
    if (taken.every(({ kind }) => kind === "known") && !select) {
      states = runPerhaps(frame, (inner) => succeeds(...once(roundWith(...taken), from, inner, breaks))).ok;
    } else {
      states = union(from, untilSettled(roundWith(...taken.map(oneWordOf)), from, frame, breaks), analysis);
    }
  }
  return mayFail(...union(states, breaks.states, analysis));
}

/** In quotes, a search that finds nothing still gives a word. */
function loopValues(word: Bash.Word, expander: Expander): Value[] {
  const values = expander.fields(word);
  const isQuoted = word.parts.some((part) => "quoted" in part && part.quoted && !keepsElements(part));
  const mayBeEmpty = isQuoted && values.some((value) => value.kind === "glob" && value.optional);
  return mayBeEmpty ? [...values, optionalLine(known(""))] : values;
}

export function runFor(
  { header, body }: Extract<Bash.Node, { kind: "for" }>,
  entry: readonly State[],
  frame: Frame,
): Flow {
  const { analysis } = frame;
  if (header.kind === "each") {
    return fromEach(entry, at(header.words?.[0], frame), (expander) => {
      expander.ignoresOrder = header.variables.length === 1;
      const values =
        header.words?.flatMap((word) => loopValues(word, expander)) ??
        expander.state.variables.own(ARGUMENTS)?.values ??
        [];
      return runEach(header, values, body, expander);
    });
  }
  const breaks = new Jumps();
  const round: Round = (states, inner) => {
    const counted = fromEach(states, at(header.expression, inner), (expander) => {
      evaluateArithmetic(expander.value(header.expression.parts), expander, { aborts: false });
      return succeeds(expander.state);
    }).ok;
    breaks.states = union(breaks.states, counted, analysis);
    return statesAfter(run(body, counted, inner), analysis);
  };
  untilSettled(round, entry, frame, breaks);
  return mayFail(...breaks.states);
}
