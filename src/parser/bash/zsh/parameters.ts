import { DEFAULTING, OPERATORS, readDollar, readOperands, readSubscript } from "../expansions.ts";
import { type Quoting, readSpecial } from "../quoting.ts";
import type { Source } from "../source.ts";
import type { ParameterPart, Part, ZshExpansion } from "../syntax.ts";
import { readModifiers } from "./modifiers.ts";

/** Letters and digits of every alphabet belong to a name. */
const NAME = /\d+|[A-Za-z_]\w*(?![\w\x80-\uffff])|[@*#?$!-]/y;
let wideName: RegExp | undefined;
const WIDE_NAME = () => (wideName ??= /[\p{L}\p{N}_]+/uy);

function readName(source: Source): string {
  const name = source.match(NAME) || (/[\w\x80-\uffff]/.test(source.peek()) ? source.match(WIDE_NAME) : "");
  return name === "argv" ? "*" : name;
}

const SIGNS = /[=~^]*/y;
const BARE_PREFIX = /#(?=[\w@*?\x80-\uffff])|\+(?=\w)/y;
const BRACED_PREFIX = /#(?=[\w@*]|\$[({]|[#?]\})|[+!](?=\w)/y;
/** The lexer cuts the word before it looks for the `]`, so nothing that could end a word may come first. */
const BARE_SUBSCRIPT = /\[(?:\(\w+\))?[\w$#@*,+{}.:/%^=?~!-]+\]/y;
const QUOTED_SUBSCRIPT = /\[[\w$#@*,+{}.:/%^=?~! ()-]+\]/y;
/** What zsh would take as a further part of an expansion without braces. */
const GOES_ON = /:(?:[gfw]*[s&]|[gfw]+[aAcehlPqQrtu]|[gfw]*[FW])|(?::[gfw]*)?\\\n[^\s"]/y;

const FLAG = /([@fFULCoOnuikvqQM%])|(p?[sj])([^\w\s$`"'\\(){}[\]<>])((?:(?!\3)[^$`"'\\(){}\n])*)\3/y;
const MODIFIER_LETTERS = /^[aAcefFghlPqQrstuwW&]/;

const notFollowed = (source: Source, what: string, start: number) =>
  source.error(`this ${what} of zsh is not followed`, start);

function readBare(source: Source, quoted: boolean): ParameterPart | undefined {
  const start = source.offset - 1;
  const flags = source.match(SIGNS);
  const prefix = (source.match(BARE_PREFIX) || undefined) as ParameterPart["prefix"];
  const name = readName(source);
  if (!name && !flags && !source.look(/\+\\\n/y)) return undefined;
  if (!name || (name === "#" && source.look(/\$|:?-|\\\n/y))) throw notFollowed(source, "use of $", start);
  const hasSubscript = source.text[source.position] === "[" && !/^\d/.test(name);
  if (hasSubscript && !source.look(quoted ? QUOTED_SUBSCRIPT : BARE_SUBSCRIPT))
    throw source.error(`zsh takes the [ after $${name} for a subscript, unless the name is in braces`, start);
  const subscript = hasSubscript ? readSubscript(source) : undefined;
  if (subscript && source.text[source.position] === "[") throw notFollowed(source, "second subscript", start);
  const modifiers = readModifiers(source);
  if (source.look(GOES_ON) || (prefix && modifiers.length > 0))
    throw source.error(`zsh takes what follows $${name} for a modifier, unless the name is in braces`, start);
  const bare = !flags && !prefix && !subscript && modifiers.length === 0;
  return { kind: "parameter", name, quoted, bare, prefix, subscript, zsh: { flags, modifiers } };
}

function readFlags(source: Source, start: number): Pick<ZshExpansion, "flags" | "splitAt" | "joinWith"> {
  let flags = "";
  let splitAt: string | undefined;
  let joinWith: string | undefined;
  const hasFlags = source.eat("(");
  while (hasFlags && !source.eat(")")) {
    const [letter, taker, , text] = source.groups(FLAG);
    // A second `%` runs the commands in a prompt.
    if (!(letter ?? taker) || (letter && letter !== "q" && flags.includes(letter)) || flags.length > 20)
      throw notFollowed(source, "flag", start);
    if (letter === "f" || taker?.endsWith("s")) splitAt = text ?? "\n";
    else if (letter === "F" || taker) joinWith = text ?? "\n";
    else flags += letter;
  }
  const signs = source.match(SIGNS);
  // A sign that is doubled switches itself off.
  if (/(.).*\1/.test(signs)) throw notFollowed(source, "flag", start);
  return { flags: flags + signs, splitAt, joinWith };
}

function readInner(source: Source, quoting: Quoting): Part[] | undefined {
  const parts: Part[] = [];
  if (source.sees("${") || source.sees("$(")) readDollar(source, parts, quoting);
  else if (source.look(/"\$[({]/y) && quoting === "none") readSpecial(source, parts, '"');
  else return undefined;
  if (parts.length > 1) throw source.unexpected();
  return parts;
}

/** Between double quotes, single ones count in a pattern, but only after the lexer has passed over them. */
const hidesFromLexer = (pattern: string): boolean =>
  pattern.split("'").some((piece, index) => index % 2 === 1 && /[$`"}/]|\\$/.test(piece));

function readBraced(source: Source, quoting: Quoting): ParameterPart {
  const start = source.offset - 2;
  const flags = readFlags(source, start);
  const prefix = (source.match(BRACED_PREFIX) || undefined) as ParameterPart["prefix"];
  const inner = readInner(source, quoting);
  const name = inner ? "" : readName(source);
  const subscript = readSubscript(source);
  const modifiers = readModifiers(source);
  const operator = modifiers.length > 0 ? undefined : source.eatOneOf([":#", ...OPERATORS, "*"]);
  const from = source.position;
  const { operand, replacement } = readOperands(source, operator, quoting);
  const written = source.text.slice(from, source.position);
  const bounds = operator === ":" ? written.split(":") : [];
  const isFollowed =
    (name !== "" || inner !== undefined || operator === ":-") &&
    !(operator?.endsWith("=") && (subscript || !/^[A-Za-z_]/.test(name))) &&
    !bounds.some((bound) => MODIFIER_LETTERS.test(bound) || /^(?:[|*^/]|\\\n|$)/.test(bound)) &&
    !(quoting !== "none" && !DEFAULTING.includes(operator ?? "") && hidesFromLexer(written)) &&
    !(prefix === "+" && (operator || modifiers.length > 0 || flags.flags)) &&
    !(subscript && (/[kv]/.test(flags.flags) || ((inner || name === "*") && operator === ":"))) &&
    !(operator === "//" && written.startsWith("/"));
  const fails = prefix === "!" || /^[\^,@*]/.test(operator ?? "") || bounds.some((bound) => /^[A-Za-z]/.test(bound));
  if (!isFollowed || (fails && inner) || !source.eat("}")) throw notFollowed(source, "${…}", start);
  const zsh = { ...flags, inner, modifiers, fails };
  return {
    kind: "parameter",
    name,
    quoted: quoting !== "none",
    prefix,
    subscript,
    operator,
    operand,
    replacement,
    zsh,
  };
}

export function readParameter(source: Source, quoting: Quoting): Part | undefined {
  source.peek();
  return source.eat("{") ? source.nested(() => readBraced(source, quoting)) : readBare(source, quoting !== "none");
}
