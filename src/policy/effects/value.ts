import { type Origin, sameOrigin } from "./origin.ts";

export interface Known {
  readonly kind: "known";
  readonly text: string;
  readonly origin?: Origin;
}

/** An entry that a search comes to. */
export interface Found {
  /** From where the search starts. */
  readonly path: string;
  readonly name: string;
  readonly kind: "file" | "directory" | "link";
  status(): { readonly size: number; readonly mtimeMs: number } | undefined;
}

/** What a search asks of files, beyond the pattern that stands for them. In doubt, it picks a file. */
export interface Filter {
  picks?(found: Found): boolean;
  enters?(folder: Found): boolean;
  /** The steps of the budget that one entry costs. */
  readonly cost?: number;
  /** The pattern is only a guess at the names, so the filter alone decides. */
  readonly isWhole?: boolean;
  /** The files that it leaves out, by how git sees them. */
  readonly omits?: readonly ("tracked" | "untracked" | "ignored")[];
  /** A file has one of these in it. They are in lower case. */
  readonly holds?: readonly string[];
  /** It picks by name, so the pattern no longer stands for all that is in a folder. */
  readonly byName?: boolean;
  /** It may leave out many of the files that it seems to pick. */
  readonly isLoose?: boolean;
}

export const bothFilters = (a: Filter | undefined, b: Filter): Filter => ({
  ...a,
  picks: (found) => a?.picks?.(found) !== false && b.picks?.(found) !== false,
  enters: (found) => a?.enters?.(found) !== false && b.enters?.(found) !== false,
  omits: [...(a?.omits ?? []), ...(b.omits ?? [])],
});

/**
 * Text that matches a pattern, in which a backslash makes the next character literal.
 * - `shell`: a glob that the shell expands. Its wildcards skip dot files.
 * - `search`: paths that a program lists, such as the `{}` of find. `**` is any depth.
 * - `generated`: a name made at run time, such as a number, a date or a temp file.
 */
export interface Glob {
  readonly kind: "glob";
  readonly pattern: string;
  readonly source: "shell" | "search" | "generated";
  /** There may be no text at all, as when a search finds nothing. */
  readonly optional?: boolean;
  /** It stands for all the matches at once, and not for any one of them. */
  readonly several?: boolean;
  /** Its matches are handed over as many words, as by `find -exec … +`. */
  readonly isBatch?: boolean;
  /** By absolute pattern, so that one no longer counts once the text is changed or used in another folder. */
  readonly filters?: ReadonlyMap<string, Filter>;
  readonly origin?: Origin;
}

export interface Unknown {
  readonly kind: "unknown";
  readonly prefix: string;
  readonly suffix: string;
  /** It may become several words. */
  readonly splits: boolean;
  /** No word that comes of it starts with a dash, unless the prefix does. */
  readonly dashless?: boolean;
  /** The text if the variables that the environment lacks really are empty. */
  readonly ifUnset?: string;
  readonly origin?: Origin;
}

/** What is known about a word without running anything. */
export type Value = Known | Glob | Unknown;

/** Catalogue entries may write a plain string for a known value. */
export type Text = Value | string;

export const known = (text: string): Known => ({ kind: "known", text });
export const generated = (pattern: string): Glob => ({ kind: "glob", pattern, source: "generated" });
export const toValue = (text: Text): Value => (typeof text === "string" ? known(text) : text);

export const UNKNOWN: Unknown = { kind: "unknown", prefix: "", suffix: "", splits: false };
export const UNKNOWN_WORDS: Unknown = { ...UNKNOWN, splits: true };
/** Text such as a URL or an id, of which it is only known that it is no option. */
export const PLAIN_TEXT: Unknown = { ...UNKNOWN, dashless: true };
export const DIGITS = "+([0-9])";
export const MAYBE_DIGITS = "*([0-9])";
const ANY_DIGITS = /[+*]\(\[0-9\]\)/g;
export const NUMBER: Glob = generated(DIGITS);
/** Any one name in a folder, and any that does not start with a dot. */
export const ANY_NAME: Glob = { kind: "glob", pattern: "*", source: "search" };
export const VISIBLE_NAME: Glob = { kind: "glob", pattern: "*", source: "shell" };

export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]()!+@{}|]/g, "\\$&");
export const unescapeGlob = (pattern: string): string => pattern.replace(/\\(.)/gs, "$1");

const LITERAL_START = /^(?:[^\\*?[!+@]|\\.|[!+@](?!\())*/s;

/** The part of a pattern before its first wildcard, still escaped. */
export const literalStart = (pattern: string): string => LITERAL_START.exec(pattern)?.[0] ?? "";
export const hasWildcard = (pattern: string): boolean => literalStart(pattern).length < pattern.length;

/** The exact text, where it is known. */
export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === "known" ? value.text : undefined;

/** The text with `1` for each run-time number: enough to read a script such as `"${from},${to}p"`. */
export function shapeOf(value: Value | undefined): string | undefined {
  if (value?.kind !== "glob") return textOf(value);
  const pattern = value.pattern.replace(ANY_DIGITS, "1");
  return hasWildcard(pattern) ? undefined : unescapeGlob(pattern);
}

export const isNumeric = (value: Value): boolean => /^\s*-?\d+\s*$/.test(shapeOf(value) ?? "");

/** The text that the value certainly starts with. */
export function prefixOf(value: Value): string {
  if (value.kind === "known") return value.text;
  return value.kind === "glob" ? unescapeGlob(literalStart(value.pattern)) : value.prefix;
}

/** The value without the first `length` characters of its certain prefix. */
export function dropPrefix(value: Value, length: number): Value {
  if (value.kind === "known") return { ...value, text: value.text.slice(length) };
  if (value.kind === "unknown") {
    return { ...value, prefix: value.prefix.slice(length), ifUnset: value.ifUnset?.slice(length) };
  }
  const wildcards = value.pattern.slice(literalStart(value.pattern).length);
  return { ...value, pattern: escapeGlob(prefixOf(value).slice(length)) + wildcards };
}

export function mayStartWith(value: Value, ...starts: readonly string[]): boolean {
  const prefix = prefixOf(value);
  return starts.some((start) => prefix.startsWith(start) || (value.kind === "unknown" && start.startsWith(prefix)));
}

/** Splits `name=rest` at the first separator in the certain prefix. */
export function splitAt(value: Value, separator: string): readonly [name: string, rest: Value] | undefined {
  const prefix = prefixOf(value);
  const index = prefix.indexOf(separator);
  return index < 0 ? undefined : [prefix.slice(0, index), dropPrefix(value, index + separator.length)];
}

export const patternOf = (value: Known | Glob): string =>
  value.kind === "known" ? escapeGlob(value.text) : value.pattern;

/** The value for people to read, with `…` for what is not known. */
export function display(text: Text): string {
  if (typeof text === "string") return text;
  if (text.kind === "known") return text.text;
  return text.kind === "glob" ? unescapeGlob(text.pattern.replace(ANY_DIGITS, "N")) : `${text.prefix}…${text.suffix}`;
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || !sameOrigin(a.origin, b.origin)) return false;
  if (a.kind === "known") return b.kind === "known" && a.text === b.text;
  if (a.kind === "glob") {
    if (b.kind !== "glob" || !a.several !== !b.several) return false;
    return a.pattern === b.pattern && a.source === b.source && a.optional === b.optional && a.filters === b.filters;
  }
  return (
    b.kind === "unknown" &&
    a.splits === b.splits &&
    !a.dashless === !b.dashless &&
    a.prefix === b.prefix &&
    a.suffix === b.suffix &&
    a.ifUnset === b.ifUnset
  );
}

/** Whether one word as written may reach a program as several. */
export const mayBeMany = (value: Value): boolean =>
  value.kind === "glob" ? (value.several ?? value.isBatch === true) : value.kind === "unknown" && value.splits;
