import { addText } from "./parts.ts";
import { type Quoting, readAnsiString, readEnclosed, readEscapedUpTo, readExpandable } from "./quoting.ts";
import type { Source } from "./source.ts";
import type { ParameterPart, Part } from "./syntax.ts";

const NAME_START = /[A-Za-z_]/;
const NAME_TEXT = /\w+/y;
const NUMBER = /\d+/y;
const SPECIAL_PARAMETER = /[\d@*#?$!-]/y;

export const DEFAULTING = [":-", ":=", ":?", ":+", "-", "=", "?", "+"];
export const OPERATORS = [...DEFAULTING, "##", "#", "%%", "%", "//", "/#", "/%", "/", "^^", "^", ",,", ",", "@", ":"];

/** A run of characters that line continuations may break up. */
function readRun(source: Source, pattern: RegExp): string {
  let text = "";
  for (let run = source.match(pattern); run; run = source.peek() && source.match(pattern)) text += run;
  return text;
}

const readName = (source: Source): string =>
  NAME_START.test(source.peek()) ? readRun(source, NAME_TEXT) : source.match(SPECIAL_PARAMETER);

export function readSubscript(source: Source): Part[] | undefined {
  if (!source.eat("[")) return undefined;
  const subscript = source.nested(() => readEnclosed(source, { closers: "]", opener: "[", arithmetic: true }));
  source.position++;
  return subscript;
}

/** `${#}` and `${!}` are parameters; `${#x}` and `${!x}` have a prefix. */
function readPrefix(source: Source): "#" | "!" | undefined {
  const start = source.position;
  const prefix = source.eatOneOf(["#", "!"]);
  if (prefix && (/[\w@*]/.test(source.peek()) || source.sees("#}") || source.sees("?}"))) return prefix;
  source.position = start;
  return undefined;
}

/** What follows a parameter's operator, up to the closing brace. */
export function readOperands(
  source: Source,
  operator: string | undefined,
  quoting: Quoting,
): Pick<ParameterPart, "operand" | "replacement"> {
  const replaces = operator?.startsWith("/");
  // Right after `//`, a slash belongs to the pattern.
  const startsWithSlash = operator === "//" && source.eat("/");
  const operand = operator
    ? readEnclosed(source, {
        closers: replaces ? "/}" : "}",
        arithmetic: operator === ":",
        quoting: DEFAULTING.includes(operator) ? quoting : "none",
      })
    : undefined;
  if (startsWithSlash) operand?.unshift({ kind: "text", text: "/", quoted: false });
  const replacement =
    replaces && source.eat("/")
      ? readEnclosed(source, { closers: "}", quoting: source.zsh ? quoting : "none" })
      : undefined;
  return { operand, replacement };
}

function readBracedParameter(source: Source, quoting: Quoting): ParameterPart {
  const start = source.offset - 2;
  const prefix = readPrefix(source);
  const name = /\d/.test(source.peek()) ? readRun(source, NUMBER) : readName(source);
  const subscript = readSubscript(source);
  const operator = source.eatOneOf(prefix === "!" ? [...OPERATORS, "*"] : OPERATORS);
  const { operand, replacement } = readOperands(source, operator, quoting);
  if (name === "" || !source.eat("}")) throw source.error("a ${…} is malformed", start);
  return { kind: "parameter", name, quoted: quoting !== "none", prefix, subscript, operator, operand, replacement };
}

/** After `((`: bash takes it as arithmetic only if the inner parenthesis closes right before the outer one. */
function closesAsArithmetic({ text, position, zsh }: Source): boolean {
  let depth = 0;
  let quote = "";
  for (let index = position; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === "\\" && quote !== "'") index++;
    else if (quote) quote = character === quote ? "" : quote;
    else if (!zsh && "'\"`".includes(character)) quote = character;
    else if (character === "(") depth++;
    else if (character === ")" && depth-- === 0) return text[index + 1] === ")" || text[index + 1] === "\\";
  }
  return true;
}

/** Reads `((…))` if that comes next and is not a subshell in a subshell. */
export function readArithmetic(source: Source): Part[] | undefined {
  const start = source.position;
  if (!source.eat("((") || !closesAsArithmetic(source)) {
    source.position = start;
    return undefined;
  }
  const expression = source.nested(() => readEnclosed(source, { closers: ")", opener: "(", arithmetic: true }));
  if (!source.eat("))")) throw source.error("a closing )) is missing");
  return expression;
}

function readParameter(source: Source, quoting: Quoting): Part | undefined {
  const name = readName(source);
  if (name) return { kind: "parameter", name, quoted: quoting !== "none", bare: true };
  return source.eat("{") ? source.nested(() => readBracedParameter(source, quoting)) : undefined;
}

function readAfterDollar(source: Source, quoting: Quoting): Part | undefined {
  const quoted = quoting !== "none";
  const parameter = source.zsh ? source.zsh.readParameter(source, quoting) : readParameter(source, quoting);
  if (parameter) return parameter;
  const expression = readArithmetic(source) ?? readSubscript(source);
  if (expression) return { kind: "arithmetic", expression, quoted };
  if (!source.eat("(")) return undefined;
  return { kind: "command", body: source.nested(() => source.reading.readCommands(source, true)), quoted };
}

export function readDollar(source: Source, parts: Part[], quoting: Quoting): void {
  source.count("expansions");
  source.position++;
  const part = readAfterDollar(source, quoting);
  if (part) parts.push(part);
  else if (quoting === "none" && source.eat("'")) addText(parts, readAnsiString(source), true);
  else if (quoting === "none" && !source.zsh && source.eat('"')) readExpandable(source, parts, "double");
  else addText(parts, "$", quoting !== "none");
}

/** Bash finds the closing backtick without regard to quotes, unescapes what lies between, and reads that again. */
export function readBackticks(source: Source, parts: Part[], quoting: Quoting): void {
  source.count("expansions");
  const from = ++source.position;
  const escapes = quoting === "double" ? /\\(?:([$`\\"])|\n)/g : /\\(?:([$`\\])|\n)/g;
  const text = readEscapedUpTo(source, "`");
  // Brace expansion takes such a quote for the end of the string, and rewrites the command before it is read.
  if (
    (quoting !== "none" || source.reading.depth > 0) &&
    /(?<!\\)(?:\\\\)*"/.test(text) &&
    /\{[^{}]*(?:,|\.\.)/.test(text)
  )
    throw source.error("quoted backticks hold both quotes and braces", source.offset - text.length - 2);
  const fragment = source.fragment(text.replace(escapes, "$1"), from);
  const body = source.nested(() => source.reading.readCommands(fragment, false));
  const quoted = quoting !== "none";
  parts.push({ kind: "command", body, quoted, hidesQuotes: quoted && text.includes('"') });
}
