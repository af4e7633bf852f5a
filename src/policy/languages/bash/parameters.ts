import type { Bash } from "../../../parser/index.ts";
import { isConnectionVariable, secretVariable } from "../../catalogue/core/index.ts";
import {
  either,
  generated,
  isNumeric,
  known,
  mayBeMany,
  mayStartWith,
  NUMBER,
  textOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Unknown,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import type { Variable } from "../../evaluate/index.ts";
import { inheritedSecret } from "../../evaluate/index.ts";
import { evaluateArithmetic } from "./arithmetic.ts";
import { assignScalar } from "./assign.ts";
import type { Expander } from "./expand.ts";
import { oneWordOf, optionalLine } from "./fields.ts";
import { ARGUMENTS } from "./state.ts";
import { rewrite } from "./trimming.ts";

export interface Expansion {
  /** Several for `$@` and `${array[@]}`. */
  readonly values: readonly Value[];
  /** In quotes they become one word, as for `$*`. */
  readonly joins?: boolean;
  /** The operand takes the parameter's place, with its own quoting. */
  readonly operand?: readonly Bash.Part[];
}

const MISSING: Unknown = { ...UNKNOWN, ifUnset: "" };
const JOB: Value = { ...NUMBER, origin: { job: true } };
const EARLIER_JOB: Value = { ...MISSING, origin: { processes: [{ by: "job" }] } };
const NUMERIC =
  /^(?:[$?]|S?RANDOM|SECONDS|EPOCHSECONDS|LINENO|BASHPID|PPID|E?UID|SHLVL|OPTIND|PIPESTATUS|BASH_SUBSHELL|BASH_VERSINFO)$/;
const SET_BY_BASH = /^(?:-|BASH(?!_ENV$|_SOURCE$)\w*|FUNCNAME|COPROC\w*|DIRSTACK|EPOCHREALTIME|GROUPS|SHELLOPTS)$/;
const NAMES = /^(?:HOSTNAME|OSTYPE|HOSTTYPE|MACHTYPE|USER|LOGNAME)$/;

function keptByBash(name: string): Variable | undefined {
  if (NUMERIC.test(name)) return { values: [NUMBER], array: name === "PIPESTATUS" ? "sparse" : undefined };
  return SET_BY_BASH.test(name) ? { values: [UNKNOWN], array: "sparse" } : undefined;
}

/** A variable as the shell sees it, with those that it keeps itself. */
export function lookUp(name: string, { state, frame }: Pick<Expander, "state" | "frame">): Variable | undefined {
  const { variables } = state;
  const kept = frame.zsh ? frame.zsh.keptVariable(name, state) : keptByBash(name);
  if (kept) return kept;
  if (name === "_") return { values: [frame.process.lastArgument] };
  if (name === "!") return { values: [variables.own("!") ? JOB : EARLIER_JOB] };
  const own = variables.own(name);
  if (own) return own;
  if (name === "PWD") return { values: [state.cwd] };
  if (name === "HOME") return { values: [known(frame.analysis.machine.home)], exported: true };
  if (name === "IFS") return { values: [known(" \t\n")] };
  if (name === "OLDPWD") return { values: [UNKNOWN] };
  // On Windows the environment ignores case, and bash does not.
  const { platform, env } = frame.analysis.machine;
  if (platform === "win32" && !Object.keys(env).includes(name) && name !== name.toUpperCase()) return undefined;
  return variables.get(name) ?? (NAMES.test(name) ? { values: [generated("+([a-z])")] } : undefined);
}

export const splits = (value: Value): boolean =>
  value.kind !== "known" &&
  (value.kind === "glob" ? value.source === "shell" || value.optional === true || mayBeMany(value) : value.splits);
export const anyOf = (values: readonly Value[]): Value => {
  const value = values.length > 0 ? values.reduce(either) : UNKNOWN;
  return value.kind === "glob" ? { ...value, several: false } : oneWordOf(value);
};

/** The element at an index. After a word that may be any number of words, positions are no longer known. */
export function elementAt(values: readonly Value[], index: number): Value[] {
  const loose = values.findIndex(splits);
  if (loose >= 0 && (index >= loose || index < 0)) {
    const some = anyOf(values.slice(index < 0 ? 0 : loose));
    // A glob is sure to give only one word.
    return [some.kind === "glob" && !values.at(index) ? { ...some, optional: true } : some];
  }
  const value = values.at(index);
  return value ? [value] : [];
}

const SOME_NUMBERS: Value = { ...NUMBER, optional: true };

/** Of a sparse or associative array we know only what it may hold, not how often or in which order. */
export function elementsOf({ values, array }: Variable, expander: Expander): readonly Value[] {
  if (!array || array === "indexed" || values.length === 0) return values;
  if (values.every(isNumeric)) return [SOME_NUMBERS];
  return expander.ignoresOrder ? values.map(optionalLine) : [withOrigin(UNKNOWN_WORDS, anyOf(values).origin)];
}

/** No values means that it is unset; undefined, that it is not in the environment that we were given. */
export function valuesOf(
  name: string,
  subscript: readonly Bash.Part[] | undefined,
  expander: Expander,
): readonly Value[] | undefined {
  const positional = expander.state.variables.own(ARGUMENTS)?.values ?? [];
  if (name === "@" || name === "*") return positional;
  if (name === "#") return [positional.some(splits) ? NUMBER : known(String(positional.length))];
  if (/^0*[1-9]\d*$/.test(name))
    return expander.state.variables.own(ARGUMENTS) && elementAt(positional, Number(name) - 1);
  const variable = lookUp(name, expander);
  if (isWhole(subscript)) return variable && elementsOf(variable, expander);
  const key = subscript && expander.value(subscript);
  if (key && variable?.array !== "associative") evaluateArithmetic(key, expander);
  if (key && mayStartWith(key, "-") && !variable?.values.length) expander.mayAbort();
  if (!variable) return undefined;
  if (!variable.array) return key && textOf(key) !== "0" ? [UNKNOWN] : variable.values;
  const index = key ? textOf(key) : "0";
  if (variable.array === "indexed" && /^-?(?:0|[1-9]\d*)$/.test(index ?? ""))
    return elementAt(variable.values, Number(index));
  const some = anyOf(variable.values);
  if (some.kind === "glob") return [{ ...some, optional: true }];
  return [withOrigin(UNKNOWN, some.origin)];
}

/** The sign of `$@`, `$*`, `${array[@]}` or `${array[*]}`. */
export const listSign = ({ name, subscript }: Bash.ParameterPart): "@" | "*" | undefined =>
  name === "@" || name === "*" ? name : isWhole(subscript);

export function isWhole(subscript: readonly Bash.Part[] | undefined): "@" | "*" | undefined {
  const [only] = subscript ?? [];
  return subscript?.length === 1 && only?.kind === "text" && (only.text === "@" || only.text === "*")
    ? only.text
    : undefined;
}

/** Whether it is a word for each element, even in quotes. */
export const keepsElements = (part: Bash.Part): boolean => part.kind === "parameter" && listSign(part) === "@";

export function isSet(
  values: readonly Value[] | undefined,
  needsText: boolean,
  expander: Expander,
): boolean | undefined {
  if (!values) return expander.state.variables.hidden ? undefined : false;
  const [first] = values;
  if (!first) return false;
  if (first.kind === "known") return !needsText || first.text !== "" || (values.length > 1 && undefined);
  if (first.kind === "glob") return first.optional ? undefined : true;
  return first.prefix + first.suffix === "" ? undefined : true;
}

/** `-`, `=`, `?` and `+`, with or without a colon. */
export function defaulting(
  part: Bash.ParameterPart,
  values: readonly Value[] | undefined,
  expander: Expander,
): Expansion {
  const { operator = "", operand = [] } = part;
  const kind = operator.at(-1);
  const needsText = operator.startsWith(":");
  // Whether a list of one empty word counts as empty depends on where it stands.
  const isOneEmpty = needsText && listSign(part) && values?.length === 1 && textOf(values[0]) === "";
  // Hosts keep secrets out of a hook's environment, so the shell may have one that we were not given.
  const mayBeSecret = !values && kind !== "+" && secretVariable(part.name, undefined) !== undefined;
  const set = isOneEmpty || mayBeSecret ? undefined : isSet(values, needsText, expander);
  const usesOperand = set === undefined ? undefined : set === (kind === "+");
  if (usesOperand && (kind === "-" || kind === "+")) return { values: [], operand };
  const other = expander.frame.analysis.perhaps(() => expander.value(operand, "start"));
  const given = values?.[0] ?? UNKNOWN;
  if (kind === "?" && !set) expander.mayExit();
  if (kind === "?")
    return {
      values: set
        ? (values ?? [])
        : [given.kind === "glob" ? { ...given, optional: false } : { ...UNKNOWN, origin: given.origin }],
    };
  // An address that the command spells out is still the best guide to where a connection goes.
  if (mayBeSecret && kind === "-" && isConnectionVariable(part.name) && textOf(other)) return { values: [other] };
  if (usesOperand === false) return { values: kind === "+" && values?.length ? [known("")] : (values ?? []) };
  const result = usesOperand
    ? other
    : withOrigin(
        kind === "+" ? UNKNOWN : either(listSign(part) ? withOrigin(UNKNOWN, given.origin) : given, other),
        other.origin,
      );
  if (kind !== "=") {
    const mayBeSeveral = [part, ...operand].some(keepsElements);
    return mayBeSeveral ? { values: [withOrigin(UNKNOWN_WORDS, result.origin)], joins: false } : { values: [result] };
  }
  assignScalar(part.name, result, expander);
  // An attribute may change what is stored.
  return { values: [lookUp(part.name, expander)?.values[0] ?? result] };
}

function substring(values: readonly Value[], range: Value, isList: boolean, expander: Expander): Value[] {
  const text = textOf(range);
  // The offset and the length are two expressions.
  evaluateArithmetic(text === undefined || text.includes("?") ? range : known(text.replace(":", ",")), expander);
  const match = /^\s*(0|[1-9]\d*)\s*(?::\s*(0|[1-9]\d*)\s*)?$/.exec(text ?? "");
  // A negative length may reach back past the offset.
  if (!match && !/^[^:]*(?::\s*\d+\s*)?$/.test(text ?? "::")) expander.mayAbort();
  const [only] = values;
  const start = Number(match?.[1]);
  const end = match?.[2] === undefined ? undefined : start + Number(match[2]);
  if (isList)
    return match && !values.some(splits) ? values.slice(start, end) : [withOrigin(UNKNOWN_WORDS, only?.origin)];
  const whole = textOf(only);
  return [
    withOrigin(
      match && whole !== undefined && /^[\0-\x7f]*$/.test(whole) ? known(whole.slice(start, end)) : UNKNOWN,
      only?.origin,
    ),
  ];
}

export function changeCase(value: Value, operator: string, hasPattern: boolean): Value {
  if (value.kind !== "known" || hasPattern || /[^\0-\x7f]/.test(value.text)) return withOrigin(UNKNOWN, value.origin);
  const changed = operator[0] === "^" ? value.text.toUpperCase() : value.text.toLowerCase();
  return { ...value, text: operator.length > 1 ? changed : changed.slice(0, 1) + value.text.slice(1) };
}

export function transformed(
  part: Bash.ParameterPart,
  values: readonly Value[],
  isList: boolean,
  expander: Expander,
): readonly Value[] {
  const { name, operator = "", operand = [] } = part;
  if (operator === ":") {
    const zero = name === "@" || name === "*" ? (lookUp("0", expander)?.values ?? [UNKNOWN]) : [];
    const range = expander.value(operand);
    // `${v[@]:1}` cuts the text of a variable that is no array.
    const isText = isWhole(part.subscript) && values.length === 1 && !lookUp(name, expander)?.array;
    return substring(
      [...zero, ...(isText ? [withOrigin(UNKNOWN_WORDS, values[0]?.origin)] : values)],
      range,
      isList,
      expander,
    );
  }
  if (operator === "@") {
    if (!/^[QEAKakUuL]$/.test(textOf(expander.value(operand)) ?? ""))
      expander.unreadable(`\${${name}@P} runs what the variable holds`);
    return values.map((value) => withOrigin(UNKNOWN, value.origin));
  }
  const pattern = expander.pattern(operand);
  if (operator[0] === "^" || operator[0] === ",")
    return values.map((value) => changeCase(value, operator, operand.length > 0));
  const replacement = expander.value(part.replacement ?? [], "start");
  // Since bash 5.2 an `&` in the replacement may stand for the match.
  const text = /[&\\]/.test(textOf(replacement) ?? "") ? undefined : textOf(replacement);
  return values.map((value) => withOrigin(rewrite(value, operator, pattern, text), replacement.origin));
}

function indirect(part: Bash.ParameterPart, expander: Expander): Expansion {
  const listsNames = part.operator === "*" || (part.operator === "@" && part.operand?.length === 0);
  if (listsNames) return { values: [UNKNOWN_WORDS] };
  if (isWhole(part.subscript)) {
    const variable = lookUp(part.name, expander);
    if (variable?.array === "associative") return { values: [UNKNOWN_WORDS] };
    const isCounted = variable?.array === "indexed" && !variable.values.some(splits);
    return {
      values: isCounted ? variable.values.map((_, index) => known(String(index))) : [SOME_NUMBERS],
      joins: isWhole(part.subscript) === "*",
    };
  }
  const name = textOf(valuesOf(part.name, part.subscript, expander)?.[0]);
  if (name !== undefined && /^\w+$/.test(name))
    return expandParameter({ ...part, name, prefix: undefined, subscript: undefined }, expander);
  expander.unreadable(`\${!${part.name}} names a variable at run time, and a name can hold code`);
  return { values: [UNKNOWN] };
}

export const asAnyNumber = (word: Value): Value =>
  word.kind === "known" || splits(word)
    ? word
    : word.kind === "glob"
      ? { ...word, optional: true }
      : { ...word, splits: true };

export function expandParameter(part: Bash.ParameterPart, expander: Expander): Expansion {
  const { name, prefix, operator } = part;
  const { variables } = expander.state;
  const { analysis } = expander.frame;
  const showsValue = !prefix && !operator?.endsWith("+") && !variables.own(name);
  const secret = showsValue ? inheritedSecret(name, textOf(variables.get(name)?.values[0]), analysis) : undefined;
  const expansion = expansionOf(part, expander);
  if (secret || expansion.values.some(({ origin }) => origin?.secret ?? origin?.credentials))
    expander.trace(`$${name}`);
  if (!secret) return expansion;
  // A part of the value must stay out of the decision too.
  if (operator && !/^:?[-=?]$/.test(operator))
    for (const value of expansion.values) if (value.kind === "known") analysis.secretValues.set(value.text, name);
  const origin = variables.hidden?.loaded ? { ...secret, loaded: variables.hidden.loaded } : secret;
  const isDefault = (value: Value) => value.kind === "known" && !variables.get(name);
  const values = expansion.values.map((value) =>
    withOrigin(value, isDefault(value) ? { loaded: origin.loaded } : origin),
  );
  return { ...expansion, values };
}

/** The shell that runs the command may have variables that we were not given. */
export function absentValue({ state }: Expander): Unknown {
  const { hidden } = state.variables;
  return hidden ? withOrigin(UNKNOWN, hidden) : MISSING;
}

function expansionOf(part: Bash.ParameterPart, expander: Expander): Expansion {
  // What zsh refuses has no value, so the one that bash would give does as well as any.
  if (part.zsh?.fails) expander.mayAbort();
  else if (expander.frame.zsh) return expander.frame.zsh.expansionOf(part, expander);
  if (part.prefix === "!") return indirect(part, expander);
  const whole = listSign(part);
  const found = valuesOf(part.name, part.subscript, expander);
  if (part.prefix === "#") {
    expander.needs(found);
    // An element's length is an error if the index counts back past the start.
    if (part.subscript && !whole && !found?.some(({ kind }) => kind === "known")) expander.mayAbort();
    return { values: [whole && found && !found.some(splits) ? known(String(found.length)) : NUMBER] };
  }
  const joins = whole !== "@";
  if (/^:?[-=?+]$/.test(part.operator ?? "")) return { joins, ...defaulting(part, found, expander) };
  const absent = absentValue(expander);
  const values = found ?? [joins ? absent : { ...absent, splits: true }];
  if (!whole) expander.needs(found);
  if (!part.operator) return { values, joins };
  const results = transformed(part, values, whole !== undefined, expander);
  const isLoose = whole !== undefined && values.some(splits);
  return { values: isLoose ? results.map(asAnyNumber) : results, joins };
}
