import type { Bash } from "../../../parser/index.ts";
import {
  either,
  known,
  type Stream,
  TERMINAL,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../effects/index.ts";
import { looseOutput, trailAt, withhold } from "../../evaluate/index.ts";
import { evaluateArithmetic } from "./arithmetic.ts";
import { variableNamed } from "./assign.ts";
import { Expander } from "./expand.ts";
import { defineFunction } from "./functions.ts";
import { runFor, runWhile } from "./loops.ts";
import { flowAfter, newProcess, runSubshell } from "./process.ts";
import { withRedirects } from "./redirects.ts";
import { runSimpleCommand } from "./simple-command.ts";
import {
  type Flow,
  type Frame,
  frameWith,
  isOn,
  Jumps,
  jump,
  mayFail,
  NOWHERE,
  type State,
  statesAfter,
  succeeds,
  union,
  unionOfFlows,
} from "./state.ts";

type NodeOf<Kind> = Extract<Bash.Node, { kind: Kind }>;

const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

/** Runs `step` from each state. */
export function fromEach(states: readonly State[], frame: Frame, step: (expander: Expander) => Flow): Flow {
  const [only] = states;
  if (only && states.length === 1) return step(new Expander(only, frame));
  let flow = NOWHERE;
  // Only one of the states is the real one, so what each does to the disk or prints is a possibility.
  const output: Stream[] = [];
  const { stream } = frame.input;
  const { process } = frame;
  const { lastArgument } = process;
  let lastAfter: Value | undefined;
  for (const state of states) {
    frame.input.stream = stream;
    process.lastArgument = lastArgument;
    // Each further state also has to be compared with the others.
    frame.analysis.spend(states.length / 8);
    const after = frame.analysis.perhaps(() => step(new Expander(state, frameWith(frame, { output }))));
    flow = unionOfFlows(flow, after, frame.analysis);
    lastAfter = either(lastAfter ?? process.lastArgument, process.lastArgument);
  }
  process.lastArgument = lastAfter ?? lastArgument;
  if (output.length > 0) frame.output.push(looseOutput(output));
  return flow;
}

/** Runs code that real execution may skip. */
export function runPerhaps(frame: Frame, body: (frame: Frame) => Flow): Flow {
  const output: Stream[] = [];
  frame.process.lastArgument = UNKNOWN;
  const flow = frame.analysis.perhaps(() => body(frameWith(frame, { output })));
  frame.process.lastArgument = UNKNOWN;
  if (output.length > 0) frame.output.push(looseOutput(output));
  return flow;
}

/** Every effect counts, so code that no state reaches is looked at too, though nothing flows on from it. */
export function runReached(node: Bash.Node, states: readonly State[], fallback: readonly State[], frame: Frame): Flow {
  if (states.length > 0) return run(node, states, frame);
  const process = { ...newProcess(), traps: frame.process.traps };
  const loops = frame.loops.map(() => ({ breaks: new Jumps(), continues: new Jumps() }));
  frame.analysis.perhaps(() =>
    run(node, fallback, frameWith(frame, { process, loops, returns: frame.returns && new Jumps(), output: [] })),
  );
  return NOWHERE;
}

/** Under `set -e`, a failure that nothing tests ends the shell. */
function checked(flow: Flow, frame: Frame): Flow {
  if (frame.tested || !flow.failed.some((state) => isOn(state, "errexit"))) return flow;
  jump(
    frame.process.exits,
    flow.failed.filter((state) => isOn(state, "errexit")),
    false,
    frame.analysis,
  );
  return { ...flow, failed: flow.failed.filter((state) => !isOn(state, "errexit")) };
}

/** The flow at the end of a line, with the states in which an error cut it short. */
export function resumed(flow: Flow, { process, analysis }: Frame): Flow {
  const { aborted } = process;
  process.aborted = [];
  if (aborted.length === 0) return flow;
  process.lastArgument = UNKNOWN;
  return { ...flow, failed: union(flow.failed, aborted, analysis) };
}

function runSequence({ statements, lineStarts }: NodeOf<"sequence">, entry: readonly State[], frame: Frame): Flow {
  let flow = succeeds(...entry);
  let reached = entry;
  let proven = 0;
  for (const statement of statements) {
    if (frame.process.aborted.length > 0 && lineStarts?.has(statement) && !frame.zsh) flow = resumed(flow, frame);
    const states = statesAfter(flow, frame.analysis);
    if (flow.failed.length === 0) proven += flow.proven;
    if (states.length > 0) reached = states;
    flow = runReached(statement, states, reached, frame);
  }
  return { ...flow, proven: proven + flow.proven };
}

function runChain({ first, rest }: NodeOf<"chain">, entry: readonly State[], frame: Frame): Flow {
  const { analysis, process } = frame;
  const tested = frameWith(frame, { tested: true });
  const start = analysis.journal.steps.length;
  let flow = run(first, entry, tested);
  const runLink = (index: number) => {
    const { and, node } = rest[index] as (typeof rest)[number];
    const [taken, skipping] = and ? [flow.ok, flow.failed] : [flow.failed, flow.ok];
    const output: Stream[] = [];
    const after = runReached(
      node,
      taken,
      skipping.length > 0 ? skipping : entry,
      frameWith(index === rest.length - 1 ? frame : tested, { output }),
    );
    frame.output.push(...(skipping.length > 0 && output.length > 0 ? [looseOutput(output)] : output));
    flow = and
      ? { ok: after.ok, failed: union(skipping, after.failed, analysis), proven: flow.proven + after.proven }
      : {
          ok: union(skipping, after.ok, analysis),
          failed: after.failed,
          proven: after.ok.length === 0 ? flow.proven : 0,
        };
  };
  // After `a && b`, a further `&& c` runs only if `b` did, so a run of them is one branch.
  for (let index = 0; index < rest.length; ) {
    analysis.perhaps(() => {
      const isRun = rest[index]?.and;
      if (isRun) analysis.branch.succeededFrom = index === 0 ? start : analysis.journal.steps.length;
      if (index > 0 || !isRun) process.lastArgument = UNKNOWN;
      do runLink(index++);
      while (isRun && rest[index]?.and);
    });
  }
  process.lastArgument = UNKNOWN;
  return flow;
}

function runPipeline(node: NodeOf<"pipeline">, states: readonly State[], frame: Frame): Flow {
  const { stages } = node;
  // Each stage then reads what the one before it printed in the same state, and not a blend of them all.
  if (states.length > 1 && stages.every(({ kind }) => kind === "simple"))
    return fromEach(states, frame, (expander) => runPipeline(node, [expander.state], expander.frame));
  const pipefail = states.every((state) => isOn(state, "pipefail"));
  let { input } = frame;
  let proven = 0;
  for (const stage of stages) {
    if (input !== frame.input) withhold(input.stream.origin);
    // zsh runs the last stage itself.
    if (frame.zsh && stage === stages.at(-1)) {
      const last = run(stage, states, frameWith(frame, { input }));
      const left = statesAfter(last, frame.analysis);
      // After a `return` or `exit` here, it may still run the rest of an `&&` list.
      const after = left.length > 0 ? left : states;
      return { ok: after, failed: after, proven: (pipefail ? proven : 0) + last.proven };
    }
    const ended = runSubshell(
      stage,
      states,
      frameWith(frame, { input, forks: frame.forks + (stage.kind === "simple" ? 1 : 0) }),
    );
    proven = (pipefail ? proven : 0) + ended.proven;
    input = { stream: ended.output };
  }
  frame.output.push(input.stream);
  return { ok: states, failed: states, proven };
}

function runBackground(body: Bash.Node, states: readonly State[], frame: Frame, stream: Stream): Flow {
  // The job may not have got far when the next command starts.
  const { output } = frame.analysis.perhaps(() =>
    runSubshell(body, states, frameWith(frame, { input: { stream }, forks: frame.forks + 1 })),
  );
  frame.output.push(looseOutput([output]));
  return succeeds(
    ...states.map((state) => ({ ...state, variables: state.variables.with("!", { values: [known("started")] }) })),
  );
}

function runIf({ branches, otherwise }: NodeOf<"if">, entry: readonly State[], frame: Frame): Flow {
  const { analysis } = frame;
  let flow = NOWHERE;
  let remaining = entry;
  for (const { condition, body } of branches) {
    const test = runPerhaps(frame, (inner) =>
      runReached(condition, remaining, entry, frameWith(inner, { tested: true })),
    );
    const fallback = test.failed.length > 0 ? test.failed : entry;
    flow = unionOfFlows(
      flow,
      runPerhaps(frame, (inner) => runReached(body, test.ok, fallback, inner)),
      analysis,
    );
    remaining = test.failed;
  }
  const last = otherwise
    ? runPerhaps(frame, (inner) => runReached(otherwise, remaining, entry, inner))
    : succeeds(...remaining);
  return { ...unionOfFlows(flow, last, analysis), proven: 0 };
}

function runCase({ subject, items }: NodeOf<"case">, entry: readonly State[], frame: Frame): Flow {
  const { analysis } = frame;
  const words = [subject, ...items.flatMap((item) => item.patterns)];
  const states = fromEach(entry, at(subject, frame), (expander) => {
    for (const word of words) expander.value(word.parts);
    return succeeds(expander.state);
  }).ok;
  const catchesAll = items.some(({ patterns }) =>
    patterns.some(({ parts: [only, more] }) => !more && only?.kind === "text" && !only.quoted && only.text === "*"),
  );
  let flow = catchesAll ? NOWHERE : succeeds(...states);
  let reaching = states;
  for (const { body, fallsThrough } of items) {
    const from = reaching;
    const after = runPerhaps(frame, (inner) => run(body, from, inner));
    flow = unionOfFlows(flow, after, analysis);
    if (fallsThrough) reaching = union(reaching, statesAfter(after, analysis), analysis);
  }
  return { ...flow, proven: 0 };
}

const isComparison = ({ parts: [first] }: Bash.Word): boolean => first?.kind === "text" && /^=[=~]$/.test(first.text);

function runTest({ words }: NodeOf<"test">, expander: Expander): Flow {
  const { zsh } = expander.frame;
  const values = words.map((word) => expander.value(word.parts, zsh && isComparison(word) ? "none" : "start"));
  for (const [index, value] of values.entries()) {
    const operator = textOf(value) ?? "";
    const [left, right] = [values[index - 1], values[index + 1]];
    if (right && operator === "-v") variableNamed(right, expander);
    zsh?.afterTest(operator, left, right, expander);
    if (left && right && COMPARES_NUMBERS.test(operator))
      for (const side of [left, right]) evaluateArithmetic(side, expander, { aborts: false });
  }
  return mayFail(expander.state);
}

/** The frame for the part of the judged text at `span`. */
export const at = (span: Bash.Word | Bash.SimpleCommand | undefined, frame: Frame): Frame =>
  frame.trail.nested || !span ? frame : frameWith(frame, { trail: trailAt(frame.trail, span) });

function runCompound(
  node: Exclude<Bash.Node, { kind: "simple" | "sequence" | "chain" }>,
  states: readonly State[],
  frame: Frame,
): Flow {
  switch (node.kind) {
    case "pipeline":
      return checked(runPipeline(node, states, frame), frame);
    case "not": {
      const { ok, failed } = run(node.body, states, frameWith(frame, { tested: true }));
      return { ok: failed, failed: ok, proven: 0 };
    }
    case "background":
      return runBackground(
        node.body,
        states,
        frame,
        frame.input.stream === TERMINAL ? UNKNOWN_STREAM : frame.input.stream,
      );
    case "coprocess":
      return runBackground(node.body, states, frame, UNKNOWN_STREAM);
    case "subshell": {
      const ended = runSubshell(node.body, states, frame);
      frame.output.push(ended.output);
      return checked(flowAfter(ended, states), frame);
    }
    case "redirected":
      return fromEach(states, frame, (expander) =>
        withRedirects(node.redirects, expander, (inner) => run(node.body, [expander.state], inner)),
      );
    case "function":
      return defineFunction(node, states, frame);
    case "if":
      return runIf(node, states, frame);
    case "case":
      return runCase(node, states, frame);
    case "while":
      return runWhile(node, states, frame);
    case "for":
      return runFor(node, states, frame);
    case "test":
      return checked(
        fromEach(states, at(node.words[0], frame), (expander) => runTest(node, expander)),
        frame,
      );
    case "arithmetic":
      return checked(
        fromEach(states, at(node.expression, frame), (expander) => {
          evaluateArithmetic(expander.value(node.expression.parts), expander, { aborts: false });
          return mayFail(expander.state);
        }),
        frame,
      );
  }
}

/** Follows a command from each of these states, without running anything. */
export function run(written: Bash.Node, states: readonly State[], frame: Frame): Flow {
  const node = frame.zsh?.spelledOut(written) ?? written;
  if (frame.zsh && node.kind !== "simple" && node.kind !== "chain") frame.process.lastArgument = UNKNOWN;
  if (node.kind === "sequence") return runSequence(node, states, frame);
  if (node.kind === "chain") return runChain(node, states, frame);
  if (node.kind === "simple")
    return checked(
      fromEach(states, at(node, frame), (expander) => runSimpleCommand(node, expander)),
      frame,
    );
  frame.analysis.spend(states.length);
  const flow = frame.analysis.deeper(() => runCompound(node, states, frame));
  frame.process.lastArgument = UNKNOWN;
  return flow;
}
