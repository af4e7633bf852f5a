import { Cursor } from "../cursor.ts";

export interface Token {
  readonly kind: "name" | "number" | "string" | "regex" | "symbol";
  /** For a string, its value. */
  readonly text: string;
}

const SYMBOL = /\|&|\|\||&&|>>|\+\+|--|\*\*=?|[-+*/%^=!<>]=|!~|./sy;
const KEYWORDS_BEFORE_VALUE = new Set(["print", "printf", "return", "case", "do", "else", "in", "exit"]);
const CONDITION_KEYWORDS = new Set(["if", "while", "for"]);
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

export function unescapeAwk(text: string): string {
  return text.replace(
    /\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|(.))/gs,
    (_all, octal?: string, hex?: string, other = "") => {
      if (octal ?? hex) return String.fromCharCode(Number.parseInt(octal ?? hex ?? "", octal ? 8 : 16));
      return ESCAPES[other] ?? other;
    },
  );
}

export const isSymbol = (token: Token | undefined, ...texts: readonly string[]): boolean =>
  token?.kind === "symbol" && texts.includes(token.text);

export const isName = (token: Token | undefined, ...texts: readonly string[]): boolean =>
  token?.kind === "name" && texts.includes(token.text);

/** After a value a slash divides; anywhere else it opens a regular expression. */
function endsValue(token: Token | undefined): boolean {
  if (token?.kind === "symbol") return isSymbol(token, ")", "]", "++", "--");
  return token !== undefined && !(token.kind === "name" && KEYWORDS_BEFORE_VALUE.has(token.text));
}

/** Unlike POSIX, awk lets a backslash escape the next character inside brackets. */
function takeRegex(cursor: Cursor): boolean {
  let inBrackets = false;
  while (!cursor.done && cursor.peek() !== "\n") {
    if (inBrackets && cursor.match(/\[:\w{1,10}:\]/y)) continue;
    const character = cursor.take();
    if (character === "\\") cursor.take();
    else if (inBrackets) inBrackets = character !== "]";
    else if (character === "/") return true;
    else if (character === "[") {
      inBrackets = true;
      cursor.match(/\^?\]?/y);
    }
  }
  return false;
}

function takeToken(cursor: Cursor, slashDivides: boolean): Token | undefined {
  const name = cursor.match(/[A-Za-z_]\w*/y);
  if (name) return { kind: "name", text: name };
  const number = cursor.match(/\d+(?:\.\d*)?(?:[eE][-+]?\d+)?/y);
  if (number) return { kind: "number", text: number };
  if (cursor.match(/"/y)) {
    const text = cursor.delimited('"', "text");
    return text === undefined ? undefined : { kind: "string", text: unescapeAwk(text) };
  }
  if (!slashDivides && cursor.match(/\//y)) {
    const start = cursor.position;
    return takeRegex(cursor) ? { kind: "regex", text: cursor.text.slice(start, cursor.position - 1) } : undefined;
  }
  return { kind: "symbol", text: cursor.match(SYMBOL) };
}

/** The tokens of an awk program, with `;` for each newline that ends a statement. Undefined if a literal is left open. */
export function awkTokens(code: string): Token[] | undefined {
  const cursor = new Cursor(code);
  const tokens: Token[] = [];
  const openConditions: boolean[] = [];
  let afterCondition = false;
  while (!cursor.done) {
    if (cursor.match(/[ \t\r]+|\\\r?\n|#[^\n]*/y)) continue;
    const previous = tokens.at(-1);
    if (cursor.match(/\n/y)) {
      if (previous && !isSymbol(previous, ",", "{", "&&", "||", "?", ":", ";"))
        tokens.push({ kind: "symbol", text: ";" });
      continue;
    }
    const token = takeToken(cursor, endsValue(previous) && !afterCondition);
    if (!token) return undefined;
    if (isSymbol(token, "(")) openConditions.push(previous?.kind === "name" && CONDITION_KEYWORDS.has(previous.text));
    afterCondition = isSymbol(token, ")") && openConditions.pop() === true;
    tokens.push(token);
  }
  return tokens;
}

/** No file name or command is built from more tokens than this, and the bound keeps scanning linear. */
const LONGEST_EXPRESSION = 200;
const TOO_LONG: readonly Token[] = [{ kind: "symbol", text: "" }];

/** The expression that starts at `start`, or with `step` -1 ends there, up to one of `stops` or an enclosing bracket. */
export function expressionAt(
  tokens: readonly Token[],
  start: number,
  stops: readonly string[],
  step = 1,
): readonly Token[] {
  const found: Token[] = [];
  let depth = 0;
  for (let index = start, token = tokens[index]; token; index += step, token = tokens[index]) {
    if (isSymbol(token, "(", "[")) depth += step;
    else if (isSymbol(token, ")", "]")) depth -= step;
    if (depth < 0 || isSymbol(token, ";", "{", "}") || (depth === 0 && isSymbol(token, ...stops))) break;
    if (found.push(token) > LONGEST_EXPRESSION) return TOO_LONG;
  }
  return step > 0 ? found : found.reverse();
}
