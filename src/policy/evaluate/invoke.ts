import { toolchainProgram } from "../catalogue/core/index.ts";
import { applyProgram } from "../catalogue/index.ts";
import {
  type Invocation,
  mergeOrigins,
  type Origin,
  textOf,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import type { Result, Scope, Trail } from "./analysis.ts";
import { reportRemoteDatabases } from "./databases.ts";
import { joinOutputs } from "./output.ts";
import { ProgramCall } from "./program-call.ts";
import { programName } from "./program-names.ts";
import { findRunnable } from "./runnable.ts";
import { traceOutput } from "./secrets.ts";

const originOfAll = (values: readonly Value[]): Origin | undefined => {
  let origin: Origin | undefined;
  for (const value of values) origin = mergeOrigins(origin, value.origin);
  return origin;
};

/** Records that `argv` runs, and returns the trail for its effects. */
export function beginInvocation(
  argv: readonly Value[],
  { analysis, trail, cwd, stdin, variables }: Pick<Scope, "analysis" | "trail"> & Partial<Scope>,
  origin = originOfAll(argv),
): Trail {
  analysis.spend(1 + argv.length / 4);
  const concealed = trail.invocation?.concealed === true || origin?.environment === true;
  const invocation: Invocation = {
    argv,
    span: trail.span,
    parent: trail.invocation,
    concealed,
    via: trail.via,
    parses: [],
    cwd,
    stdin,
    variables,
  };
  if (!analysis.supposing) analysis.invocations.push(invocation);
  return { span: trail.span, nested: trail.nested, via: trail.via, verifies: trail.verifies, invocation };
}

/** Runs a program by its name or path. Shell functions and builtins that change the shell never get here. */
export function invoke(argv: readonly Value[], outer: Scope): Result {
  const { analysis } = outer;
  const argumentOrigin = originOfAll(argv);
  const trail = beginInvocation(argv, outer, argumentOrigin);
  // Spreading objects of many shapes is slow, and this runs for every program.
  const scope: Scope = { analysis, trail, cwd: outer.cwd, variables: outer.variables, stdin: outer.stdin };
  const word = argv[0] as Value;
  const args = argv.slice(1);
  const name = programName(textOf(word) ?? toolchainProgram(word) ?? "the program", analysis.machine);
  const call = new ProgramCall(name, word, scope);
  const { progress } = call;
  const first = analysis.effects.length;

  for (const program of findRunnable(word, scope)) {
    if (typeof program === "function") program(args, call);
    else applyProgram(program, args, call);
  }

  if (analysis.effects.length === first) call.act("inspect");
  const output = progress.printed ?? (progress.outputs.length > 0 ? joinOutputs(progress.outputs) : UNKNOWN_STREAM);
  const inherited = progress.printed
    ? progress.outputs.reduce((stream, inner) => withOrigin(stream, inner.origin), output)
    : output;
  const received = mergeOrigins(progress.delegated ? undefined : argumentOrigin, scope.stdin.origin);
  const effects = analysis.effects.slice(first);
  reportRemoteDatabases(args, effects, scope);
  return {
    output: traceOutput(scope, effects, received, inherited, progress.delegated),
    proven: progress.proven,
  };
}
