import {
  display,
  known,
  prefixOf,
  type Stream,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import { contentsOf, joinOutputs } from "../../../evaluate/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import { assignNamed } from "../assign.ts";
import { builtinArguments } from "../builtins/builtin.ts";
import type { Expander } from "../expand.ts";
import { type Builtin, runProgram } from "../simple-command.ts";
import { type Flow, frameWith, mayFail } from "../state.ts";

/** The text in which escapes are looked for. That of a run-time number counts too, and a pattern for files has none. */
const typedIn = (word: Value): string => (word.kind === "glob" && word.source !== "generated" ? "" : display(word));

/** The escapes that zsh's printers read as those of bash do. */
const COMMON_ESCAPES = /\\(?:[abefnrtv\\]|0(?![0-7x])|033|x[\da-fA-F]{2}|u[\da-fA-F]{4})/g;
const hasOwnEscape = (word: Value): boolean => typedIn(word).replace(COMMON_ESCAPES, "").includes("\\");

interface Printing {
  /** The command that prints the same in bash. */
  readonly argv: readonly Value[];
  readonly isExact: boolean;
  readonly variable?: Value;
}

function printAs({ argv, isExact, variable }: Printing, expander: Expander): Flow {
  const { state, frame } = expander;
  const output: Stream[] = [];
  const flow = runProgram(argv, state, frameWith(frame, { output }));
  const same = joinOutputs(output);
  const printed = isExact ? same : withOrigin(UNKNOWN_STREAM, same.origin);
  if (!variable) {
    frame.output.push(printed);
    return flow;
  }
  assignNamed(variable, contentsOf(printed, expander.files), expander);
  return mayFail(expander.state);
}

/** `echo` with these words, of which the first is no option. */
function asEcho(words: readonly Value[], hasEscapes: boolean, endsLine: boolean): Printing {
  const decodes = hasEscapes && words.some((word) => typedIn(word).includes("\\"));
  const options = [...(endsLine ? [] : ["-n"]), ...(decodes ? ["-e"] : [])];
  return {
    argv: [...["echo", ...options].map(known), ...words],
    isExact: !/^-[neE]+$/.test(textOf(words[0]) ?? "") && !(decodes && words.some(hasOwnEscape)),
  };
}

export const echo: Builtin = (args, expander) => {
  const count = args.findIndex((word) => !/^-[neE]+$/.test(textOf(word) ?? ""));
  const options = count < 0 ? args : args.slice(0, count);
  const letters = options.map(textOf).join("");
  const words = args.slice(options.length + (textOf(args[options.length]) === "-" ? 1 : 0));
  return printAs(asEcho(words, letters.includes("e") || !letters.includes("E"), !letters.includes("n")), expander);
};

const CONVERSION = /%(?:%|([-+ #0'\d.*$]*)[lLh]?(.?))/gs;

/** A conversion that takes a number evaluates its argument as arithmetic, and `%n` assigns. */
function asPrintf(format: Value, args: readonly Value[], expander: Expander): Printing {
  const text = textOf(format);
  const conversions = [...(text ?? "%*d").matchAll(CONVERSION)].filter(([all]) => all !== "%%");
  const isNumber = conversions.map(([, , letter = ""]) => /[diouxXeEfgG]/.test(letter));
  const isIntricate = conversions.some(([, flags = ""]) => /[*$]/.test(flags));
  const isInOrder = !isIntricate && !args.some((arg) => arg.kind === "unknown" && arg.splits);
  const mayBeNumber = (index: number) =>
    isInOrder ? isNumber[index % isNumber.length] : isIntricate || isNumber.includes(true);
  if (args.length > 0 && conversions.some(([, , letter]) => letter === "n"))
    expander.unreadable("printf assigns with %n");
  for (const [index, arg] of args.entries()) if (mayBeNumber(index)) evaluateArithmetic(arg, expander);
  const isExact = !isIntricate && !hasOwnEscape(format) && !(text?.includes("%b") && args.some(hasOwnEscape));
  return {
    argv: [known("printf"), ...(prefixOf(format).startsWith("-") ? [known("--")] : []), format, ...args],
    isExact,
  };
}

export const printf: Builtin = (args, expander) => {
  const assigns = args[0] !== undefined && prefixOf(args[0]).startsWith("-v");
  const { options, operands } = assigns ? builtinArguments(args, "v") : { options: undefined, operands: args };
  const [format, ...rest] = operands.slice(textOf(operands[0]) === "--" && !assigns ? 1 : 0);
  if (!format) return undefined;
  const printing = asPrintf(format, rest, expander);
  return printAs({ ...printing, variable: options && (options.get("v") ?? UNKNOWN) }, expander);
};

/** A word that is not known may vanish, and leave the next one first. */
function mayStartWithOption(words: readonly Value[]): boolean {
  const sure = words.findIndex((word) => word.kind === "known" || prefixOf(word) !== "");
  return prefixOf(words[sure] ?? known("")).startsWith("-");
}

export const print: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args, "CfuvxX");
  const optionWords = args.slice(0, args.length - operands.length);
  const endsOptions = textOf(optionWords.at(-1)) === "--" || textOf(operands[0]) === "-";
  const words = textOf(optionWords.at(-1)) !== "--" && endsOptions ? operands.slice(1) : operands;
  // With PROMPT_SUBST, which many people set, a prompt runs the commands in it.
  if (options.has("P") && words.some((word) => /[$`\\]/.test(textOf(word) ?? "$")))
    expander.unreadable("print -P may run what its text holds");
  const hasEscapes = !options.has("r") && !options.has("R");
  const format = options.get("f") ?? (options.has("l") ? known("%s\\n") : undefined);
  const printing = format ? asPrintf(format, words, expander) : asEcho(words, hasEscapes, !options.has("n"));
  // `print` has more escapes than `echo`.
  const ownEscape = format ? /\\/ : /\\(?![nt])/;
  const isExact =
    printing.isExact &&
    /^(?:[rn]*|[rl]*|f)$/.test([...options.keys()].join("")) &&
    (endsOptions || !mayStartWithOption(words)) &&
    !(hasEscapes && words.some((word) => ownEscape.test(typedIn(word))));
  return printAs({ ...printing, isExact, variable: options.get("v") }, expander);
};
