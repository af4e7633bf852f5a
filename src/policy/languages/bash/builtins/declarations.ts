import { holdsSecretFile, secretVariable } from "../../../catalogue/core/index.ts";
import {
  concatTwo,
  known,
  prefixOf,
  splitAt,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  UNKNOWN_WORDS,
  withOrigin,
} from "../../../effects/index.ts";
import { blurred, inspectAssignment, UNSET, type Variable } from "../../../evaluate/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import { assign, assignNamed, mayRefuse, variableNamed } from "../assign.ts";
import type { Expander } from "../expand.ts";
import { anyOf, lookUp, splits } from "../parameters.ts";
import type { Argument, Builtin } from "../simple-command.ts";
import { ARGUMENTS, fails, functionKey, mayFail, scopeOf, settingKey, succeeds } from "../state.ts";
import { type BuiltinArguments, builtinArguments } from "./builtin.ts";

export function showEnvironment(command: string, { frame }: Expander): void {
  const secret = frame.analysis.act("show-secrets", command, frame.trail);
  frame.output.push(withOrigin(UNKNOWN_STREAM, { secret }));
}

/** Whether a variable holds a secret, or is inherited and named like one. */
function isSecretNamed(name: string, expander: Expander): boolean {
  const value = lookUp(name, expander)?.values[0];
  const inherited = expander.state.variables.own(name) ? undefined : secretVariable(name, textOf(value));
  return Boolean(value?.origin?.secret ?? value?.origin?.credentials ?? inherited);
}

function withAttributes(variable: Variable, options: BuiltinArguments["options"]): Variable {
  const converts = ["l", "u", "c"].some((letter) => options.has(letter));
  return {
    ...variable,
    temporary: variable.temporary && "declared",
    exported: options.has("x") || (!options.has("+x") && variable.exported),
    array: options.has("A") ? "associative" : options.has("a") ? (variable.array ?? "indexed") : variable.array,
    attribute: options.has("i") ? "integer" : (variable.attribute ?? (converts ? "converted" : undefined)),
    unsure: variable.unsure || (options.has("+i") && variable.attribute === "integer"),
  };
}

/** `declare -g` reaches past a local or temporary variable, which goes on hiding the global one. */
function blurShadowed(name: string, shadow: Variable, expander: Expander): void {
  const declared = lookUp(name, expander) ?? UNSET;
  const either = { ...blurred({ ...declared, values: [...declared.values, ...shadow.values] }), unsure: true };
  const blurAll = ({ hides }: Variable): Variable => ({
    ...either,
    hides: hides && { ...hides, variable: blurAll(hides.variable ?? UNSET) },
  });
  expander.set(name, blurAll(shadow));
}

/** Returns false if bash may refuse it. */
function declareOne(
  arg: Argument,
  options: BuiltinArguments["options"],
  isLocal: boolean,
  expander: Expander,
): boolean {
  const [written, value] = splitAt(arg, "=") ?? [undefined, undefined];
  const loaded = holdsSecretFile(arg.origin) ? arg.origin?.secret : undefined;
  if (written === undefined && loaded) {
    // `export $(cat .env)` loads a secret file just as `source` does.
    expander.state = { ...expander.state, variables: expander.state.variables.withHidden({ loaded }) };
    return false;
  }
  if (arg.kind === "unknown" && arg.splits && !arg.assignment)
    expander.unreadable("which variables are set is known only at run time");
  const target = variableNamed(written === undefined ? arg : known(written.replace(/\+$/, "")), expander);
  if (!target) return false;
  const name = expander.frame.zsh?.storedName(target.name) ?? target.name;
  const depth = expander.frame.call?.depth ?? 0;
  const outer = lookUp(name, expander);
  if (outer?.attribute === "readonly") {
    if (options.has("x") || options.has("+x"))
      expander.set(name, { ...outer, exported: outer.exported === true && options.has("x") ? true : "perhaps" });
    return false;
  }
  const hides = isLocal && depth > 0 && outer?.hides?.depth !== depth;
  const own = expander.state.variables.own(name);
  // After `x=1 f`, an exported or read-only local `x` can outlast the call.
  const hidden = own?.exported && (options.has("x") || options.has("r")) ? { ...own, values: [UNKNOWN] } : own;
  // A local starts with the value that was assigned for the call.
  const start: Variable = hides
    ? {
        values: outer?.temporary ? blurred(outer).values : (expander.frame.zsh?.emptyValues(options) ?? []),
        exported: outer?.exported,
        hides: { variable: hidden, depth },
      }
    : outer?.values.length || outer?.array || !expander.frame.zsh
      ? (outer ?? UNSET)
      : { ...outer, values: expander.frame.zsh.emptyValues(options) };
  // An array keeps its kind.
  if (start.array && options.has(start.array === "associative" ? "a" : "A")) {
    if (value) expander.mayAbort();
    expander.set(name, blurred(start));
    return false;
  }
  // Without a value, a variable that we were not given stays one that we know nothing about.
  if (outer || value || hides || options.size > (options.has("x") ? 1 : 0))
    expander.set(name, withAttributes(start, options));
  const isArray = lookUp(name, expander)?.array !== undefined;
  if (value && isArray && !arg.assignment?.elements && (value.kind === "unknown" || prefixOf(value).startsWith("("))) {
    expander.unreadable("an array is filled from text that bash would expand again");
  }
  if (arg.assignment) assign(arg.assignment, expander, undefined, value);
  else if (value)
    assignNamed(
      known(target.isElement ? `${name}[0]` : target.name),
      written?.endsWith("+") ? concatTwo(outer?.values[0] ?? known(""), value) : value,
      expander,
    );
  else if (options.has("x") && outer?.values[0] && !outer.exported)
    inspectAssignment(name, outer.values[0], scopeOf(expander.frame, expander.state));
  if (options.has("r")) expander.set(name, { ...(lookUp(name, expander) ?? UNSET), attribute: "readonly" });
  if (options.has("g") && (outer?.hides || outer?.temporary)) blurShadowed(name, outer, expander);
  return !outer?.unsure;
}

export const declaration =
  (command: string, implied = "", isLocal = !implied): Builtin =>
  (args, expander) => {
    if (command === "local" && !expander.frame.call) return fails(expander.state);
    const given = builtinArguments(args, "", true);
    const { operands } = given;
    const options = new Map(given.options);
    if (implied) options.set(implied === "x" && options.delete("n") ? "+x" : implied, undefined);
    if (options.has("f") || options.has("F")) {
      for (const name of options.has("x") ? operands.map((operand) => functionKey(textOf(operand) ?? "")) : []) {
        const variable = expander.state.variables.own(name);
        if (variable) expander.set(name, { ...variable, exported: true });
      }
      expander.frame.output.push(UNKNOWN_STREAM);
    } else if (operands.length === 0) {
      if (command !== "local") showEnvironment(command, expander);
    } else if (options.has("p") && !implied) {
      const isSecret = operands.some((operand) => isSecretNamed(textOf(operand) ?? "", expander));
      if (isSecret || expander.state.variables.hidden?.loaded) showEnvironment(command, expander);
      else expander.frame.output.push(UNKNOWN_STREAM);
    } else if (options.has("n")) expander.unreadable("a variable is made to stand for another");
    else {
      const accepted = operands.map((operand) => declareOne(operand, options, isLocal && !options.has("g"), expander));
      if (accepted.includes(false)) return mayFail(expander.state);
    }
    return succeeds(expander.state);
  };

export const unset: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  let refused = false;
  for (const operand of operands) {
    const text = textOf(operand) ?? "";
    const target = options.has("f") ? undefined : variableNamed(operand, expander);
    const before = target && lookUp(target.name, expander);
    refused ||= mayRefuse(before) || target?.isElement === true;
    if (!options.has("v") && !before?.values.length) expander.set(functionKey(text), undefined);
    if (!target || before?.attribute === "readonly") continue;
    // Unsetting a temporary variable or a caller's local uncovers what that hid.
    const uncovers = before?.temporary || (before?.hides && before.hides.depth !== expander.frame.call?.depth);
    if (target.isElement)
      expander.set(target.name, {
        ...before,
        values: [UNKNOWN_WORDS],
        array: before?.array === "associative" ? "associative" : "sparse",
      });
    else if (before?.unsure) expander.set(target.name, blurred(before));
    else expander.set(target.name, { values: uncovers ? [UNKNOWN] : [], hides: before?.hides });
  }
  return refused ? mayFail(expander.state) : succeeds(expander.state);
};

const SETTING_LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  e: "errexit",
  f: "noglob",
  k: "keyword",
  u: "nounset",
  x: "xtrace",
  B: "braceexpand",
  H: "histexpand",
  P: "physical",
};
/** With these, bash reads later commands in ways that we do not follow. */
const REREADS = /^(?:keyword|histexpand|lastpipe|localvar_inherit|autocd|compat\d+)$/;

export function changeSetting(name: string | undefined, on: boolean, expander: Expander): void {
  if (name === undefined || (on ? REREADS.test(name) : name === "braceexpand")) {
    expander.unreadable(`the shell option ${name ?? "set at run time"} changes how later commands are read`);
  } else expander.set(settingKey(name), on ? { values: [known("on")] } : undefined);
}

export const set: Builtin = (args, expander) => {
  if (args.length === 0) showEnvironment("set", expander);
  let next = 0;
  for (let word = textOf(args[0]); word !== undefined && /^[-+]\w/.test(word); word = textOf(args[next])) {
    next++;
    for (const letter of word.slice(1)) {
      if (letter === "o" && next < args.length) changeSetting(textOf(args[next++]), word[0] === "-", expander);
      else if (SETTING_LETTERS[letter]) changeSetting(SETTING_LETTERS[letter], word[0] === "-", expander);
    }
  }
  const first = args[next];
  if (first?.kind === "unknown" && first.prefix === "") changeSetting(undefined, true, expander);
  if (first)
    expander.set(ARGUMENTS, {
      values: args.slice(/^--?$/.test(textOf(first) ?? "") ? next + 1 : next),
      array: "indexed",
    });
  return succeeds(expander.state);
};

export const shopt: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  if (options.has("s") || options.has("u"))
    for (const operand of operands) changeSetting(textOf(operand), options.has("s"), expander);
  else expander.frame.output.push(UNKNOWN_STREAM);
  return mayFail(expander.state);
};

export const shift: Builtin = ([count], expander) => {
  const before = expander.state;
  const values = before.variables.own(ARGUMENTS)?.values ?? [];
  const amount = count ? Number(textOf(count)) : 1;
  const isCounted = Number.isInteger(amount) && values.slice(0, amount).every((value) => !splits(value));
  if (isCounted && (amount > values.length || amount < 0)) return fails(before);
  const isLoose = values.slice(0, amount).some(splits);
  // What is left of a glob's matches still matches it.
  const [first] = values;
  const isMatches = values.length === 1 && first?.kind === "glob";
  const some = isMatches ? { ...first, optional: true } : withOrigin(UNKNOWN_WORDS, anyOf(values).origin);
  const remaining = isLoose ? [some] : values.slice(amount);
  expander.set(ARGUMENTS, { values: Number.isInteger(amount) ? remaining : [UNKNOWN_WORDS], array: "indexed" });
  return { ...succeeds(expander.state), failed: isCounted ? [] : [before] };
};

export const letBuiltin: Builtin = (args, expander) => {
  for (const arg of args)
    evaluateArithmetic(
      arg.kind === "glob" && arg.source === "shell" ? known(arg.pattern.replace(/\\(.)/gs, "$1")) : arg,
      expander,
      { aborts: false },
    );
  return mayFail(expander.state);
};
