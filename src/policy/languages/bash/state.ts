import type { Bash } from "../../../parser/index.ts";
import { onePerFolder, type Stream, sameValue, textOf, type Value } from "../../effects/index.ts";
import type { Analysis, Scope, Trail, Variables } from "../../evaluate/index.ts";
import type { Zsh } from "./dialect.ts";
import type { Builtin } from "./simple-command.ts";

/**
 * One way the shell could be at some point. Besides real variables, `variables` holds the rest of the shell's
 * memory under names that no variable can have, so that all of it merges alike.
 */
export interface State {
  readonly cwd: Value;
  readonly variables: Variables;
}

export const ARGUMENTS = "@";
export const DIRECTORY_STACK = "directory stack";
export const functionKey = (name: string): string => `function ${name}`;
export const aliasKey = (name: string): string => `alias ${name}`;
export const settingKey = (name: string): string => `setting ${name}`;

export const isOn = (state: State, setting: string): boolean =>
  textOf(state.variables.own(settingKey(setting))?.values[0]) === "on";
export const mayBeOn = (state: State, setting: string): boolean =>
  (state.variables.own(settingKey(setting))?.values.length ?? 0) > 0;

/** The states after a command, by its exit status. */
export interface Flow {
  readonly ok: readonly State[];
  readonly failed: readonly State[];
  /** How many checks must have passed if the status is zero. */
  readonly proven: number;
}

export const NOWHERE: Flow = { ok: [], failed: [], proven: 0 };
export const succeeds = (...states: readonly State[]): Flow => ({ ok: states, failed: [], proven: 0 });
export const fails = (...states: readonly State[]): Flow => ({ ok: [], failed: states, proven: 0 });
export const mayFail = (...states: readonly State[]): Flow => ({ ok: states, failed: states, proven: 0 });

/** Where `exit`, `return`, `break` or `continue` takes its states. */
export class Jumps {
  states: readonly State[] = [];
  /** One of them may have had a zero status. */
  maySucceed = false;
}

export interface Trap {
  readonly code: string;
  readonly frame: Frame;
  /** It can run between any two commands. */
  readonly anyTime: boolean;
}

/** What belongs to one shell process. */
export interface Process {
  readonly exits: Jumps;
  readonly traps: Trap[];
  /** Every state since a trap was set that can run at any time. */
  seen: readonly State[];
  /** The states in which an error may have ended the current line. */
  aborted: readonly State[];
  /** `exec` has redirected the shell's own input or output. */
  rewired: boolean;
  /** It is a subshell for one command. If that is a function, it ends without leaving the call. */
  isOneCommand: boolean;
  lastArgument: Value;
}

export interface FunctionCall {
  readonly definition: Bash.FunctionDefinition;
  readonly depth: number;
  readonly forks: number;
  readonly caller: FunctionCall | undefined;
}

/** Where a command stands in the program. */
export interface Frame {
  readonly analysis: Analysis;
  readonly trail: Trail;
  readonly process: Process;
  /** Undefined in bash. */
  readonly zsh: Zsh | undefined;
  /** The builtins run commands in their turn, so they are handed in. */
  findBuiltin(name: string, args: readonly Value[]): Builtin | undefined;
  /** Shared by the commands that read one input, since each may use some of it up. */
  readonly input: { stream: Stream };
  readonly output: Stream[];
  /** Shared by the whole shell. Once it has closed a descriptor, even `echo` can fail. */
  readonly descriptors: { mayBeClosed: boolean; heredocsOpened: number };
  /** Its status is tested, so `set -e` does not apply. */
  readonly tested: boolean;
  readonly loops: readonly { readonly breaks: Jumps; readonly continues: Jumps }[];
  readonly returns: Jumps | undefined;
  readonly call: FunctionCall | undefined;
  /** How many times the way here went through `&` or a pipe. */
  readonly forks: number;
  /** Functions that were defined and have not run. */
  readonly uncalled: Map<Bash.FunctionDefinition, { readonly state: State; readonly frame: Frame }>;
}

/** A frame with some parts changed. V8 gives each spread's result a shape of its own, which slows all code that reads it. */
export function frameWith(frame: Frame, changes: Partial<Frame>): Frame {
  const { analysis, trail, process, zsh, findBuiltin, input, output, descriptors } = frame;
  const { tested, loops, returns, call, forks, uncalled } = frame;
  return Object.assign(
    {
      analysis,
      trail,
      process,
      zsh,
      findBuiltin,
      input,
      output,
      descriptors,
      tested,
      loops,
      returns,
      call,
      forks,
      uncalled,
    },
    changes,
  );
}

export const scopeOf = ({ analysis, trail, input }: Frame, { cwd, variables }: State): Scope => ({
  analysis,
  trail,
  cwd,
  variables,
  stdin: input.stream,
});

export const MAX_STATES = 24;

export function sameState(a: State, b: State, analysis: Analysis): boolean {
  return a === b || (sameValue(a.cwd, b.cwd) && a.variables.equals(b.variables, analysis));
}

/** One state for each working directory, or a single one if that is too many. */
export function widen(states: readonly State[], analysis: Analysis, maxDirectories = MAX_STATES / 2): State[] {
  return onePerFolder(
    states,
    maxDirectories,
    ({ cwd }) => cwd,
    (cwd, kept, other) => ({ cwd, variables: kept.variables.merge(other.variables, analysis) }),
  );
}

/** Joins the states of two ways through the program. */
export function union(a: readonly State[], b: readonly State[], analysis: Analysis): readonly State[] {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  analysis.spend((a.length * b.length) / 25);
  const added = b.filter((state) => !a.includes(state) && !a.some((other) => sameState(state, other, analysis)));
  if (added.length === 0) return a;
  const all = [...a, ...added];
  return all.length > MAX_STATES ? widen(all, analysis) : all;
}

export const statesAfter = (flow: Flow, analysis: Analysis): readonly State[] => union(flow.ok, flow.failed, analysis);

export const unionOfFlows = (a: Flow, b: Flow, analysis: Analysis): Flow => ({
  ok: union(a.ok, b.ok, analysis),
  failed: union(a.failed, b.failed, analysis),
  proven: a.proven + b.proven,
});

export function jump(target: Jumps, states: readonly State[], maySucceed: boolean, analysis: Analysis): void {
  target.states = union(target.states, states, analysis);
  target.maySucceed ||= maySucceed;
}

/** The flow at the end of a function or shell, with the states that jumped there. */
export function land(flow: Flow, jumps: Jumps, analysis: Analysis): Flow {
  if (jumps.states.length === 0) return flow;
  return {
    ok: jumps.maySucceed ? union(flow.ok, jumps.states, analysis) : flow.ok,
    failed: union(flow.failed, jumps.states, analysis),
    proven: jumps.maySucceed ? 0 : flow.proven,
  };
}

/** Changes each state once, so that one which stands on both sides stays the same object. */
export function mapFlow({ ok, failed, proven }: Flow, change: (state: State) => State): Flow {
  const changed = new Map([...new Set([...ok, ...failed])].map((state) => [state, change(state)]));
  const lookUp = (state: State) => changed.get(state) ?? state;
  return { ok: ok.map(lookUp), failed: failed.map(lookUp), proven };
}
