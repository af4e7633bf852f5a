import { readModifiers } from "../../../../parser/bash/zsh/index.ts";
import { Cursor } from "../../../../parser/index.ts";
import { escapeGlob, known, patternOf, UNKNOWN_WORDS, type Value, withOrigin } from "../../../effects/index.ts";
import type { Expander } from "../expand.ts";
import { Fields } from "../fields.ts";
import { asAnyNumber, splits } from "../parameters.ts";
import { isOn, mayBeOn } from "../state.ts";
import { cutAt, liveText, outlineOf, valueOfWord, type Word } from "./atoms.ts";
import { modified } from "./modifiers.ts";

/** The qualifiers that only pick among the matches or sort them, and `D` for dot files. */
const SELECTING =
  /(?:[/F.@=p*%rwxAIERWXsStUG^,NDn-]|[oO][nLlamcdN]|[amc][Mwhms]?[-+]?\d+|L[kmgKMG]?[-+]?\d+|Y\d+|\[-?\d+(?:,-?\d+)?\])*/y;
const LAST_GROUP = /\(([^()|]*)\)$/;
/** `***` follows links, and our patterns see no dot file through a group that starts a name. */
const reachesFurther = (outline: string): boolean =>
  outline.includes("***/") || (/(?:^|\/)\(/.test(outline) && /[(|][.(|)\0]/.test(outline.replace(LAST_GROUP, "")));

/** A group holds qualifiers if all that follows it turns out to be empty. */
function mayEndInGroup(word: Word): boolean {
  const last = word.findLastIndex(({ value }) => value.kind !== "unknown" && patternOf(value) !== "");
  return LAST_GROUP.test(outlineOf(word.slice(0, last + 1)));
}

function collect(word: Word, globs: boolean): Value {
  const fields = new Fields(undefined, globs);
  for (const atom of word) {
    const text = liveText(atom);
    if (text !== undefined) fields.addBare(known(globs ? text.replaceAll("(", "@(") : text));
    else if (atom.kind === "nothing") fields.addEmptyList();
    else if (splits(atom.value)) fields.addElement(atom.value);
    else fields.addQuoted(atom.value);
  }
  return fields.finish()[0] ?? known("");
}

function qualified(word: Word, qualifiers: string, expander: Expander): Value[] | undefined {
  const cursor = new Cursor(qualifiers);
  const selecting = cursor.match(SELECTING);
  const modifiers = readModifiers(cursor);
  if (!cursor.done) return undefined;
  const pieces = cutAt(word, /(\()/);
  const opener = pieces.findLastIndex((atom) => liveText(atom) === "(");
  const base = collect(pieces.slice(0, opener), true);
  if (base.kind === "unknown") return [withOrigin(UNKNOWN_WORDS, base.origin)];
  const pattern = patternOf(base);
  const source = selecting.includes("D") || (base.kind === "glob" && base.source === "search") ? "search" : "shell";
  const matches: Value = {
    kind: "glob",
    pattern,
    source,
    several: true,
    optional: selecting.includes("N") || undefined,
    origin: base.origin,
  };
  const results = expander.withSurprises(matches).map((match) => {
    const changed = modified(match, modifiers, expander);
    return changed.kind === "known" && match.kind === "glob"
      ? { ...matches, pattern: escapeGlob(changed.text) }
      : asAnyNumber(changed);
  });
  // Under `NO_BARE_GLOB_QUAL`, which Claude Code sets, the same text is a part of the name.
  const asName = pattern + qualifiers;
  const namesFile =
    !/[/:]/.test(qualifiers) && qualifiers !== "*" && expander.files.matches(`${pattern}@(${qualifiers})`).length > 0;
  return namesFile || (qualifiers === "*" && !pattern.endsWith("*"))
    ? [...results, { ...matches, pattern: asName, optional: true }]
    : results;
}

/** The arguments that a word becomes through its wildcards. */
export function expandGlobs(word: Word, expander: Expander): Value[] {
  const { state } = expander;
  const outline = outlineOf(word);
  const globs = !expander.keepsWildcards && !isOn(state, "noglob");
  const isExtended = mayBeOn(state, "extendedglob") && /[#^]|.~/.test(outline);
  if (!globs || outline === "[" || !(isExtended || /[*?[(]/.test(outline)))
    return expander.withSurprises(collect(word, false));
  // A pattern without a match is an error, and so is a bracket that is not closed.
  expander.mayAbort();
  const qualifiers = LAST_GROUP.exec(outline)?.[1];
  const isOpen = reachesFurther(outline) || (qualifiers === undefined && mayEndInGroup(word));
  const isFollowed = !isExtended && !isOpen && !(outline.includes("(") && mayBeOn(state, "noglob"));
  const values = !isFollowed
    ? undefined
    : qualifiers === undefined
      ? expander.withSurprises(asMatches(collect(word, true)))
      : qualified(word, qualifiers, expander);
  if (!values) expander.unreadable("this pattern of zsh is not followed, and its qualifiers can hold code");
  return values ?? [withOrigin(UNKNOWN_WORDS, valueOfWord(word).origin)];
}

const asMatches = (value: Value): Value => (value.kind === "unknown" ? { ...value, splits: true } : value);
