/** Where a value that follows a name ends. Commands hold JSON, YAML, URLs and code too, so this is not a shell parser. */

export type Range = readonly [start: number, end: number];

const CLOSERS = " \t\r\n;&|<>),}]";
const BARE_END = " \t\r\n;&|<>";
const SUBSTITUTION = /\$\(|`/;
/** A value that switches a secret off or names its file, and is not one. */
const NO_SECRET = /^(?:"|true|false|null|none|\[\]|\{\}|[~.]\/\S*|\$\{\{[^}]*\}\})?$/i;
/** A variable. `$abc` may as well be a password, so a bare lower-case name must say that it holds a secret. */
const REFERENCE =
  /^(?:[Bb]earer |Basic |token )?\\?\$(?:(?:[Ee]nv:)?[A-Z\d_]+|\w*(?:[Pp]ass|[Ss]ecret|[Tt]oken|[Kk]ey)\w*|\{!?\w+(?::?[-?+])?\})$/;

const isQuote = (character: string | undefined): character is string => character === '"' || character === "'";

/** The index of the quote that closes a string, or the end of the text. */
function closingQuote(text: string, from: number, quote: string): number {
  let at = from;
  while (at < text.length && !text.startsWith(quote, at)) at += text[at] === "\\" && quote === '"' ? 2 : 1;
  return Math.min(at, text.length);
}

function wordEnd(text: string, start: number): number {
  let at = start;
  for (let character = text[at]; character !== undefined && !BARE_END.includes(character); character = text[at]) {
    if (isQuote(character)) {
      // Such a quote closes a string that began before the value.
      if ((at === start ? " \n" : CLOSERS).includes(text[at + 1] ?? " ")) break;
      at = closingQuote(text, at + 1, character) + 1;
      if (CLOSERS.includes(text[at] ?? " ")) break;
    } else if (character === "\\" && text[at + 1] === '"') break;
    else at += character === "\\" ? 2 : 1;
  }
  return Math.min(at, text.length);
}

/** The shell word or string at `start`, without the quotes around it. */
export function wordAt(text: string, start: number): Range {
  if (text.startsWith('\\"', start)) return [start + 2, closingQuote(text, start + 2, '\\"')];
  const end = wordEnd(text, start);
  return end - start > 1 && isQuote(text[start]) && text[end - 1] === text[start] ? [start + 1, end - 1] : [start, end];
}

/** The rest of a string that holds both the name and the value, as `"Cookie: a=1; b=2"` does. */
export function restOfString(text: string, start: number, quote: string | undefined): Range | undefined {
  return isQuote(quote) && !isQuote(text[start]) ? [start, closingQuote(text, start, quote)] : undefined;
}

/** The part of a value to hide. A command that computes the value stays readable: the log is there to show it. */
export function literalPart(text: string, [start, end]: Range): Range | undefined {
  const value = text.slice(start, end);
  const isVerbatim = text[start - 1] === "'";
  const computed = isVerbatim ? -1 : value.search(SUBSTITUTION);
  const literal = computed < 0 ? value : value.slice(0, computed);
  const isSecret = !NO_SECRET.test(literal) && (isVerbatim || literal.length > 200 || !REFERENCE.test(literal));
  return isSecret ? [start, start + literal.length] : undefined;
}
