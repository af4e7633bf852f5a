import { installedProgram } from "../../../catalogue/core/index.ts";
import { prefixOf, textOf, UNKNOWN, type Value, withOrigin } from "../../../effects/index.ts";
import type { Expander } from "../expand.ts";
import { lookUp, splits } from "../parameters.ts";
import { type Atom, live, liveText, quoted, valueOfWord, type Word } from "./atoms.ts";

const mayBeEmpty = (value: Value): boolean =>
  value.kind === "known"
    ? value.text === ""
    : value.kind === "glob"
      ? !!value.optional
      : !value.prefix && !value.suffix;

const unknownFrom = (word: Word): Atom => quoted(withOrigin(UNKNOWN, valueOfWord(word).origin));

/** The word without its first `count` characters, which are known. */
function dropped(word: Word, count: number): Word {
  let left = count;
  return word.map((atom) => {
    const text = textOf(atom.value);
    if (text === undefined || left === 0) return atom;
    const cut = Math.min(left, text.length);
    left -= cut;
    return { ...atom, value: { kind: "known", text: text.slice(cut), origin: atom.value.origin } };
  });
}

function withTilde(word: Word, expander: Expander): Word {
  const value = valueOfWord(word);
  const [, user = "", next] = /^~([\w.+-]*)(.?)/s.exec(prefixOf(value)) ?? [];
  if (next === "" && value.kind !== "known") return [unknownFrom(word)];
  if (next !== "" && next !== "/") return word;
  // A variable that holds a path names a folder too.
  const isNamed = /^\w/.test(user);
  if (isNamed) expander.mayAbort();
  const folder = isNamed && lookUp(user, expander) ? UNKNOWN : expander.tilde(user);
  return [quoted(folder), ...dropped(word, user.length + 1)];
}

/** `=node` is where that program is. If there is none it is an error, or under `NO_EQUALS` the word itself. */
function withEquals(word: Word, expander: Expander): Word {
  const name = textOf(valueOfWord(word))?.slice(1);
  if (name === "") return word;
  expander.mayAbort();
  if (name === undefined || name.includes("/")) return [unknownFrom(word)];
  return /^(?:\w[\w.+-]*|\[)$/.test(name) ? [quoted(installedProgram(name))] : word;
}

/** Expands a `~` or `=` that starts the word, once all before it has turned out empty. */
export function expandStart(word: Word, expander: Expander): Word {
  const at = word.findIndex((atom) => /^[~=]/.test(liveText(atom) ?? ""));
  if (at < 0) return word;
  const [before, rest] = [word.slice(0, at), word.slice(at)];
  if (before.every(({ value }) => textOf(value) === ""))
    return (liveText(rest[0])?.[0] === "~" ? withTilde : withEquals)(rest, expander);
  const last = before.at(-1)?.value;
  const mayStart = before.every(({ value }) => mayBeEmpty(value)) || (last && splits(last) && mayBeEmpty(last));
  return mayStart ? [...before, unknownFrom(rest)] : word;
}

/** In an assignment they also expand after each colon. */
export function expandAfterColons(word: Word, expander: Expander): Word {
  if (!word.some((atom) => /[~=]/.test(liveText(atom) ?? ""))) return word;
  const entries: Atom[][] = [[]];
  for (const atom of word) {
    const { value } = atom;
    const pieces = value.kind === "known" ? value.text.split(":").map((text) => ({ ...value, text })) : [value];
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) entries.push([]);
      entries.at(-1)?.push({ ...atom, value: piece });
    }
  }
  expander.frame.analysis.spend(entries.length / 2);
  return entries.flatMap((entry, index) => [...(index > 0 ? [live(":")] : []), ...expandStart(entry, expander)]);
}
