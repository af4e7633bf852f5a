import { known, textOf, UNKNOWN } from "../../catalogue/core/index.ts";
import { countOf, isArguments } from "./conditions.ts";
import {
  anyOf,
  contentsOf,
  DATA,
  type Datum,
  derived,
  isExactList,
  isNothing,
  itemsOf,
  keysOf,
  listOf,
  literalOf,
  MAX_ITEMS,
  mapOptions,
  mergeTaints,
  optionsOf,
  plain,
  SOME_NUMBER,
  secretIn,
  someOf,
  taintOf,
} from "./datum.ts";
import type { Handler } from "./dialect.ts";
import { addItems } from "./members.ts";
import { acceptedBy } from "./name-tests.ts";
import { Site } from "./site.ts";
import { joinItems, mapText } from "./text.ts";

/** Makes a method of a function whose first argument is the receiver. */
export const onSelf =
  (handler: Handler): Handler =>
  (site) =>
    handler(site.withSelfFirst());

/** Makes a function of a method, with the receiver as its first argument. */
export const onFirst =
  (handler: Handler): Handler =>
  (site) =>
    handler(new Site(site.runner, site.name, site.arg(0), { ...site.given, args: site.args.slice(1) }));

export const prints: Handler = (site) => site.findings.show(site.everything);
export const counts: Handler = ({ name, args: [source] }) =>
  name === "len" && isArguments(source) ? countOf(source) : SOME_NUMBER;
/** Its result says nothing of the contents of its arguments. */
export const looks: Handler = () => DATA;
export const describes: Handler = (site) => ({
  ...plain(UNKNOWN, taintOf(site.everything)),
  secret: secretIn(site.everything),
});
export const stringifies: Handler = (site) => mapText(site.arg(0), (value) => value);
export const joins: Handler = (site) => joinItems(site.arg(0), site.self);
export const first: Handler = (site) => site.arg(0);
export const same: Handler = ({ self }) => self;
export const unproven: Handler = ({ findings }) => findings.unproven();

/** The same items, perhaps fewer or in another order. */
export const rearranged: Handler = (site) => {
  const items = site.args[0] ? itemsOf(site.args[0]) : [];
  return listOf(items, items.length === 0);
};

export const copied: Handler = (site) =>
  mapOptions(site.arg(0), (source) => {
    if (source.kind === "table") return { ...source, entries: new Map(source.entries) };
    return source.kind === "list" ? { ...source } : derived(source);
  });

export const keys: Handler = (site) => {
  const source = site.arg(0);
  return source.kind === "table" ? listOf(keysOf(source), source.exact) : someOf(DATA);
};

export const contents: Handler = (site) => {
  const source = site.arg(0);
  return source.kind === "table" ? listOf(contentsOf(source), source.exact) : someOf(...itemsOf(source));
};

export const pairs: Handler = (site) => {
  const source = site.arg(0);
  if (source.kind !== "table") return someOf(listOf([DATA, anyOf(itemsOf(source))]));
  const values = contentsOf(source);
  return listOf(
    keysOf(source).map((key, index) => listOf([key, values[index] ?? DATA])),
    source.exact,
  );
};

function add(site: Site, items: readonly Datum[], inOrder: boolean): void {
  const { findings, self } = site;
  findings.mutates = true;
  findings.release(self);
  if (taintOf([self, ...site.everything])?.environment) findings.unproven();
  for (const holder of optionsOf(self)) {
    if (holder.kind === "list") addItems(holder, items, inOrder && site.runner.isCertain && holder === self);
    if (holder.kind !== "table") continue;
    holder.exact = false;
    holder.taint = mergeTaints(holder.taint, taintOf(site.everything));
  }
}

export const appends: Handler = (site) => add(site, site.args, !site.given.uncertain);
export const extendsList: Handler = (site) => add(site, itemsOf(site.arg(0)), isExactList(site.args[0]));
export const inserts: Handler = (site) => add(site, site.args.slice(-1), false);

export const takes: Handler = (site) => {
  add(site, [], false);
  return site.self.kind === "list" ? anyOf([...itemsOf(site.self), DATA]) : derived(site.self);
};

/** Calls `callback` with each item, and gives its results. */
export function mapItems(site: Site, source: Datum, callback: Datum): Datum {
  const extras = callback.kind === "closure" ? [SOME_NUMBER, source] : [];
  return someOf(...itemsOf(source).map((item) => site.findings.release(site.callBack(callback, item, ...extras))));
}

export function filterItems(site: Site, source: Datum, callback: Datum): Datum {
  if (!isNothing(callback)) mapItems(site, source, callback);
  return mapOptions(source, (option) => someOf(...itemsOf(option).map((item) => acceptedBy(callback, item))));
}

export const trimmed: Handler = (site) =>
  mapText(site.self, (value) => {
    if (value.kind === "known") return site.args.length > 0 ? UNKNOWN : { ...value, text: value.text.trim() };
    return value.kind === "glob" || value.origin?.job ? value : UNKNOWN;
  });

/** `split`, which in Python splits at white space by default. */
export const splits: Handler = (site) => {
  const [text, separator] = [literalOf(site.self), literalOf(site.args[0])];
  const isSimple = site.everything.length === (separator ? 1 : 0);
  const taint = taintOf([site.self]);
  // A script that takes a file apart is reading its settings.
  if (text === undefined && site.findings.setting.isOnDisk)
    return plain(UNKNOWN, taint && { ...taint, files: undefined });
  if (text === undefined || !isSimple) return derived(site.self);
  return listOf((separator ? text : text.trim()).split(separator || /\s+/, MAX_ITEMS + 1).map((word) => plain(word)));
};

/** Decodes literal text, so that code cannot hide behind an encoding. */
export function decoded(source: Datum, encoding: "base64" | "hex"): Datum {
  return mapText(source, (value) => {
    const text = textOf(value);
    return text === undefined ? UNKNOWN : known(Buffer.from(text, encoding).toString());
  });
}
