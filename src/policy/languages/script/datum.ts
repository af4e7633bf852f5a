import type { Script } from "../../../parser/index.ts";
import {
  type Credential,
  NUMBER,
  sameValue,
  type Text,
  toValue,
  UNKNOWN,
  unitedCredentials,
  type Value,
} from "../../catalogue/core/index.ts";
import type { Scope } from "./scope.ts";

const MAX_OPTIONS = 16;
export const MAX_ITEMS = 256;

/** Where data came from, as far as that changes what printing, sending or running it means. */
export interface Taint {
  readonly download?: boolean;
  /** It holds the whole environment. */
  readonly environment?: boolean;
  /** It holds a secret that the shell command read. */
  readonly secret?: boolean;
  /** It holds these secret variables, or was made from them. */
  readonly credentials?: readonly Credential[];
  /** It holds the contents of these files. */
  readonly files?: readonly Value[];
}

/** One secret, by its name, and what printing it is. */
export interface Secret {
  readonly name: string;
  readonly action: "show-secrets" | "show-credential";
}

/** A string, number or path, or data of which nothing is known. */
export interface Plain {
  readonly kind: "plain";
  readonly value: Value;
  /** The pieces of a value that is only partly known. */
  readonly parts?: readonly Value[];
  readonly taint?: Taint;
  /** Its text holds this secret whole. Unlike a taint, that is lost in what is computed from it. */
  readonly secret?: Secret;
  /** It follows from the script's arguments, and a condition takes it for this. */
  readonly truth?: boolean;
  /** Calling it does no harm. */
  readonly pure?: boolean;
  /** It was reached in a way that can reach anything, such as a computed member. It may only be looked at. */
  readonly suspect?: boolean;
  /** It is a file that is open for writing. */
  readonly output?: { readonly path: Value; append: boolean; isUsed?: boolean; isWritten?: boolean };
}

export interface List {
  readonly kind: "list";
  items: readonly Datum[];
  /** Otherwise each item may be there any number of times. */
  exact: boolean;
  taint?: Taint;
  /** It holds the script's arguments. */
  readonly isArguments?: boolean;
}

export interface Table {
  readonly kind: "table";
  readonly entries: Map<string, Datum>;
  /** Otherwise there may be more entries. */
  exact: boolean;
  /** Its entries are members too, as in a JavaScript object and unlike in a dict. */
  readonly hasMembers: boolean;
  taint?: Taint;
}

/** A module, or something in one, by its dotted name. `self` is what a session or connection was opened on. */
export interface Library {
  readonly kind: "library";
  readonly name: string;
  readonly self?: Datum;
  /** It does no harm, whatever it is given. */
  readonly harmless?: boolean;
}

export interface Closure {
  readonly kind: "closure";
  readonly node: Script.FunctionNode;
  readonly scope: Scope;
  /** The object of a Python method. */
  readonly self?: Datum;
}

export type Single = Plain | List | Table | Library | Closure;

/** What is known about a value in inline code. */
export type Datum = Single | { readonly kind: "choice"; readonly options: readonly Single[] };

export const plain = (text: Text, taint?: Taint): Plain => ({ kind: "plain", value: toValue(text), taint });
export const library = (name: string, self?: Datum): Library => ({ kind: "library", name, self });

export const DATA: Plain = plain(UNKNOWN);
export const SOME_NUMBER: Plain = plain(NUMBER);
export const PURE: Plain = { ...DATA, pure: true };
export const SUSPECT: Plain = { ...DATA, suspect: true };
export const DOWNLOADED: Plain = plain(UNKNOWN, { download: true });
/** `None`, `null` or `undefined`. */
export const NOTHING: Datum = { kind: "choice", options: [] };

export const optionsOf = (datum: Datum): readonly Single[] => (datum.kind === "choice" ? datum.options : [datum]);
export const isNothing = (datum: Datum): boolean => optionsOf(datum).length === 0;

export function mergeTaints(a: Taint | undefined, b: Taint | undefined): Taint | undefined {
  if (!a || !b || a === b) return a ?? b;
  return {
    download: a.download || b.download,
    environment: a.environment || b.environment,
    secret: a.secret || b.secret,
    credentials: unitedCredentials(a.credentials, b.credentials),
    files: [...new Set([...(a.files ?? []), ...(b.files ?? [])])].slice(-MAX_OPTIONS),
  };
}

export function taintOf(data: readonly Datum[]): Taint | undefined {
  let taint: Taint | undefined;
  for (const datum of data) {
    if (datum.kind === "choice") taint = mergeTaints(taint, taintOf(datum.options));
    else if (datum.kind !== "library" && datum.kind !== "closure") taint = mergeTaints(taint, datum.taint);
  }
  return taint;
}

/** A secret that printing these would show. Containers are looked into a few levels deep, as they may hold themselves. */
export function secretIn(data: readonly Datum[], depth = 3): Secret | undefined {
  const options = [...new Set(data.flatMap(optionsOf))].slice(0, MAX_ITEMS);
  const found = options.find((option): option is Plain => option.kind === "plain" && option.secret !== undefined);
  if (found || depth === 0) return found?.secret;
  const inner = options.flatMap((option) =>
    option.kind === "list" ? option.items : option.kind === "table" ? [...option.entries.values()] : [],
  );
  return inner.length > 0 ? secretIn(inner, depth - 1) : undefined;
}

export const isSuspect = (datum: Datum): boolean => datum.kind === "plain" && datum.suspect === true;

/** Whether it can do more than data can, so that losing sight of it leaves the code unproven. */
export const isPowerful = (datum: Datum): boolean =>
  optionsOf(datum).some((option) => (option.kind === "library" ? !option.harmless : isSuspect(option)));

/** Unknown data that is made from, or taken out of, these. */
export function derived(...sources: readonly Datum[]): Plain {
  const taint = taintOf(sources);
  const suspect = sources.some((source) => optionsOf(source).some(isSuspect));
  return taint || suspect ? { ...DATA, taint, suspect } : DATA;
}

export function isSame(a: Datum, b: Datum): boolean {
  if (a === b) return true;
  if (a.kind === "library") return b.kind === "library" && a.name === b.name && a.self === b.self;
  if (a.kind !== "plain" || b.kind !== "plain") return false;
  const sameMarks = a.taint === b.taint && a.pure === b.pure && a.suspect === b.suspect && a.output === b.output;
  return (
    sameMarks && a.truth === b.truth && a.secret === b.secret && a.parts === b.parts && sameValue(a.value, b.value)
  );
}

/** One datum that stands for any of these. */
export function anyOf(data: readonly Datum[]): Datum {
  if (data.length === 1 && data[0]) return data[0];
  const options: Single[] = [];
  for (const option of data.flatMap(optionsOf)) {
    if (options.some((other) => isSame(other, option))) continue;
    if (options.push(option) < MAX_OPTIONS) continue;
    options.push({ ...DATA, taint: taintOf(data), suspect: data.some(isPowerful) });
    break;
  }
  const [only] = options;
  return only && options.length === 1 ? only : { kind: "choice", options };
}

export function mapOptions(datum: Datum, change: (option: Single) => Datum): Datum {
  if (datum.kind !== "choice") return change(datum);
  // A variable that looks empty may be filled by a later turn of a loop.
  return datum.options.length === 0 ? change(DATA) : anyOf(datum.options.map(change));
}

export function listOf(items: readonly Datum[], exact = true): List {
  const taint = taintOf(items);
  if (items.length <= MAX_ITEMS) return { kind: "list", items, exact, taint };
  return { kind: "list", items: [...items.slice(0, MAX_ITEMS - 1), plain(UNKNOWN, taint)], exact: false, taint };
}

export const someOf = (...items: readonly Datum[]): List => listOf(items, false);

export const environment = (hasMembers: boolean): Table => ({
  kind: "table",
  entries: new Map(),
  exact: false,
  hasMembers,
  taint: { environment: true },
});

export function keysOf(table: Table): Datum[] {
  const keys = [...table.entries.keys()].map((key) => plain(key));
  return table.exact ? keys : [...keys, DATA];
}

export const contentsOf = (table: Table): Datum[] => [
  ...table.entries.values(),
  ...(table.exact ? [] : [derived(table)]),
];

/** What iterating over it gives. */
export function itemsOf(datum: Datum): readonly Datum[] {
  if (datum.kind === "list") return datum.items.length > 0 || datum.exact ? datum.items : [derived(datum)];
  if (datum.kind === "table") return keysOf(datum);
  // The items of what a client gave belong to that client.
  if (datum.kind === "library") return [datum.name.endsWith("()") ? datum : SUSPECT];
  return datum.kind === "choice" && !isNothing(datum)
    ? datum.options.flatMap(itemsOf).slice(0, MAX_ITEMS)
    : [derived(datum)];
}

export const isExactList = (datum: Datum | undefined): datum is List => datum?.kind === "list" && datum.exact;

/** The texts that it may be. */
export function valuesOf(datum: Datum): Value[] {
  const values = optionsOf(datum).map((option) => (option.kind === "plain" ? option.value : UNKNOWN));
  return values.length > 0 ? values : [UNKNOWN];
}

export const literalOf = (datum: Datum | undefined): string | undefined =>
  datum?.kind === "plain" && datum.value.kind === "known" ? datum.value.text : undefined;

/** Whether a flag that was given is anything but plainly off. */
export const mayBeOn = (flag: Datum | undefined): boolean =>
  flag !== undefined && !isNothing(flag) && !["false", "0"].includes(literalOf(flag) ?? "");

export const entryOf = (datum: Datum | undefined, key: string): Datum | undefined =>
  datum?.kind === "table" ? datum.entries.get(key) : undefined;

export const EMPTY_TEXT: Plain = plain("");
