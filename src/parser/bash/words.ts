import { readSubscript } from "./expansions.ts";
import { addText, bareText } from "./parts.ts";
import { readEnclosed, readProcessSubstitution, readSpecial } from "./quoting.ts";
import type { Source } from "./source.ts";
import type { Assignment, Part, Word } from "./syntax.ts";

const PLAIN_TEXT = /[^ \t\n;&|()<>'"\\$`\r\f\v\ufeff]+/y;
const NAME_TEXT = /\w+/y;
/** As most commands' names are. It can be no assignment. */
const WHOLE_WORD = /(?=\w{1,30}(?: |$))/y;

/** Bash takes these as word characters, but an editor or another shell shows them as blanks or not at all. */
const INVISIBLE: Readonly<Record<string, string>> = {
  "\r": "a carriage return (a Windows line ending)",
  "\f": "a form feed",
  "\v": "a vertical tab",
  "\ufeff": "a byte order mark",
};

/**
 * - `command`: the first word, where `!(a)` is a negated subshell and `f*()` defines a function.
 * - `regex`: after `=~`, where parentheses and `|` belong to the word.
 */
export type WordMode = "command" | "argument" | "regex";

function opensPattern(parts: readonly Part[], mode: WordMode): boolean {
  if (mode !== "argument") return mode === "regex";
  const last = parts.at(-1);
  return last?.kind === "text" && !last.quoted && "?*+@!".includes(last.text.slice(-1));
}

export function readPatternGroup(source: Source, parts: Part[]): void {
  source.position++;
  addText(parts, "(", false);
  for (const part of source.nested(() => readEnclosed(source, { closers: ")", opener: "(" }))) {
    if (part.kind === "text") addText(parts, part.text, part.quoted);
    else parts.push(part);
  }
  source.position++;
  addText(parts, ")", false);
}

function readParts(source: Source, mode: WordMode): Part[] {
  const text = source.match(PLAIN_TEXT);
  const parts: Part[] = text ? [{ kind: "text", text, quoted: false }] : [];
  for (;;) {
    source.checkSize();
    const next = source.peek();
    if (next === " " || next === "" || "\t\n;&)".includes(next)) break;
    const plain = source.match(PLAIN_TEXT);
    if (plain) addText(parts, plain, false);
    else if (source.zsh?.readWordPart(source, parts, mode === "argument")) continue;
    else if (next === "(") {
      if (source.zsh || !opensPattern(parts, mode)) break;
      readPatternGroup(source, parts);
    } else if (next === "|") {
      if (mode !== "regex") break;
      addText(parts, source.text.charAt(source.position++), false);
    } else if (next === "<" || next === ">") {
      if (!readProcessSubstitution(source, parts)) break;
    } else if (!readSpecial(source, parts, next) && INVISIBLE[next]) {
      throw source.error(`it has ${INVISIBLE[next]} outside quotes`);
    }
  }
  return parts;
}

/** The word that starts here. It has no parts if an operator or the end comes next. */
export function readWord(source: Source, mode: WordMode = "argument"): Word {
  const start = source.offset;
  // In zsh a lone `}` ends the command, wherever it stands.
  const parts = source.zsh && seesKeyword(source, "}") ? [] : readParts(source, mode);
  source.zsh?.checkWord(source, parts);
  return { parts, start, end: source.offset };
}

export function expectWord(source: Source, mode?: WordMode): Word {
  source.skipBlanks();
  const word = readWord(source, mode);
  if (word.parts.length === 0) throw source.unexpected();
  return word;
}

/** Whether the word that starts here is exactly `keyword`. */
export function seesKeyword(source: Source, keyword: string): boolean {
  const start = source.position;
  const found =
    source.eat(keyword) && " \t\n;&|()<>".includes(source.peek()) && !source.sees("<(") && !source.sees(">(");
  source.position = start;
  return found;
}

export function eatKeyword(source: Source, keyword: string): boolean {
  source.skipBlanks();
  return seesKeyword(source, keyword) && source.eat(keyword);
}

function readElements(source: Source, awaitsHeredoc: boolean): Word[] {
  const elements: Word[] = [];
  for (let next = source.skipBlanks(); next !== ")"; next = source.skipBlanks()) {
    // Bash 5.2 loses the heredoc here, and may go on to run its body as commands.
    if (next === "\n" && awaitsHeredoc) throw source.error("an array goes on where a heredoc's body is due");
    if (next === "\n") source.position++;
    else elements.push(expectWord(source));
  }
  source.position++;
  if (readWord(source).parts.length > 0) throw source.error("text follows an array's closing parenthesis");
  return elements;
}

function readVariableName(source: Source): string {
  let name = "";
  while (/\w/.test(source.peek())) name += source.match(NAME_TEXT);
  return /^\D/.test(name) ? name : "";
}

/** Reads `name=value` if that comes next. Only before a command may the name have a subscript with blanks in it. */
export function readAssignment(source: Source, beforeCommand: boolean, awaitsHeredoc: boolean): Assignment | undefined {
  if (source.look(WHOLE_WORD) !== undefined) return undefined;
  const { position, offset: start } = source;
  const name = readVariableName(source);
  const subscript = name && beforeCommand ? readSubscript(source) : undefined;
  const operator = name && source.eatOneOf(["=", "+="]);
  if (!operator) {
    if (subscript) throw source.error("a command's name has a subscript", start);
    source.position = position;
    return undefined;
  }
  const elements = source.eat("(") ? readElements(source, awaitsHeredoc) : undefined;
  const value = elements ? [] : readParts(source, "argument");
  return { name, subscript, append: operator === "+=", value, elements, start, end: source.offset };
}

export const wordText = (word: Word): string | undefined => bareText(word.parts);
