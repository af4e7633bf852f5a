import { known, NUMBER, shapeOf, textOf, UNKNOWN_WORDS, withOrigin } from "../../../effects/index.ts";
import type { Analysis } from "../../../evaluate/index.ts";
import { range } from "../braces.ts";
import { cutAt, liveText, quoted, valueOfWord, type Word } from "./atoms.ts";

const SAME_AS_BASH =
  /^(?:(?:0|-?[1-9]\d*|0\d+)\.\.(?:0|-?[1-9]\d*|0\d+)(?:\.\.[1-9]\d*)?|[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z])$/;
const MAY_BE_RANGE = /^(?:.\.\..|-?\d*\.\.-?\d*(?:\.\.-?\d*)?)$/su;

/** The words of `{1..3}`. Its ends may come from variables. */
function rangeOf(inside: Word): Word[] | undefined {
  const value = valueOfWord(inside);
  const text = shapeOf(value);
  const anything = [[quoted(withOrigin(UNKNOWN_WORDS, value.origin))]];
  if (text === undefined) return inside.some((atom) => textOf(atom.value)?.includes("..")) ? anything : undefined;
  if (!SAME_AS_BASH.test(text)) return MAY_BE_RANGE.test(text) ? anything : undefined;
  const numbers = [[quoted({ ...NUMBER, optional: value.kind === "glob" || undefined })]];
  const words = value.kind === "known" ? range(text) : undefined;
  return words?.map(([part]) => (part?.kind === "text" ? [quoted(known(part.text))] : (numbers[0] ?? []))) ?? numbers;
}

/** The alternatives of the group that opens here, and where it ends. */
function groupAt(word: Word, open: number): { readonly middles: Word[]; readonly end: number } | undefined {
  const cuts = [open];
  let level = 0;
  for (let end = open + 1; end < word.length; end++) {
    const text = liveText(word[end]);
    if (text === "{") level++;
    else if (text === "," && level === 0) cuts.push(end);
    else if (text === "}" && level-- === 0) {
      const pieces = cuts.map((cut, index) => word.slice(cut + 1, cuts[index + 1] ?? end));
      const middles = pieces.length > 1 ? pieces : rangeOf(pieces[0] ?? []);
      return middles && { middles, end };
    }
  }
  return undefined;
}

function expandFrom(word: Word, start: number, analysis: Analysis): Word[] {
  for (let open = start; open < word.length; open++) {
    if (liveText(word[open]) !== "{") continue;
    analysis.spend((word.length - open) / 50);
    const group = groupAt(word, open);
    if (!group) continue;
    analysis.spend(group.middles.length * (1 + word.length / 100));
    const [before, after] = [word.slice(0, open), word.slice(group.end + 1)];
    return analysis.deeper(() =>
      group.middles.flatMap((middle) => expandFrom([...before, ...middle, ...after], open, analysis)),
    );
  }
  return [word];
}

/** zsh expands braces after variables and commands, which is the other way round from bash. */
export function expandBraces(word: Word, analysis: Analysis): Word[] {
  if (!word.some((atom) => liveText(atom)?.includes("{"))) return [word];
  // An array of several words would part the braces from each other.
  if (word.some(({ value }) => value.kind === "unknown" && value.splits))
    return [[quoted(withOrigin(UNKNOWN_WORDS, valueOfWord(word).origin))]];
  return expandFrom(cutAt(word, /([{},])/), 0, analysis);
}
