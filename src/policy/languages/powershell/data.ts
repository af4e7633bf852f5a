import type { ScriptBlock } from "../../../parser/powershell/index.ts";
import {
  concatTwo,
  joinWith,
  known,
  linesOf,
  linesStream,
  mergeOrigins,
  NUMBER,
  type Origin,
  type Stream,
  sameValue,
  type Text,
  textOf,
  textStream,
  toValue,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import type { Trail } from "../../evaluate/index.ts";

/** Tables are shared by reference, so one changes in place, and only ever comes to stand for more. */
export interface Table {
  readonly kind: "table";
  value: Value;
  /** By lower-case key. */
  readonly entries: Map<string, Data>;
  /** Its keys as they were written. */
  readonly keys: Set<string>;
  /** It may have keys that are not known. */
  open: boolean;
}

export interface Block {
  readonly kind: "block";
  readonly value: Value;
  readonly block: ScriptBlock;
  /** Where it was written. */
  readonly trail: Trail;
}

/** One object. `value` is its text: for a `path`, which is a file or folder, the absolute path. */
export type Item =
  | { readonly kind: "text" | "number" | "path"; readonly value: Value }
  /** A .NET type, or an instance of one, by the last part of its name in lower case. */
  | { readonly kind: "type" | "object"; readonly value: Value; readonly type: string }
  | Table
  | Block;

/** What is known about the objects in a variable, an argument or a pipe. */
export interface Data {
  readonly items: readonly Item[];
  /** `exact`: these, in order. `one`: one of them. `any`: any number of objects like these, perhaps none. */
  readonly count: "exact" | "one" | "any";
  /** It is an array even if it has one item. */
  readonly isArray?: boolean;
  /** The file or output whose text this is. */
  readonly source?: Stream;
}

const MAX_EXACT = 1000;
const MAX_ALTERNATIVES = 64;
const MAX_TEXT = 1 << 20;

export const textItem = (text: Text): Item => ({ kind: "text", value: toValue(text) });
export const pathItem = (value: Value): Item => ({ kind: "path", value });
export const single = (item: Item): Data => ({ items: [item], count: "exact" });
export const textData = (text: Text): Data => single(textItem(text));
export const objectData = (type: string, value: Value = UNKNOWN): Data => single({ kind: "object", type, value });

export const NOTHING: Data = { items: [], count: "exact" };
export const SOME_NUMBER: Data = single({ kind: "number", value: NUMBER });
export const TRUE: Data = textData("True");
export const FALSE: Data = textData("False");
export const BOOLEAN: Data = { items: [...TRUE.items, ...FALSE.items], count: "one" };
/** A variable that the command has not set. An earlier command may have, or it may be empty. */
export const UNDEFINED: Data = textData({ ...UNKNOWN, ifUnset: "" });

export const valuesOf = (data: Data | undefined): Value[] => data?.items.map(({ value }) => value) ?? [];

export function originOf(...all: readonly (Data | undefined)[]): Origin | undefined {
  let origin: Origin | undefined;
  for (const data of all) for (const { value } of data?.items ?? []) origin = mergeOrigins(origin, value.origin);
  return origin;
}

/** One object that is not known, made from these. */
export const derived = (...from: readonly (Data | undefined)[]): Data =>
  textData(withOrigin(UNKNOWN, originOf(...from)));
export const derivedList = (...from: readonly (Data | undefined)[]): Data => ({ ...derived(...from), count: "any" });

export function tainted(data: Data, origin: Origin | undefined): Data {
  if (!origin) return data;
  const items = data.items.map((item) => ({ ...item, value: withOrigin(item.value, origin) }));
  return { ...data, items, source: data.source && withOrigin(data.source, origin) };
}

export const onlyItem = (data: Data | undefined): Item | undefined =>
  data?.count !== "any" && data?.items.length === 1 ? data.items[0] : undefined;
export const onlyText = (data: Data | undefined): string | undefined => textOf(onlyItem(data)?.value);
export const isSingle = (data: Data): boolean => data.count === "one" || onlyItem(data) !== undefined;

function sameItem(a: Item, b: Item): boolean {
  if (a.kind === "table") return b.kind === "table" && a.entries === b.entries;
  if (a.kind === "block") return b.kind === "block" && a.block === b.block;
  return a.kind === b.kind && sameValue(a.value, b.value) && (!("type" in a) || ("type" in b && a.type === b.type));
}

export const sameData = (a: Data, b: Data): boolean =>
  a === b ||
  (a.count === b.count &&
    a.source === b.source &&
    a.items.length === b.items.length &&
    a.items.every((item, index) => sameItem(item, b.items[index] ?? item)));

function loose(items: readonly Item[], count: "one" | "any"): Data {
  const distinct: Item[] = [];
  for (const item of items) {
    if (distinct.length > MAX_ALTERNATIVES) return { ...derived({ items, count }), count };
    if (!distinct.some((other) => sameItem(item, other))) distinct.push(item);
  }
  const isExact = distinct.length === 0 || (distinct.length === 1 && count === "one");
  return { items: distinct, count: isExact ? "exact" : count };
}

export const anyOf = (items: readonly Item[]): Data => loose(items, "any");
/** What a filter leaves. */
export const someOf = (data: Data | undefined): Data => anyOf(data?.items ?? []);

/** Data that stands for any one of these. */
export function oneOf(all: readonly Data[]): Data {
  const [first = NOTHING] = all;
  if (all.every((data) => sameData(data, first))) return first;
  const items = all.flatMap((data) => data.items);
  return { ...loose(items, all.every(isSingle) ? "one" : "any"), isArray: all.every((data) => data.isArray) };
}

export const oneOfTexts = (values: readonly Value[]): Data => oneOf(values.map(textData));

/** The objects of each in turn. */
export function joined(all: readonly Data[]): Data {
  const filled = all.filter((data) => data.items.length > 0);
  if (filled.length <= 1) return filled[0] ?? NOTHING;
  const items = filled.flatMap((data) => data.items);
  const isExact = items.length <= MAX_EXACT && filled.every((data) => data.count === "exact");
  return isExact ? { items, count: "exact" } : anyOf(items);
}

/** Replaces each object by what `change` makes of it. */
export function mapItems(data: Data, change: (item: Item) => Data): Data {
  const changed = data.items.map(change);
  return data.count === "exact" ? joined(changed) : data.count === "one" ? oneOf(changed) : someOf(joined(changed));
}

/** The texts that the data may have as one string. */
export function textsOf(data: Data, separator = " "): Value[] {
  if (data.count === "one") return valuesOf(data);
  if (data.count === "exact") return [joinWith(valuesOf(data), separator)];
  // A file that was asked for by name is found, or it is not.
  const [only, another] = valuesOf(data);
  return only?.kind === "known" && !another && separator === " " ? [known(""), only] : valuesOf(derived(data));
}

/** Every way to take one value from each list, or undefined if there are too many. */
export function combinations<Choice>(lists: readonly (readonly Choice[])[]): Choice[][] | undefined {
  if (lists.reduce((ways, list) => ways * list.length, 1) > MAX_ALTERNATIVES) return undefined;
  let ways: Choice[][] = [[]];
  for (const list of lists) {
    if (list.length !== 1) ways = ways.flatMap((way) => list.map((choice) => [...way, choice]));
    else for (const way of ways) way.push(...list);
  }
  return ways;
}

const lengthOf = (value: Value): number =>
  value.kind === "unknown"
    ? value.prefix.length + value.suffix.length + (value.ifUnset?.length ?? 0)
    : (value.kind === "known" ? value.text : value.pattern).length;

export const isTooLong = (values: readonly Value[]): boolean =>
  values.reduce((sum, value) => sum + lengthOf(value), 0) > MAX_TEXT;

/** The parts as one string. */
export function concatenated(parts: readonly Data[]): Data {
  if (isTooLong(parts.flatMap(valuesOf))) return derived(...parts);
  const ways = combinations(parts.map((part) => textsOf(part)));
  return ways ? oneOfTexts(ways.map((way) => way.reduce(concatTwo, known("")))) : derived(...parts);
}

/** Objects as a native program or a file gets them. */
export function toStream(data: Data): Stream {
  const origin = originOf(data);
  const values = valuesOf(data);
  if (data.source) return withOrigin(data.source, origin);
  if (isTooLong(values)) return withOrigin(UNKNOWN_STREAM, origin);
  return withOrigin(
    data.count === "exact" ? textStream(...values.flatMap((value) => [value, "\n"])) : linesStream(values),
    origin,
  );
}

/** The lines that a native program prints. */
export function fromStream(stream: Stream): Data {
  const origin = mergeOrigins(stream.origin, stream.kind === "text" ? stream.value.origin : undefined);
  const items = linesOf(stream)?.map(textItem);
  const isExact = stream.kind === "text" && items && items.length <= MAX_EXACT;
  const data: Data = isExact ? { items, count: "exact" } : items ? anyOf(items) : derivedList();
  return { ...tainted(data, origin), source: stream };
}

export function newTable(entries: Iterable<readonly [key: string | undefined, Data]>): Table {
  const table: Table = { kind: "table", value: UNKNOWN, entries: new Map(), keys: new Set(), open: false };
  for (const [key, data] of entries) setEntry(table, key, data);
  return table;
}

export function setEntry(table: Table, key: string | undefined, data: Data, { maySkip = false } = {}): void {
  table.value = withOrigin(table.value, originOf(data));
  if (key === undefined) {
    table.open = true;
    return;
  }
  if (!table.entries.has(key.toLowerCase())) table.keys.add(key);
  const before = table.entries.get(key.toLowerCase()) ?? (maySkip ? NOTHING : data);
  table.entries.set(key.toLowerCase(), oneOf([before, data]));
}

/** Each entry as a table with its `Key` and `Value`, as `GetEnumerator` gives them. */
export function pairsOf(table: Table): Data {
  if (table.open) return derivedList(single(table));
  const pair = (key: string) =>
    newTable([
      ["Key", textData(key)],
      ["Name", textData(key)],
      ["Value", table.entries.get(key.toLowerCase()) ?? NOTHING],
    ]);
  return anyOf([...table.keys].map(pair));
}

const isFalse = (item: Item): boolean => textOf(item.value) === (item.kind === "number" ? "0" : "False");

/** Whether a switch with this value may be on, and whether it surely is. */
export const mayBeTrue = (data: Data | undefined): boolean => data?.items.some((item) => !isFalse(item)) ?? false;
export const isTrue = (data: Data | undefined): boolean => onlyText(data) === "True";

/** `System.IO.File` and, after `using namespace`, `File` are both `file`. */
export const typeName = (written: string): string =>
  (
    /([^.+]*?)(?:`\d+)?(\[\])?(?:[[,].*)?$/s.exec(written.replace(/\[(?!\]).*/s, "").toLowerCase())?.slice(1, 3) ?? []
  ).join("");
