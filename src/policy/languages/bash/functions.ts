import type { Bash } from "../../../parser/index.ts";
import { known, type Value } from "../../effects/index.ts";
import {
  ARGUMENTS,
  type Flow,
  type Frame,
  type FunctionCall,
  frameWith,
  functionKey,
  Jumps,
  jump,
  land,
  mapFlow,
  mayFail,
  type State,
  statesAfter,
  succeeds,
} from "./state.ts";
import { run } from "./statements.ts";

export function defineFunction(definition: Bash.FunctionDefinition, states: readonly State[], frame: Frame): Flow {
  const defined = states.map((state) => ({
    ...state,
    variables: state.variables.with(functionKey(definition.name), { values: [], definition }),
  }));
  const [state] = defined;
  frame.zsh?.inspectFunction(definition, frame);
  if (!frame.trail.nested) frame.analysis.topLevel.add(definition);
  if (state && !frame.analysis.called.has(definition)) frame.uncalled.set(definition, { state, frame });
  return succeeds(...defined);
}

/** Gives back the caller's arguments and the variables that locals hid. */
function leave(state: State, before: State, depth: number, { zsh }: Frame): State {
  let variables = state.variables.with(ARGUMENTS, before.variables.own(ARGUMENTS));
  if (zsh) variables = zsh.afterCall(variables, before.variables);
  for (const [name, variable] of state.variables.entries()) {
    if (variable?.hides?.depth === depth) variables = variables.with(name, variable.hides.variable);
  }
  return { ...state, variables };
}

export function callFunction(
  definition: Bash.FunctionDefinition,
  args: readonly Value[],
  state: State,
  frame: Frame,
): Flow {
  const { analysis, trail } = frame;
  frame.uncalled.delete(definition);
  analysis.called.add(definition);
  for (let running = frame.call; running; running = running.caller) {
    if (running.definition !== definition) continue;
    if (frame.forks > running.forks) analysis.act("fork-bomb", definition.name, trail);
    else analysis.act("unreadable", `the function ${definition.name} calls itself`, trail);
    return mayFail(state);
  }
  const call: FunctionCall = {
    definition,
    depth: (frame.call?.depth ?? 0) + 1,
    forks: frame.forks,
    caller: frame.call,
  };
  const returns = new Jumps();
  const { aborted } = frame.process;
  const variables = state.variables.with(ARGUMENTS, { values: args, array: "indexed" });
  const entry = {
    ...state,
    variables: frame.zsh ? variables.with("0", { values: [known(definition.name)] }) : variables,
  };
  // The body may have been defined by other text than the call, so only the judged text's own spans can be trusted.
  const inner = analysis.topLevel.has(definition) ? trail : { ...trail, nested: true };
  const flow = land(
    analysis.deeper(() => run(definition.body, [entry], frameWith(frame, { trail: inner, call, returns, loops: [] }))),
    returns,
    analysis,
  );
  analysis.spend(state.variables.size / 16);
  const { process } = frame;
  if (process.isOneCommand && process.traps.length > 0)
    jump(process.exits, statesAfter(flow, analysis), false, analysis);
  process.aborted = process.aborted.map((at) => (aborted.includes(at) ? at : leave(at, state, call.depth, frame)));
  return mapFlow(flow, (after) => leave(after, state, call.depth, frame));
}
