import type { Bash } from "../../../../parser/index.ts";
import { known, textOf, type Value, withOrigin } from "../../../effects/index.ts";
import type { Expander, Tildes } from "../expand.ts";
import { expandParameter, splits } from "../parameters.ts";
import { type Atom, live, quoted, valueOfWord, type Word } from "./atoms.ts";
import { expandBraces } from "./braces.ts";
import { expandGlobs } from "./globs.ts";
import { anyWords, splitWords, unlessEmpty } from "./splitting.ts";
import { expandAfterColons, expandStart } from "./tildes.ts";

type Parts = readonly Bash.Part[];

const PLAIN_WORD = /^[^*?[{~(=#^]*$/;

/** The words that one part gives. With `^`, each of them gets the text around the part. */
interface Piece {
  readonly words: readonly Word[];
  readonly distributes?: boolean;
}

const anyWordsOf = (words: readonly Word[]): Word => anyWords(words.map(valueOfWord)).map(quoted);
const textAtom = ({ text, quoted: isQuoted }: Bash.TextPart): Atom => (isQuoted ? quoted(known(text)) : live(text));

/** With `~`, wildcards and tildes in a value are live, though braces are not. */
function atomsOf(value: Value, part: Bash.ParameterPart): Word {
  if (part.quoted || value.kind !== "known" || value.text === "" || !part.zsh?.flags.includes("~"))
    return [{ kind: part.quoted ? "quoted" : "bare", value }];
  const pieces = value.text.split(/([{},])/).map((text, index) => (index % 2 === 0 ? live(text) : quoted(known(text))));
  return [...pieces, quoted(withOrigin(known(""), value.origin))];
}

/** The text around a list joins its first and last elements, whichever those are. */
const hasSureEnds = (values: readonly Value[]): boolean =>
  ![values[0], values.at(-1)].some((end) => end && splits(end));

function parameterPiece(part: Bash.ParameterPart, isAlone: boolean, expander: Expander): Piece {
  const { values, joins, operand } = expandParameter(part, expander);
  if (operand) {
    const all = substituted(operand, expander).map((word) => expandStart(word, expander));
    const words = all.filter((word) => !word.every(({ kind, value }) => kind === "bare" && textOf(value) === ""));
    if (!isAlone && words.some((word) => word.some(({ value }) => splits(value))))
      return { words: [anyWordsOf(words)] };
    return { words: part.quoted && words.length < 2 ? [[quoted(known("")), ...(words[0] ?? [])]] : words };
  }
  if (joins) return { words: [atomsOf(expander.joined(values), part)] };
  expander.frame.analysis.spend(values.length / 5);
  for (const value of values) expander.charge(value);
  const distributes = part.zsh?.flags.includes("^");
  if (values.length === 0 && part.quoted && !distributes) return { words: [[{ kind: "nothing", value: known("") }]] };
  const isExact = isAlone || distributes || hasSureEnds(values);
  return { words: (isExact ? values : anyWords(values)).map((value) => atomsOf(value, part)), distributes };
}

function pieceOf(part: Bash.Part, isAlone: boolean, expander: Expander): Piece {
  if (part.kind === "text") return { words: [[textAtom(part)]] };
  if (part.kind === "parameter") return parameterPiece(part, isAlone, expander);
  const value = expander.substitute(part);
  if (part.kind !== "command" || part.quoted) return { words: [[quoted(value)]] };
  const words = splitWords(value, expander);
  const isExact = isAlone || words.length < 2 || value.kind !== "glob" || !splits(value);
  return { words: (isExact ? words : anyWords(words)).map((word) => [{ kind: "bare", value: word }]) };
}

/** The words that the expansions in one written word give, before braces, tildes and wildcards. */
function substituted(parts: Parts, expander: Expander): Word[] {
  const pieces = parts.map((part) => pieceOf(part, parts.length === 1, expander));
  const done: Word[] = [];
  let open: Atom[][] = [[]];
  let isDistributed = false;
  for (const { words, distributes } of pieces) {
    expander.frame.analysis.spend((open.length * words.length * (distributes ? pieces.length : 1)) / 20);
    isDistributed ||= distributes === true;
    const isLoose = words.some((word) =>
      word.some(({ value }) => (distributes ? value.kind === "unknown" : true) && splits(value)),
    );
    if (isDistributed && (isLoose || (!distributes && words.length > 1)))
      return [anyWordsOf(pieces.flatMap((piece) => piece.words))];
    if (distributes) open = open.flatMap((start) => words.map((word) => [...start, ...word]));
    else
      for (const [index, word] of words.entries()) {
        if (index > 0) done.push(...open.splice(0, 1, []));
        for (const start of open) for (const atom of word) start.push(atom);
      }
  }
  return [...done, ...open];
}

export function fields(parts: Parts, inArray: boolean, expander: Expander): Value[] {
  const [only] = parts;
  if (parts.length === 1 && only?.kind === "text" && (only.quoted || PLAIN_WORD.test(only.text)))
    return [known(only.text)];
  return substituted(parts, expander).flatMap((word) => {
    if (word.every(({ kind }) => kind === "nothing")) return [];
    const values = expandBraces(word, expander.frame.analysis).flatMap((one) =>
      expandGlobs((inArray ? expandAfterColons : expandStart)(one, expander), expander),
    );
    return word.every(({ kind }) => kind === "bare") ? values.flatMap(unlessEmpty) : values;
  });
}

function textAtoms(part: Bash.Part, expander: Expander, isOperand = false): Word {
  if (part.kind === "text") return [textAtom(part)];
  if (part.kind !== "parameter") return [quoted(expander.substitute(part))];
  // Where one word is wanted, nothing is split.
  const zsh = part.zsh && { ...part.zsh, splitAt: undefined, flags: part.zsh.flags.replace("=", "") };
  const { values, operand } = expandParameter({ ...part, zsh }, expander);
  if (operand)
    return expandStart(
      operand.flatMap((inner) => textAtoms(inner, expander, true)),
      expander,
    );
  const joined = expander.joined(isOperand && !part.quoted ? values.flatMap(unlessEmpty) : values);
  return atomsOf(joined.kind === "glob" && joined.several ? { ...joined, optional: true } : joined, part);
}

export function value(parts: Parts, tildes: Tildes, expander: Expander): Value {
  const word = parts.flatMap((part) => textAtoms(part, expander));
  if (tildes === "none") return valueOfWord(word);
  return valueOfWord((tildes === "assignment" ? expandAfterColons : expandStart)(word, expander));
}
