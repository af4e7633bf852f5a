import { display, known, prefixOf, textOf, UNKNOWN_WORDS, type Value, withOrigin } from "../../../effects/index.ts";
import type { Expander } from "../expand.ts";
import { Fields } from "../fields.ts";
import { anyOf } from "../parameters.ts";

export const anyWords = (values: readonly Value[]): Value[] => [withOrigin(UNKNOWN_WORDS, anyOf(values).origin)];

/** Splits at `IFS`. A blank at either end leaves an empty word there, which keeps the text around it apart. */
export function splitWords(value: Value, { separators }: Expander): Value[] {
  const fields = new Fields(separators, false);
  fields.addSplit(value);
  const words = fields.finish();
  const isSeparator = (character: string | undefined) => !!character && !!separators?.includes(character);
  const [first, last] = [prefixOf(value)[0], display(value).at(-1)];
  // Other separators leave empty words that count, and a blank that `IFS` has twice is one of those.
  const leavesEmpty = words.some((word) => textOf(word) === "") || (isSeparator(last) && /\S/.test(last ?? ""));
  if (leavesEmpty || /(\s)\1/.test(separators ?? "")) return anyWords([value]);
  const gap = (character: string | undefined) => (isSeparator(character) ? [known("")] : []);
  return [...gap(first), ...words, ...gap(last)];
}

/** The flags `s` and `f`. */
export function splitAtText(value: Value, separator: string): Value[] {
  if (value.kind === "known") return value.text.split(separator).map((text) => ({ ...value, text }));
  if (value.kind !== "glob" || separator !== "\n" || !value.optional) return anyWords([value]);
  return value.pattern.split("\n").map((pattern) => ({ ...value, pattern }));
}

/** A word that is empty and has no quotes is dropped. */
export const unlessEmpty = (value: Value): Value[] =>
  textOf(value) === ""
    ? []
    : [value.kind === "unknown" && !value.prefix && !value.suffix ? { ...value, splits: true } : value];
