import { isSecretVariable } from "../../../catalogue/core/index.ts";
import { known, splitAt, textOf, UNKNOWN_STREAM, type Value } from "../../../effects/index.ts";
import { blurred } from "../../../evaluate/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import { builtinArguments } from "../builtins/builtin.ts";
import { declaration, shift as shiftArguments, unset as unsetInBash } from "../builtins/declarations.ts";
import { read as readInBash } from "../builtins/input.ts";
import type { Expander } from "../expand.ts";
import { lookUp } from "../parameters.ts";
import type { Builtin } from "../simple-command.ts";
import { fails, mayFail, unionOfFlows } from "../state.ts";
import { storedName } from "./variables.ts";

/** The letters that bash has for each option. Those that change how a value is shown count as a change of case. */
const AS_IN_BASH: Readonly<Record<string, string>> = {
  ...{ a: "-a", A: "-A", g: "-g", i: "-i", p: "-p", r: "-r", x: "-x", "+x": "+x", f: "-f", "+f": "-f" },
  ...{ l: "-l", u: "-l", U: "-l", E: "-i", F: "-i", H: "", t: "" },
};

/** A new type applies to what the variable holds already. */
function retype(name: string, letters: readonly string[], expander: Expander): void {
  const before = lookUp(name, expander);
  if (!before?.values.length || storedName(name) !== name) return;
  if (letters.includes("-i")) for (const value of before.values) evaluateArithmetic(value, expander);
  const becomesArray =
    (letters.includes("-a") && !before.array) || (letters.includes("-A") && before.array !== "associative");
  if (becomesArray || letters.includes("-i") || letters.includes("-l"))
    expander.set(name, { ...blurred(before), ...(becomesArray && { array: undefined }) });
}

export const declare =
  (command: string, implied = ""): Builtin =>
  (args, expander) => {
    const { options, operands } = builtinArguments(args, "", true);
    const given = [...options.keys(), ...implied];
    // These are bash's, and an error here.
    if (options.has("n") || (command === "export" && options.has("f"))) return fails(expander.state);
    const isTied = operands.every((operand) => /^(?:path|PATH|cdpath|manpath)(?:=|$)/.test(textOf(operand) ?? ""));
    const letters = given
      .map((letter) => (letter === "U" && isTied ? "" : (AS_IN_BASH[letter] ?? "?")))
      .filter(Boolean);
    const isAboutFunctions = letters.includes("-f");
    if (letters.includes("?") || (isAboutFunctions && letters.length > 1) || /^[-+\d]/.test(textOf(operands[0]) ?? ""))
      expander.unreadable(`an option of ${command} is not followed`);
    if (letters.includes("-x") && command !== "local") letters.push("-g");
    const depth = expander.frame.call?.depth;
    for (const operand of isAboutFunctions ? [] : operands) {
      const name = splitAt(operand, "=")?.[0] ?? textOf(operand) ?? "";
      const before = lookUp(name, expander);
      const isSame = letters.includes("-g") || before?.hides?.depth === depth;
      if (isSame) retype(name, letters, expander);
      // Text for an array, or a list for text, is an error.
      const isList = operand.assignment?.elements !== undefined;
      if (name !== textOf(operand) && isList !== (letters.some((one) => /a/i.test(one)) || (isSame && !!before?.array)))
        expander.mayAbort();
      if (before?.attribute === "readonly" || name.endsWith("+")) expander.mayAbort();
      // A bare name that exists already is printed.
      const mayExist = before ? before.values.length > 0 : isSecretVariable(name);
      if (isSame && given.length === 0 && mayExist && name === textOf(operand))
        declaration("typeset")([known("-p"), operand], expander);
    }
    // Here `-g` only keeps the variable from becoming local. In bash it would reach past one that is.
    const passed = letters.filter((letter) => letter !== "?" && letter !== "-g").map(known);
    const inBash = declaration(command === "local" && depth ? command : "typeset", "", !letters.includes("-g"));
    return inBash([...passed, ...operands], expander);
  };

export const unset: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  if (options.has("m")) expander.unreadable("unset takes a pattern");
  const names = operands.map((operand) =>
    operand.kind === "known" ? { ...operand, text: storedName(operand.text) } : operand,
  );
  if (names.some((name) => lookUp(textOf(name) ?? "", expander)?.attribute || /\W/.test(textOf(name) ?? "?")))
    expander.mayAbort();
  return unsetInBash([known(options.has("f") ? "-f" : "-v"), ...names], expander);
};

export const shift: Builtin = (args, expander) => {
  const isArray = (arg: Value) => lookUp(textOf(arg) ?? "", expander)?.array !== undefined;
  const arrays = args.filter(isArray).map((arg) => textOf(arg) ?? "");
  const counts = args.filter((arg) => !isArray(arg));
  if (counts.length > 1 || textOf(counts[0]) === "-p") expander.unreadable("this use of shift is not followed");
  for (const count of counts) evaluateArithmetic(count, expander);
  if (arrays.length === 0) return shiftArguments(counts, expander);
  for (const name of arrays) {
    if (storedName(name) !== name || name === "argv") expander.unreadable(`${name} is shifted`);
    expander.set(name, blurred(lookUp(name, expander)));
  }
  return mayFail(expander.state);
};

/** A number after `-k` or `-t` is theirs, and no variable has such a name. */
const isCount = (arg: Value, index: number, args: readonly Value[]): boolean =>
  /^-\w*[kt]$/.test(textOf(args[index - 1]) ?? "") && /^[\d.]+$/.test(textOf(arg) ?? "");

export const read: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(
    args.filter((...given) => !isCount(...given)),
    "du",
  );
  const { state, frame } = expander;
  // These are bash's, and an error here.
  if (["a", "p", "N", "i"].some((letter) => options.has(letter))) return fails(state);
  const [first = known(""), ...others] = operands;
  // The first name may end in a prompt.
  const name = splitAt(first, "?")?.[0] ?? textOf(first);
  const target = name === undefined ? first : known(name || (options.has("A") ? "reply" : "REPLY"));
  const shared = [...options].filter(([letter]) => "rdu".includes(letter));
  const passed = shared.flatMap(([letter, value]) => [known(`-${letter}`), ...(value ? [value] : [])]);
  if (shared.length === options.size) return readInBash([...passed, target, ...others], expander);
  if (options.has("e") || options.has("E")) frame.output.push(UNKNOWN_STREAM);
  // Given a count of characters, bash's `read` claims nothing about the text.
  const unsure = ["-n", "1", ...(options.has("A") ? ["-a"] : [])].map(known);
  const flow = readInBash([...passed, ...unsure, target, ...others], expander);
  return flow && unionOfFlows(flow, mayFail(state), frame.analysis);
};
