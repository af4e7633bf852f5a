import {
  asLogin,
  concat,
  display,
  isNumeric,
  joinPath,
  prefixOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../catalogue/core/index.ts";
import {
  DATA,
  type Datum,
  derived,
  EMPTY_TEXT,
  entryOf,
  isExactList,
  itemsOf,
  listOf,
  literalOf,
  mapOptions,
  type Plain,
  plain,
  SOME_NUMBER,
  secretIn,
  taintOf,
  valuesOf,
} from "./datum.ts";

const MAX_TEXT = 64 * 1024;
const MAX_PARTS = 64;

const asPlain = (datum: Datum): Plain => (datum.kind === "plain" ? datum : plain(UNKNOWN, taintOf([datum])));

function combine(a: Datum, b: Datum, join: (a: Plain, b: Plain) => Datum): Datum {
  return mapOptions(a, (left) => mapOptions(b, (right) => join(asPlain(left), asPlain(right))));
}

function append(a: Plain, b: Plain): Plain {
  const value = concat(a.value, b.value);
  const both = taintOf([a, b]);
  const taint =
    both?.credentials && literalOf(a) === "Basic " ? { ...both, credentials: asLogin(both.credentials) } : both;
  if (display(value).length > MAX_TEXT) return plain(UNKNOWN, taint);
  const joined = { ...plain(value, taint), secret: a.secret ?? b.secret };
  if (value.kind === "known") return joined;
  const parts = [...(a.parts ?? [a.value]), ...(b.parts ?? [b.value])].filter((part) => textOf(part) !== "");
  return { ...joined, parts: parts.length > MAX_PARTS ? undefined : parts };
}

export const concatenate = (parts: readonly Datum[]): Datum =>
  parts.reduce((text, part) => combine(text, part, append), EMPTY_TEXT);

export function mapText(datum: Datum, change: (value: Value) => Value): Datum {
  return mapOptions(datum, (option) => ({
    ...plain(change(asPlain(option).value), taintOf([option])),
    secret: secretIn([option]),
  }));
}

/** `restarts`: an absolute name replaces what came before it, as everywhere but in Node's `path.join`. */
export function joinPaths([first = DATA, ...names]: readonly Datum[], restarts = true): Datum {
  const join = (base: Plain, name: Plain): Datum => {
    if (textOf(base.value) === "" || (restarts && prefixOf(name.value).startsWith("/"))) return name;
    const path = joinPath(base.value, name.value);
    return plain(display(path).length > MAX_TEXT ? UNKNOWN : path, taintOf([base, name]));
  };
  return names.reduce((path, name) => combine(path, name, join), mapOptions(first, asPlain));
}

export function joinItems(items: Datum, separator: Datum): Datum {
  if (!isExactList(items)) return derived(items, separator);
  return concatenate(items.items.flatMap((item, index) => (index === 0 ? [item] : [separator, item])));
}

/** Fills the placeholders that `pattern` finds in a literal. */
function fill(format: Datum, pattern: RegExp, sources: readonly Datum[], valueFor: (mark: string) => Datum): Datum {
  const pieces = literalOf(format)?.split(pattern);
  if (!pieces || pieces.length > MAX_PARTS) return derived(format, ...sources);
  return concatenate(pieces.map((piece, index) => (index % 2 === 0 ? plain(piece) : valueFor(piece))));
}

/** Python's `str.format`. */
export function formatBraces(format: Datum, args: readonly Datum[], keywords: ReadonlyMap<string, Datum>): Datum {
  const sources = [...args, ...keywords.values()];
  let next = 0;
  return fill(format, /(\{\{|\}\}|\{[^{}]{0,80}\})/, sources, (mark) => {
    if (mark === "{{" || mark === "}}") return plain(mark.slice(1));
    const [field = "", ...specifiers] = mark.slice(1, -1).split(/[:!]/);
    const value = keywords.get(field) ?? args[field === "" ? next++ : Number(field)];
    return value && specifiers.length === 0 ? value : derived(...sources);
  });
}

/** Python's `%`. */
function formatPercent(format: Datum, given: Datum): Datum {
  const args = isExactList(given) ? given.items : [given];
  let next = 0;
  return fill(format, /(%(?:\(\w{1,80}\))?[-+ #.\d]{0,12}[a-zA-Z%])/, [given], (mark) => {
    if (mark === "%%") return plain("%");
    const value = mark.startsWith("%(") ? entryOf(given, mark.slice(2, -2)) : args[next++];
    return value && /[%)][sd]$/.test(mark) ? value : derived(given);
  });
}

const isNumber = (datum: Datum): boolean => valuesOf(datum).every(isNumeric);

export function operate(operator: string, left: Datum, right: Datum, isPython: boolean): Datum {
  if (isNumber(left) && isNumber(right)) return SOME_NUMBER;
  if (operator === "+" && isPython && (left.kind === "list" || right.kind === "list")) {
    return listOf([...itemsOf(left), ...itemsOf(right)], isExactList(left) && isExactList(right));
  }
  if (operator === "+") return concatenate([left, right]);
  if (!isPython) return SOME_NUMBER;
  if (operator === "/" && !isNumber(left) && !isNumber(right)) return joinPaths([left, right]);
  if (operator === "%") return mapOptions(left, (format) => formatPercent(format, right));
  return derived(left, right);
}
