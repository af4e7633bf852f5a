import { decodeEscapes } from "../escapes.ts";
import { bareText } from "../parts.ts";
import type { Enclosure } from "../quoting.ts";
import { OPERATORS } from "../simple-command.ts";
import type { Source } from "../source.ts";
import type { Part, RedirectOperator } from "../syntax.ts";
import { readPatternGroup } from "../words.ts";

const NUMBER_RANGE = /<\d*-\d*>/y;
/** The escapes of `$'…'` that zsh reads as bash does. */
const COMMON_ESCAPES = /\\(?:[abeEfnrtv\\'"]|[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5})/g;

/** The unquoted text of these parts, with a letter for each of the others. */
const unquoted = (parts: readonly Part[]): string => parts.map((part) => bareText([part]) ?? "q").join("");

export function readWordPart(source: Source, parts: Part[], isArgument: boolean): boolean {
  if (source.look(NUMBER_RANGE)) throw source.error("zsh's pattern for a range of numbers is not followed");
  if (source.peek() !== "(" || source.sees("()")) return false;
  if (bareText(parts) === "=") {
    source.position++;
    parts[0] = {
      kind: "process",
      body: source.nested(() => source.reading.readCommands(source, true)),
      direction: "=",
    };
    return true;
  }
  if (isArgument) readPatternGroup(source, parts);
  return isArgument;
}

export function readRedirectOperator(source: Source): RedirectOperator | undefined {
  const operator = source.eat(">>&") ? "&>>" : source.eatOneOf(OPERATORS);
  if (source.peek() === "(") throw source.unexpected();
  // These only override `noclobber`.
  const isForced = operator !== undefined && !/^<|\|/.test(operator) && source.eatOneOf(["!", "|"]) !== undefined;
  return isForced && operator === ">&" ? "&>" : operator;
}

/** After a `$`, between two signs, or before a redirect or parenthesis. */
const SPLITS_TOKEN = /(?<=\$)\\\n|(?<=[=<>&|;(){}!+#])\\\n[^\s\w]|(?<=\S)\\\n[<>&(]/y;

/** Bash joins the lines before it looks for tokens, and zsh only for some. */
export function checkContinuation(source: Source): void {
  if (source.look(SPLITS_TOKEN)) throw source.error("a line is continued in the middle of a token");
}

export function checkWord(source: Source, parts: readonly Part[]): void {
  const last = parts.at(-1);
  if (last?.kind !== "text" || last.quoted || !last.text.endsWith("}")) return;
  if (/^\{\w+\}$/.test(last.text) && source.look(/(?:[ \t]|\\\n)+(?:\d?[<>]|&>)|&>/y))
    throw source.error("zsh takes a name in braces before a redirect for a descriptor");
  let open = 0;
  for (const character of unquoted(parts).slice(0, -1))
    open = character === "{" ? open + 1 : character === "}" ? Math.max(0, open - 1) : open;
  if (open === 0)
    throw source.error("zsh takes the } at the end of this word for the end of a block", source.offset - 1);
}

/** Refuses text whose end zsh would find somewhere else, or in which it would look for qualifiers. */
export function checkEnclosed(source: Source, parts: readonly Part[], { closers, arithmetic }: Enclosure): void {
  const isMisread = arithmetic
    ? parts.some((part) => part.kind === "text" && part.quoted && /[()[\]}]/.test(part.text))
    : parts.some(({ kind }) => kind === "process") ||
      (closers === ")" ? /[;&<>\n]|^#|\([#)]/ : /\{/).test(unquoted(parts));
  if (isMisread) throw source.error("zsh reads the text between these brackets differently");
}

export function checkEscapes(source: Source, text: string): void {
  // zsh keeps a NUL, which then cuts an argument short. As the delimiter of `read` it means what it does in bash.
  const isDelimiter = source.text.endsWith("-d $'\\0'", source.position);
  // Beside an empty expansion, an empty string of this kind leaves no word.
  if (
    text === "" ||
    text.replace(COMMON_ESCAPES, "").includes("\\") ||
    (decodeEscapes(text, "string").includes("\0") && !isDelimiter)
  )
    throw source.error("zsh reads this $'…' differently", source.offset - text.length - 3);
}
