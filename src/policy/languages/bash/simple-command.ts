import type { Bash } from "../../../parser/index.ts";
import {
  concat,
  isScriptInput,
  prefixOf,
  someLinesOf,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import { beginInvocation, invoke, type Variable } from "../../evaluate/index.ts";
import { type Assignment, assign, expandedEarly } from "./assign.ts";
import { expandBraces } from "./braces.ts";
import { Expander } from "./expand.ts";
import { callFunction } from "./functions.ts";
import { splits } from "./parameters.ts";
import { withRedirects } from "./redirects.ts";
import {
  aliasKey,
  type Flow,
  type Frame,
  frameWith,
  functionKey,
  mapFlow,
  mayFail,
  type State,
  scopeOf,
  succeeds,
  union,
} from "./state.ts";

/** These print, and leave their input alone. */
const PRINTERS = new Set(["echo", "printf", "pwd", "dirname", "basename"]);

const USUAL_PATH_LENGTH = 200;

/** An argument, and the assignment that it is if it follows `export` or one of its kin. */
export type Argument = Value & { readonly assignment?: Assignment };

/** A builtin that changes the shell. One that returns nothing may succeed or fail and changes nothing. */
export type Builtin = (args: readonly Argument[], expander: Expander) => Flow | undefined;

function printsSurely([name, first]: readonly Value[]): boolean {
  if (textOf(name) !== "printf") return textOf(name) === "echo" || (textOf(name) === "pwd" && !first);
  return !/^-|%[^s]|%$/.test(textOf(first) ?? "%");
}

const READS_PART = /^(?:head|dd|sed|line)$/;

/** The shell goes on wherever the reader stopped, which may be inside a heredoc or a quote. */
export function takesPartOfScript(expander: Expander): void {
  if (isScriptInput(expander.frame.input.stream)) expander.unreadable("a command reads from the script that it is in");
}

export function runProgram(argv: readonly Value[], state: State, frame: Frame): Flow {
  const { input, process } = frame;
  if (process.rewired) input.stream = withOrigin(UNKNOWN_STREAM, input.stream.origin);
  const isPrinter = PRINTERS.has(textOf(argv[0]) ?? "");
  const scope = scopeOf(frame, state);
  const first = frame.analysis.effects.length;
  const { output, proven } = invoke(argv, isPrinter ? { ...scope, stdin: UNKNOWN_STREAM } : scope);
  frame.output.push(output);
  if (isScriptInput(input.stream) && READS_PART.test(textOf(argv[0]) ?? "")) {
    const hasFile = frame.analysis.effects.slice(first).some((effect) => "place" in effect && effect.kind === "read");
    if (!hasFile) takesPartOfScript(new Expander(state, frame));
  }
  if (isPrinter) return printsSurely(argv) && !frame.descriptors.mayBeClosed ? succeeds(state) : mayFail(state);
  // Whatever reads next gets only what this program has left.
  if (input.stream.kind === "text" || input.stream.kind === "file" || "count" in input.stream)
    input.stream = withOrigin(someLinesOf(input.stream), input.stream.origin);
  const states = [state];
  return { ok: states, failed: states, proven };
}

/** Runs expanded words as the shell would: as a function, else as a builtin, else as a program. */
export function dispatch(argv: readonly Argument[], state: State, frame: Frame, { skipFunctions = false } = {}): Flow {
  const word = argv[0];
  if (!word) return succeeds(state);
  const args = argv.slice(1);
  const name = textOf(word) ?? "";
  const defined = skipFunctions ? undefined : state.variables.own(functionKey(name));
  const builtin = frame.findBuiltin(name, args);
  if (state.variables.own(aliasKey(name))?.values.length)
    new Expander(state, frame).unreadable(`${name} may be an alias`);
  if (defined?.values.length) new Expander(state, frame).unreadable(`what ${name} is depends on how the command goes`);
  if (!defined?.definition && !builtin) return runProgram(argv, state, frame);
  const inner = frameWith(frame, { trail: beginInvocation(argv, frame) });
  if (defined?.definition) return callFunction(defined.definition, args, state, inner);
  return builtin?.(args, new Expander(state, inner)) ?? mayFail(state);
}

function expandArguments(words: readonly Bash.Word[], expander: Expander): Argument[] {
  const argv: Argument[] = [];
  const { zsh, analysis } = expander.frame;
  for (const word of words) {
    const { assignment } = word;
    if (zsh && argv.length < 4) expander.keepsWildcards = zsh.keepsWildcards(argv);
    // Braces that expand turn an assignment back into ordinary words.
    if (!assignment || (!zsh && expandBraces(word.parts, analysis)[0] !== word.parts))
      for (const field of expander.fields(word)) argv.push(field);
    else
      argv.push({
        ...concat(`${assignment.name}${assignment.append ? "+" : ""}=`, expander.value(assignment.value, "assignment")),
        assignment: zsh ? expandedEarly(assignment, expander) : assignment,
      });
  }
  expander.keepsWildcards = false;
  return argv;
}

function withTemporaryAssignments(
  command: Bash.SimpleCommand,
  argv: readonly Argument[],
  expander: Expander,
  frame: Frame,
): Flow {
  if (command.assignments.length === 0) return dispatch(argv, expander.state, frame);
  const hidden = new Map<string, Variable | undefined>();
  for (const assignment of command.assignments) {
    // What the expansion itself assigns is not temporary.
    const { variables } = expander.state;
    const value = expander.value(assignment.value, "assignment");
    // In zsh it may be.
    if (frame.zsh && expander.state.variables !== variables)
      expander.state = { ...expander.state, variables: expander.state.variables.merge(variables, frame.analysis) };
    const name = frame.zsh?.storedName(assignment.name) ?? assignment.name;
    if (!hidden.has(name)) hidden.set(name, expander.state.variables.own(name));
    assign(assignment, expander, true, value);
    const assigned = expander.state.variables.own(name);
    if (assigned) expander.set(name, { ...assigned, temporary: "assigned" });
  }
  const during = expander.state;
  const restore = (after: State): State => {
    let { variables } = after;
    for (const [name, variable] of hidden) {
      const restored = variables.with(name, variable);
      // `export` and its kin can make the variable outlast the command.
      variables =
        after.variables.own(name) === during.variables.own(name) ? restored : restored.merge(variables, frame.analysis);
    }
    return { ...after, variables };
  };
  const { process } = frame;
  const { aborted } = process;
  const flow = dispatch(argv, during, frame);
  if (process.aborted !== aborted)
    process.aborted = process.aborted.map((at) => (aborted.includes(at) ? at : restore(at)));
  return mapFlow(flow, restore);
}

const feedsInput = ({ operator, descriptor = 0, target: [first] }: Bash.Redirect): boolean =>
  operator[0] === "<" && descriptor === 0 && !(first?.kind === "text" && first.text === "/dev/null");

/** What `$_` becomes. A word may vanish, and a builtin may cut a subscript or elements off a name. */
function lastArgumentOf(argv: readonly Argument[]): Value {
  const last = argv.at(-1);
  const isSure = last && !splits(last) && !last.assignment?.elements && !prefixOf(last).includes("[");
  return isSure ? last : withOrigin(UNKNOWN, last?.origin);
}

/** After a function or builtin, zsh's `$_` may come from a command inside that. */
function isProgram(word: Value | undefined, { state, frame }: Expander): boolean {
  const name = textOf(word) ?? "";
  return !state.variables.own(functionKey(name)) && !frame.findBuiltin(name, []);
}

export function runSimpleCommand(command: Bash.SimpleCommand, expander: Expander): Flow {
  const { analysis, process } = expander.frame;
  // Every relative path is resolved from the root, so a directory that keeps growing costs more and more.
  analysis.spend(Math.max(0, prefixOf(expander.state.cwd).length - USUAL_PATH_LENGTH) / 2);
  const argv = expandArguments(command.words, expander);
  // zsh may set `$_` before the command runs, so code inside `eval` can see either value.
  if (expander.frame.zsh) process.lastArgument = UNKNOWN;
  const [name] = argv;
  if (!name) for (const assignment of command.assignments) assign(assignment, expander);
  const rewires = name && argv.length === 1 && prefixOf(name) === "exec";
  if (rewires) {
    process.rewired ||= command.redirects.some(({ descriptor }) => Number(descriptor ?? 0) < 2);
    if (expander.frame.trail.nested && command.redirects.some(feedsInput))
      expander.unreadable("a shell that reads its commands from its input would go on with the new input");
    // Error messages may now be part of the output.
    expander.frame.output.push(UNKNOWN_STREAM);
  }
  const flow = withRedirects(command.redirects, expander, (frame) => {
    // Its files get whatever the shell prints from now on.
    if (rewires) frame.output.push(UNKNOWN_STREAM);
    if (name) return withTemporaryAssignments(command, argv, expander, frame);
    if (frame.zsh && command.words.length + command.assignments.length === 0)
      return frame.zsh.runWithoutCommand(expander.state, frame);
    analysis.spend(1);
    return expander.substituted ? mayFail(expander.state) : succeeds(expander.state);
  });
  process.lastArgument = expander.frame.zsh && !isProgram(name, expander) ? UNKNOWN : lastArgumentOf(argv);
  if (process.traps.length > 0) process.seen = union(process.seen, union(flow.ok, flow.failed, analysis), analysis);
  return flow;
}
