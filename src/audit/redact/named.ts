import { literalPart, type Range, restOfString, wordAt } from "./values.ts";

/** Finds the few places worth a closer look. */
const HINT = /pass|pw|secret|token|key|auth|cred|cookie|sig|dsn|_pat/gi;
const NAME_CHARACTER = /[\w-]/;
const SECRET_NAME =
  /(?:secret|passw(?:or)?d|passphrase|token|credentials?)(?:_|\d|$)|(?:(?:^|_|store|key|ssh)pass|(?:^|_)pwd?|_pat|(?:api|app|auth|access|secret|private|master|[a-z\d]_)key|(?:^|_)auth|authorization|cookie|(?:^|_)sig(?:nature)?|_dsn)(?:_?\d+)?$/;
const ABOUT_A_SECRET =
  /^no_|_(?:file|path|dir|name|id|ids|arn|url|uri|endpoint|stdin|type|length|count|limit|ttl|env|helper)$|(?:public|primary|foreign|sort|cache|partition)_key$/;
/** `=`, `:`, `:=` or `=>`, perhaps after the quote and bracket that close the name. */
const SEPARATOR = /(\\?["']\]?)?[ \t]{0,40}(?:=>|:=|=(?!=)|:(?![:/]))/y;
/** What stands between a name and a string in code: a type, a bracket or comma, a fallback, or Kubernetes' `value:`. */
const BEFORE_STRING =
  /(?:(?:\??: ?| )[\w&.<>[\]| ]{1,40}=(?!=) ?|\(|\\?["'], ?|(?:\\?["'][\])])? ?(?:\|\||\?\?| or) ?)(?=\\?["'`])|["']?\s{1,40}value: /y;
const BLANKS = /[ \t]*/y;
const ELEMENT_TEXT = /[^<\n]{1,1024}(?=<\/)/y;
const SCHEME = /(?:Bearer|Basic|Token|Digest|Bot) +/iy;
const SETTER = /(?:\bset|\bsetx|\bsetenv|\bconfig|\bENV|#define|\blogin \S+|-[gUx]+) +(?:--\w+ +)?\S*$/;

/** `before` is the character before the name. A plain `key` is a secret only in a URL. */
export function isSecretName(name: string, before = ""): boolean {
  if (name === "KEY" || (name.toLowerCase() === "key" && (before === "?" || before === "&"))) return true;
  const words = name
    .replace(/^-+/, "")
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toLowerCase();
  return name !== "PWD" && SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words);
}

/** The index after `pattern`, if it matches at `index`. */
function after(pattern: RegExp, text: string, index: number): number | undefined {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function valueAfter(text: string, nameStart: number, nameEnd: number): Range | undefined {
  const stringStart = after(BEFORE_STRING, text, nameEnd);
  if (stringStart !== undefined) return wordAt(text, stringStart);
  if (text[nameStart - 1] === "<" && text[nameEnd] === ">")
    return [nameEnd + 1, after(ELEMENT_TEXT, text, nameEnd + 1) ?? nameEnd + 1];
  const separatorEnd = after(SEPARATOR, text, nameEnd);
  const from = separatorEnd ?? nameEnd;
  const start = after(BLANKS, text, from) ?? from;
  if (separatorEnd === undefined) {
    const takesWord = text[nameStart] === "-" || SETTER.test(text.slice(Math.max(0, nameStart - 100), nameStart));
    return takesWord && start > from && text[start] !== "-" ? wordAt(text, start) : undefined;
  }
  // `TOKEN= make` sets it to nothing.
  if (start > from && text[nameEnd] === "=") return undefined;
  const value = after(SCHEME, text, start) ?? start;
  const isNameClosed = "\\\"'".includes(text[nameEnd] ?? "");
  return (isNameClosed ? undefined : restOfString(text, value, text[nameStart - 1])) ?? wordAt(text, value);
}

/** The values of assignments, flags, headers, fields and query parameters whose names say that they are secret. */
export function* namedSecrets(text: string): Generator<Range> {
  // Each search starts after the last name or value, which keeps the whole scan linear.
  for (let from = 0; ; ) {
    const hint = after(HINT, text, from);
    if (hint === undefined) return;
    let [start, end] = [hint, hint];
    while (start > from && NAME_CHARACTER.test(text[start - 1] ?? "")) start--;
    while (NAME_CHARACTER.test(text[end] ?? "")) end++;
    const isName = end - start < 200 && text.slice(start - 2, start) !== "${";
    const value =
      isName && isSecretName(text.slice(start, end), text[start - 1]) ? valueAfter(text, start, end) : undefined;
    const secret = value && literalPart(text, value);
    if (secret) yield secret;
    from = value?.[1] ?? end;
  }
}
