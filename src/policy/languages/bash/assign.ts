import type { Bash } from "../../../parser/index.ts";
import {
  concatTwo,
  known,
  NUMBER,
  prefixOf,
  textOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import { blurred, inspectAssignment, UNSET, type Variable } from "../../evaluate/index.ts";
import { evaluateArithmetic } from "./arithmetic.ts";
import type { Expander } from "./expand.ts";
import { anyOf, lookUp, splits } from "./parameters.ts";
import { isOn, mayBeOn, scopeOf } from "./state.ts";

/** Bash evaluates what is assigned to these as arithmetic. */
const INTEGERS = /^(?:S?RANDOM|SECONDS|OPTIND|HISTCMD|BASHPID|MAILCHECK)$/;

/** Whether it may be read-only. */
export const mayRefuse = (variable: Variable | undefined): boolean =>
  variable?.attribute === "readonly" || variable?.unsure === true;

function stored(name: string, value: Value, before: Variable | undefined, expander: Expander): Value {
  if (before?.attribute === "integer" || INTEGERS.test(name)) {
    evaluateArithmetic(value, expander);
    if (!before?.unsure) return NUMBER;
  }
  return before?.attribute === "converted" || before?.unsure ? withOrigin(UNKNOWN, value.origin) : value;
}

/** What an assignment leaves in a variable. */
export interface Stored extends Pick<Variable, "values" | "array"> {
  readonly name: string;
}

function store(given: Stored, expander: Expander, exported?: boolean): void {
  const { name, values, array } = expander.frame.zsh?.stored(given, expander) ?? given;
  const before = lookUp(name, expander);
  if (before?.attribute === "readonly") {
    expander.mayAbort();
    return;
  }
  if (before?.unsure) expander.mayAbort();
  const kept = values.map((value) => stored(name, value, before, expander));
  if (kept[0]) inspectAssignment(name, kept[0], scopeOf(expander.frame, expander.state));
  expander.set(name, {
    ...before,
    values: kept,
    array,
    exported:
      exported ||
      isOn(expander.state, "allexport") ||
      before?.exported ||
      (mayBeOn(expander.state, "allexport") && "perhaps"),
  });
}

export function assignScalar(name: string, value: Value, expander: Expander, exported?: boolean): void {
  // In zsh it takes the place of a whole array.
  const before = expander.frame.zsh ? undefined : lookUp(name, expander);
  const rest = before?.array ? before.values.slice(before.array === "indexed" ? 1 : 0) : [];
  // If the first value stands for any number of elements, it is not known which of them are left.
  const first = before?.values[0];
  const isLoose = before?.array === "indexed" && first !== undefined && splits(first);
  store(
    { name, values: [value, ...(isLoose ? blurred(before).values : rest)], array: before?.array },
    expander,
    exported,
  );
}

export function assignArray(name: string, values: readonly Value[], expander: Expander): void {
  store({ name, values, array: "indexed" }, expander);
}

function assignElement(name: string, key: Value, value: Value, expander: Expander): void {
  const isAssociative = lookUp(name, expander)?.array === "associative";
  if (!isAssociative) evaluateArithmetic(key, expander);
  const before = lookUp(name, expander) ?? UNSET;
  const { values, array = "indexed" } = before;
  const { zsh } = expander.frame;
  const isCounted = (zsh ? /^[1-9]\d*$/ : /^(?:0|[1-9]\d*)$/).test(textOf(key) ?? "");
  const index = isCounted ? Number(textOf(key)) - (zsh ? 1 : 0) : Number.NaN;
  // An empty key is an error, and so is an index that counts back past the start.
  if (isAssociative ? prefixOf(key) === "" : Number.isNaN(index)) expander.mayAbort();
  expander.frame.analysis.spend(values.length / 50);
  // In zsh, the elements of text are its characters.
  if (zsh && !before.array && values.length > 0)
    store({ name, values: [withOrigin(UNKNOWN_WORDS, anyOf([...values, value]).origin)], array: "sparse" }, expander);
  else if (array === "indexed" && index <= values.length && !values.some(splits))
    store({ name, values: values.toSpliced(index, 1, value), array }, expander);
  else store({ name, values: [...values, value], array: isAssociative ? "associative" : "sparse" }, expander);
}

/** An element written `[key]=value`. */
function keyedElement({ parts }: Bash.Word, expander: Expander): readonly [Value, Value] | undefined {
  const [first] = parts;
  if (first?.kind !== "text" || first.quoted || !first.text.startsWith("[")) return undefined;
  const at = parts.findIndex((part) => part.kind === "text" && !part.quoted && /\]\+?=/.test(part.text));
  const part = parts[at];
  if (part?.kind !== "text") return undefined;
  const cut = part.text.search(/\]\+?=/);
  const key = expander.value([...parts.slice(0, at), { ...part, text: part.text.slice(0, cut) }]);
  return [
    key,
    expander.value(
      [{ ...part, text: part.text.slice(part.text.indexOf("=", cut) + 1) }, ...parts.slice(at + 1)],
      "start",
    ),
  ];
}

/** zsh expands an array's elements before the declaration that they follow takes effect. */
export type Assignment = Bash.Assignment & { readonly expanded?: readonly Value[] };

export function expandedEarly(assignment: Bash.Assignment, expander: Expander): Assignment {
  const { elements } = assignment;
  if (!elements || elements.some(({ parts: [first] }) => first?.kind === "text" && first.text.startsWith("[")))
    return assignment;
  return { ...assignment, expanded: elements.flatMap((element) => expander.fields(element, { inArray: true })) };
}

function assignElements(
  { name, append, expanded }: Assignment,
  elements: readonly Bash.Word[],
  expander: Expander,
): void {
  const before = lookUp(name, expander);
  let array: Variable["array"] =
    before?.array === "associative" || (append && before?.array) ? before.array : "indexed";
  const values =
    expanded ??
    elements.flatMap((element) => {
      const keyed = keyedElement(element, expander);
      if (!keyed) return expander.fields(element, { inArray: true });
      if (array === "associative") return keyed[1];
      array = "sparse";
      evaluateArithmetic(keyed[0], expander);
      return keyed[1];
    });
  // Expanding an element may have assigned to the array itself.
  const now = append ? lookUp(name, expander) : undefined;
  if (now?.array === "sparse" && array === "indexed") array = "sparse";
  const all = [...(now?.values ?? []), ...values];
  expander.frame.analysis.spend(all.length / 50);
  store({ name, values: all, array }, expander);
}

/** `value` is given where the caller has expanded it already. */
export function assign(assignment: Assignment, expander: Expander, exported?: boolean, value?: Value): void {
  const { name, subscript, append, elements } = assignment;
  const { zsh } = expander.frame;
  if (zsh && elements && subscript) expander.unreadable("a part of an array is replaced");
  if (elements) {
    assignElements(assignment, elements, expander);
    return;
  }
  const given = value ?? expander.value(assignment.value, "assignment");
  const old = lookUp(name, expander);
  if (subscript) assignElement(name, expander.value(subscript), append ? UNKNOWN : given, expander);
  else if (zsh && append && old?.array) store({ name, values: [...old.values, given], array: old.array }, expander);
  else assignScalar(name, append ? concatTwo(old?.values[0] ?? known(""), given) : given, expander, exported);
}

/** The variable that an argument of `read`, `unset` or `printf -v` names. A subscript in it is evaluated. */
export function variableNamed(
  word: Value,
  expander: Expander,
): { readonly name: string; readonly isElement: boolean } | undefined {
  const text = word.kind === "glob" && word.source === "shell" ? word.pattern.replace(/\\(.)/gs, "$1") : textOf(word);
  if (text === undefined) {
    expander.unreadable("a variable is named at run time, and a name can hold code");
    return undefined;
  }
  const bracket = text.indexOf("[");
  const name = bracket < 0 ? text : text.slice(0, bracket);
  if (expander.frame.zsh && /^(?:\d|[@*]$)/.test(name)) expander.unreadable("an argument is assigned to");
  if (bracket >= 0) evaluateArithmetic(known(text.slice(bracket)), expander);
  return /^[A-Za-z_]\w*$/.test(name) ? { name, isElement: bracket >= 0 } : undefined;
}

export function assignNamed(word: Value, value: Value, expander: Expander): void {
  const target = variableNamed(word, expander);
  if (target?.isElement) assignElement(target.name, NUMBER, value, expander);
  else if (target) assignScalar(target.name, value, expander);
}
