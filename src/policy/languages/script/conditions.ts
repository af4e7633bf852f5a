import { textOf, type Value } from "../../catalogue/core/index.ts";
import { DATA, type Datum, isExactList, isNothing, type List, listOf, literalOf, type Plain, plain } from "./datum.ts";

/*
 * Only a script's arguments decide a condition. Any other value that looks known may have been changed by code that
 * was not followed, so both branches are read.
 */

export const decided = (truth: boolean | undefined): Plain =>
  truth === undefined ? DATA : { ...plain(String(truth)), truth };

export const givenWord = (word: Value): Plain => ({
  ...plain(word),
  truth: word.kind === "known" ? word.text !== "" : undefined,
});

/** An argument that was not given. */
export const ABSENT: Plain = { ...DATA, truth: false };

export const isArguments = (datum: Datum | undefined): datum is List =>
  isExactList(datum) && datum.isArguments === true;
export const argumentList = (items: readonly Datum[], exact = true): List => ({
  ...listOf(items, exact),
  isArguments: true,
});
export const countOf = ({ items }: List): Plain => ({ ...plain(String(items.length)), truth: items.length > 0 });

export function truthOf(datum: Datum, isPython: boolean): boolean | undefined {
  if (isPython && isArguments(datum)) return datum.items.length > 0;
  return datum.kind === "plain" ? datum.truth : undefined;
}

const isGiven = (datum: Datum): boolean => datum.kind === "plain" && datum.truth !== undefined;
const negated = (truth: boolean | undefined) => (truth === undefined ? undefined : !truth);

function equals(a: Datum, b: Datum): boolean | undefined {
  if (!isGiven(a)) return isGiven(b) ? equals(b, a) : undefined;
  if (isNothing(b)) return a === ABSENT;
  const [left, right] = [literalOf(a), literalOf(b)];
  if (right === undefined) return undefined;
  return a === ABSENT ? false : left === undefined ? undefined : left === right;
}

/** The place of an item in a list, where one of the two comes from the arguments. */
export function positionIn(list: Datum, item: Datum): number | undefined {
  if (!isExactList(list) || !(list.isArguments || isGiven(item))) return undefined;
  const texts = list.items.map((one) =>
    one === PROGRAM ? "\0" : one.kind === "plain" ? textOf(one.value) : undefined,
  );
  const text = literalOf(item);
  if (item === ABSENT) return -1;
  if (text === undefined) return undefined;
  return texts.includes(text) || !texts.includes(undefined) ? texts.indexOf(text) : undefined;
}

/** The interpreter or the script, at the start of the arguments. */
export const PROGRAM: Plain = { ...DATA };

function difference(a: Datum, b: Datum): number {
  return isGiven(a) || isGiven(b) ? Number(literalOf(a)) - Number(literalOf(b)) : Number.NaN;
}

export function compare(operator: string, a: Datum = DATA, b: Datum = DATA): boolean | undefined {
  if (operator === "==" || operator === "is") return equals(a, b);
  if (operator === "!=" || operator === "is not") return negated(equals(a, b));
  if (operator === "in" || operator === "not in") {
    const position = positionIn(b, a);
    return position === undefined ? undefined : position >= 0 === (operator === "in");
  }
  const gap = difference(a, b);
  if (Number.isNaN(gap) || !/^[<>]=?$/.test(operator)) return undefined;
  return gap === 0 ? operator.endsWith("=") : gap < 0 === operator.startsWith("<");
}
