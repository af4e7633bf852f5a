import { concatTwo, known, textOf, type Value } from "../../../effects/index.ts";

/**
 * A piece of a word whose expansions are done.
 * - `live`: unquoted text, in which braces, tildes and wildcards are still to come.
 * - `quoted`: it keeps the word even if that is empty.
 * - `bare`: the result of an unquoted expansion.
 * - `nothing`: an empty list in quotes.
 */
export interface Atom {
  readonly kind: "live" | "quoted" | "bare" | "nothing";
  readonly value: Value;
}

export type Word = readonly Atom[];

export const live = (text: string): Atom => ({ kind: "live", value: known(text) });
export const quoted = (value: Value): Atom => ({ kind: "quoted", value });

export const liveText = (atom: Atom | undefined): string | undefined =>
  atom?.kind === "live" ? textOf(atom.value) : undefined;

/** The word's live text, with a NUL for each other piece that is not empty. */
export const outlineOf = (word: Word): string =>
  word.map((atom) => liveText(atom) ?? (textOf(atom.value) === "" ? "" : "\0")).join("");

export const valueOfWord = (word: Word): Value =>
  word.reduce<Value>((all, { value }) => concatTwo(all, value), known(""));

/** Cuts live text into pieces, so that each of these signs is one. */
export const cutAt = (word: Word, signs: RegExp): Word =>
  word.flatMap((atom) => liveText(atom)?.split(signs).filter(Boolean).map(live) ?? atom);
