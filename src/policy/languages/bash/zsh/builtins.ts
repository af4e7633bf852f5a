import { isReserved } from "../../../../parser/bash/zsh/index.ts";
import { display, known, prefixOf, textOf, UNKNOWN, UNKNOWN_STREAM, type Value } from "../../../effects/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import { builtinArguments } from "../builtins/builtin.ts";
import { alias, command, exec, exit, leaveLoop, returnBuiltin, trap } from "../builtins/control.ts";
import { cd, popd, pushd } from "../builtins/directories.ts";
import { findBuiltin as findInBash } from "../builtins/index.ts";
import { test } from "../builtins/input.ts";
import { type Builtin, dispatch, runProgram } from "../simple-command.ts";
import { fails, functionKey, jump, NOWHERE, statesAfter } from "../state.ts";
import { declare, read, shift, unset } from "./declarations.ts";
import { emulate, set, setopt } from "./options.ts";
import { echo, print, printf } from "./printing.ts";
import { afterTest } from "./statements.ts";
import { zmv } from "./zmv.ts";

export function keepsWildcards(argv: readonly Value[]): boolean {
  const end = argv.findIndex((word) => !/^(?:-|builtin|exec)$/.test(textOf(word) ?? ""));
  return textOf(argv[end]) === "noglob";
}

const runRest: Builtin = (args, { state, frame }) => dispatch(args, state, frame);

/** Its first argument is arithmetic. */
const counting =
  (builtin: Builtin): Builtin =>
  (args, expander) => {
    for (const arg of args) evaluateArithmetic(arg, expander);
    const flow = builtin(args, expander);
    // With more arguments it only fails.
    return args.length > 1 || args.some((arg) => arg.kind === "unknown" && arg.splits)
      ? { ...NOWHERE, ...flow, failed: [expander.state] }
      : flow;
  };

/** Outside a loop it is an error, and in a function it would reach the caller's loop. */
const leave =
  (target: "breaks" | "continues"): Builtin =>
  (args, expander) => {
    const { state, frame } = expander;
    const levels = args.length > 0 ? Number(textOf(args[0])) : 1;
    if (frame.call && !(levels <= frame.loops.length)) expander.unreadable("a function may leave its caller's loop");
    if (frame.loops.length === 0 || !(levels >= 1)) {
      expander.mayAbort();
      jump(frame.process.exits, [state], true, frame.analysis);
    }
    return leaveLoop(target)(args, expander);
  };

/** `+1` and `-1` are places in the stack of folders, and two words replace text in the current one. */
const changeFolder =
  (builtin: Builtin): Builtin =>
  (args, expander) => {
    const { options, operands } = builtinArguments(args);
    const isPlain =
      !operands.some((operand) => /^[-+]\d/.test(prefixOf(operand))) &&
      [...options.keys()].every((letter) => "qLP".includes(letter));
    if (textOf(operands[0]) === "-") expander.frame.output.push(UNKNOWN_STREAM);
    return builtin(isPlain ? args : [UNKNOWN], expander);
  };

/** It only prints or prepares, as long as each of its arguments fits. */
const harmlessWith =
  (fits: RegExp): Builtin =>
  (args, expander) => {
    if (!args.every((arg) => fits.test(textOf(arg) ?? "\0"))) expander.unreadable("it changes what later commands run");
    expander.frame.output.push(UNKNOWN_STREAM);
    return undefined;
  };

const notFollowed: Builtin = (_args, expander) => void expander.unreadable("this builtin of zsh is not followed");

/** `which` and `where` are `whence` with these letters. With `c`, it prints "not found" where it would print nothing. */
const whence =
  (implied = ""): Builtin =>
  (args, { state, frame }) => {
    const { options, operands } = builtinArguments(args, "x");
    const letters = implied + [...options.keys()].join("");
    const flow = runProgram([known(/^[pc]*$/.test(letters) ? "which" : "type"), ...operands], state, frame);
    if (letters.includes("c") && frame.output.at(-1)?.kind === "lines") frame.output.push(UNKNOWN_STREAM);
    return flow;
  };

const testWithNumbers: Builtin = (args, expander) => {
  for (const [index, arg] of args.entries())
    if (textOf(arg) === "-t") afterTest("-t", undefined, args[index + 1], expander);
  return test(args, expander);
};

const table = (): Record<string, Builtin> => ({
  "- noglob": runRest,
  "[ test": testWithNumbers,
  alias(args, expander) {
    const { options, operands } = builtinArguments(args);
    const names = operands.map(display).flatMap((text) => (text.includes("=") ? text.split("=", 1) : []));
    if (names.some((name) => options.has("g") || options.has("s") || isReserved(name) || !/^[\w.-]+$/.test(name)))
      expander.unreadable("an alias changes how later commands are read");
    return alias(args, expander);
  },
  autoload: harmlessWith(/^(?:-[Uz]+|\w[\w-]*)$/),
  break: leave("breaks"),
  "bye exit logout": counting(exit),
  "cd chdir": changeFolder(cd),
  // It never finds a builtin.
  command(args, expander) {
    const { options, operands } = builtinArguments(args);
    const isLookUp = options.has("v") || options.has("V") || operands.length === 0;
    if (isLookUp) return command(args, expander);
    const [name, ...rest] = operands;
    if (/^(?:-|noglob|builtin|exec|command)$/.test(textOf(name) ?? "")) return notFollowed(rest, expander);
    return runProgram(operands, expander.state, expander.frame);
  },
  continue: leave("continues"),
  "declare typeset private": declare("typeset"),
  "disable enable fc getln pushln r sched unhash vared zcompile zformat zle zparseopts zregexparse zstyle": notFollowed,
  echo,
  emulate,
  // It runs functions and builtins too.
  exec(args, expander) {
    const { state, frame } = expander;
    const { operands } = builtinArguments(args, "a");
    const name = textOf(operands[0]) ?? "";
    if (!state.variables.own(functionKey(name)) && !findBuiltin(name, [])) return exec(args, expander);
    const flow = dispatch(operands, state, frame);
    jump(frame.process.exits, statesAfter(flow, frame.analysis), true, frame.analysis);
    return flow;
  },
  export: declare("export", "x"),
  "float integer": declare("typeset", "i"),
  functions: harmlessWith(/^\w[\w-]*$/),
  "hash rehash": harmlessWith(/^(?:-[rfvL]+|\w[\w.+-]*)$/),
  local: declare("local"),
  // Only bash has these.
  "compgen complete mapfile readarray shopt": (_args, { state }) => fails(state),
  popd: changeFolder(popd),
  print,
  printf,
  pushd: changeFolder(pushd),
  read,
  readonly: declare("typeset", "r"),
  return: counting(returnBuiltin),
  set,
  setopt: setopt(true),
  shift,
  // Set in a function, a trap for EXIT runs as that returns.
  trap(args, expander) {
    const isEarly = args.some((arg) => textOf(arg) === "ZERR") || (expander.frame.call && args.length > 1);
    if (isEarly) expander.frame.output.push(UNKNOWN_STREAM);
    return trap(isEarly ? [...args, known("DEBUG")] : args, expander);
  },
  unfunction: (args, expander) => unset([known("-f"), ...args], expander),
  unset,
  unsetopt: setopt(false),
  whence: whence(),
  where: whence("ca"),
  which: whence("c"),
  zmodload: harmlessWith(/^(?:-[ie]|zsh\/(?:datetime|mathfunc|parameter|regex|terminfo|zutil))$/),
  zmv,
});

let builtins: ReadonlyMap<string, Builtin> | undefined;

export function findBuiltin(name: string, args: readonly Value[]): Builtin | undefined {
  builtins ??= new Map(
    Object.entries(table()).flatMap(([names, builtin]) => names.split(" ").map((one) => [one, builtin] as const)),
  );
  return builtins.get(name) ?? findInBash(name, args);
}
