import { readOperand } from "./operands.ts";
import { AT_WORD_END, DASH, NAME_CHARACTER, pattern, QUOTES, type Source, WORD_ENDS } from "./source.ts";
import { isQuote, readVariableName, readWord } from "./strings.ts";
import type { Command, Element, Expression, Redirect } from "./syntax.ts";

const COMMAND_END = pattern("[\\r\\n;|&)}]|$");
const CALL_OPERATOR = pattern(`&(?!&)|\\.(?=[${WORD_ENDS}'"$])`);
const REDIRECT = pattern("[1-6*]?>(?:&[12]|>)?");
const PARAMETER = pattern(`${DASH}[\\p{L}_?][^${WORD_ENDS}${QUOTES}.[:]*:?`);
const DASHES = pattern(`${DASH}{2}${AT_WORD_END}`);
const STOP_PARSING = pattern(`--%${AT_WORD_END}`);
const OPERAND_START = pattern(`[({${QUOTES}]|\\$\\(|@[({${QUOTES}]`);
const AFTER_VARIABLE = pattern(`${AT_WORD_END}|(?<![$@][$?^])(?:[.[]|(?<!\\})=|::)`);
/** These are words of their own even where the next word touches them. */
const LONE_SIGN = pattern(`\\]|\\.(?=[$'"])|${DASH}{2}${AT_WORD_END}`);
/** PowerShell takes the character after `:name` as plain text, whatever it is. */
const ODD_LABEL = pattern(`:[${NAME_CHARACTER}]*[${QUOTES}\`$]`);
/** Text that starts like this is a parameter, a label or a splat, wherever it stands. */
const NO_NAME = pattern(`[<:]|${DASH}|@(?![({${QUOTES}])`);

/** `$a.b` and `$a[0]` are expressions, but `$a\b` is a word with a variable in it. */
function isLoneVariable(source: Source, sigil: string): boolean {
  const at = source.position;
  const isLone =
    source.eat(sigil) && readVariableName(source) !== undefined && source.look(AFTER_VARIABLE) !== undefined;
  source.position = at;
  return isLone;
}

function readItem(source: Source): Expression {
  if (source.peek() === "<") source.fail("PowerShell has no `<`");
  if (source.look(ODD_LABEL)) source.fail("a word that starts like a label has a quote or an escape in it");
  const sign = source.match(LONE_SIGN);
  if (sign) return { kind: "text", text: sign.length > 1 ? "--" : sign };
  const isOperand = source.look(OPERAND_START) !== undefined || isLoneVariable(source, "$");
  return isOperand ? readOperand(source, { isArgument: true }) : readWord(source);
}

/** A quote makes the whole of `-m"text"` a plain word. */
function readParameter(source: Source): string | undefined {
  const parameter = source.look(PARAMETER);
  const isWord = parameter === undefined || (!parameter.endsWith(":") && isQuote(source.peek(parameter.length)));
  return isWord ? undefined : source.match(PARAMETER);
}

/** After a comma or `--`, a parameter is text, but it still ends where a parameter does. */
function readParameterAsText(source: Source): Expression | undefined {
  const text = source.match(PARAMETER);
  if (!text) return undefined;
  // Up to the quote, a backtick or `$` is plain text.
  return !text.endsWith(":") && isQuote(source.peek()) ? readWord(source, text) : { kind: "text", text };
}

/** Reads one argument, which commas make an array. */
export function readArgument(source: Source): Expression {
  const items = [readParameterAsText(source) ?? readItem(source)];
  for (;;) {
    const at = source.position;
    source.skipBlanks();
    if (!source.eat(",")) {
      source.position = at;
      return items.length === 1 && items[0] ? items[0] : { kind: "array", items };
    }
    source.skipLines();
    items.push(readParameterAsText(source) ?? readItem(source));
  }
}

function readRedirect(source: Source): Redirect | undefined {
  const start = source.position;
  const operator = source.match(REDIRECT);
  if (!operator) return undefined;
  const merges = operator.includes("&");
  if (!merges) source.skipBlanks();
  if (!merges && source.look(PARAMETER)) source.fail("a redirect has no file");
  const target = merges ? undefined : readArgument(source);
  const stream = operator[0] === ">" ? "1" : operator.charAt(0);
  return { stream, append: operator.endsWith(">>"), target, ...source.since(start) };
}

/** The redirects after an expression, as a stage that its output is piped to. */
export function readRedirectStage(source: Source): Command | undefined {
  const start = source.position;
  const redirects: Redirect[] = [];
  for (let redirect = readRedirect(source); redirect; redirect = readRedirect(source)) {
    redirects.push(redirect);
    source.skipBlanks();
  }
  if (redirects.length === 0) return undefined;
  return { kind: "command", dotted: false, elements: [], redirects, start, end: redirects.at(-1)?.end ?? start };
}

function readElement(source: Source, allowsNames: boolean): Element {
  if (source.look(STOP_PARSING)) source.fail("`--%` hands the rest of the line to the program unparsed");
  if (!source.look(OPERAND_START) && isLoneVariable(source, "@")) {
    source.position++;
    return { kind: "splat", name: readVariableName(source) ?? "" };
  }
  const parameter = allowsNames ? readParameter(source) : undefined;
  if (parameter?.endsWith(":")) {
    source.skipLines();
    return { kind: "parameter", name: parameter.slice(1, -1), value: readArgument(source) };
  }
  if (parameter) return { kind: "parameter", name: parameter.slice(1) };
  return { kind: "argument", value: readArgument(source) };
}

function readName(source: Source, isCalled: boolean): Expression {
  if (source.look(REDIRECT) || source.look(NO_NAME)) source.unexpected();
  if (isCalled) return readItem(source);
  if (source.look(OPERAND_START) || source.look(LONE_SIGN)) source.unexpected();
  const name = readWord(source);
  return name.kind === "text" ? name : source.fail("a command's name has an expansion in it");
}

export function readCommand(source: Source): Command {
  const start = source.position;
  const operator = source.match(CALL_OPERATOR);
  if (operator) source.skipLines();
  const name = readName(source, operator !== "");
  const elements: Element[] = [];
  const redirects: Redirect[] = [];
  let end = source.position;
  let allowsNames = true;
  for (source.skipBlanks(); source.look(COMMAND_END) === undefined; source.skipBlanks()) {
    const redirect = readRedirect(source);
    if (redirect) redirects.push(redirect);
    else {
      const endsNames = source.look(DASHES) !== undefined;
      elements.push(readElement(source, allowsNames));
      allowsNames &&= !endsNames;
    }
    end = source.position;
  }
  const command: Command = { kind: "command", name, dotted: operator === ".", elements, redirects, start, end };
  source.visible.push(command);
  return command;
}
