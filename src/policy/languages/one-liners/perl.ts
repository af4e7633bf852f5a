import type { Cursor } from "../../../parser/cursor.ts";
import { isBracket, quoted, quoteToken, type Token, UNREAD } from "../../../parser/one-liners/tokens.ts";
import { dropPrefix, prefixOf, textOf, UNKNOWN, wordsOf } from "../../catalogue/core/index.ts";
import { DATA, literalOf, plain, valuesOf } from "../script/datum.ts";
import { readFile, writeFile } from "../script/files.ts";
import {
  changesFolder,
  inHome,
  kill,
  links,
  makesFolder,
  matches,
  removes,
  taking,
  transfers,
  writes,
} from "./actions.ts";
import { type Action, type OneLinerLanguage, runsCommand } from "./scan.ts";

/** A variable with its subscripts, which are code too, or a block such as `@{[ … ]}`. */
const INTERPOLATION = /[$@](?:\{[^}]{0,200}\}?|\$*\w+)(?:(?:->)?(?:\[[^\]]{0,200}\]|\{[^}]{0,200}\})){0,4}/;

const OPERATORS = "if unless while until and or not return split grep map join print say push unshift when for foreach";

const HARMLESS = `${OPERATORS} else elsif my our local next last BEGIN END sub printf sprintf chomp chop lc uc lcfirst ucfirst
  length substr index rindex reverse sort keys values each exists defined delete undef scalar pop shift splice abs int sqrt
  exp log sin cos atan2 hex oct ord chr rand time localtime gmtime sleep exit die warn eof close quotemeta pos ref pack unpack
  wantarray x eq ne lt gt le ge cmp xor use no strict warnings utf8 feature binmode STDIN STDOUT STDERR stat tell seek
  POSIX strftime floor ceil List::Util sum min max first uniq MIME::Base64 encode_base64 decode_base64 JSON::PP encode_json
  decode_json Data::Dumper Dumper File::Path File::Copy File::Basename basename dirname`;

function pattern(text: string | undefined, delimiter: string): Token[] {
  const token = quoteToken("pattern", text, delimiter === "'" ? undefined : INTERPOLATION);
  return /\((?:\?\??|\*)\{/.test(text ?? "") ? [token, UNREAD] : [token];
}

function substitution(cursor: Cursor, opener: string, isTransliteration: boolean): Token[] {
  const search = quoted(cursor, opener);
  const second = isBracket(opener) ? cursor.match(/\s*\S/y).slice(-1) : opener;
  const replacement = quoted(cursor, second);
  const evaluations = cursor.match(/[a-z]*/y).replace(/[^e]/g, "").length;
  if (search === undefined || replacement === undefined || (isBracket(opener) && second === "#")) return [UNREAD];
  if (isTransliteration) return [quoteToken("pattern", "")];
  if (evaluations === 0) return [...pattern(search, opener), ...pattern(replacement, second)];
  const code: Token = { kind: "pattern", text: "", pieces: [{ code: replacement.replaceAll(`\\${second}`, second) }] };
  return [...pattern(search, opener), ...(evaluations > 1 ? [UNREAD] : []), code];
}

function special(cursor: Cursor, expectsValue: boolean): Token[] | undefined {
  const isName = /(?:->|[&*%]|sub )$/.test(cursor.text.slice(Math.max(0, cursor.position - 4), cursor.position));
  const start = isName ? "" : cursor.match(/(?:q[qwrx]?|[msy]|tr)(?:#|\s{0,20}(?!=>)[^\w\s#})])/y);
  const [operator, opener] = start
    ? [start.slice(0, -1).trim(), start.slice(-1)]
    : ["m", expectsValue ? cursor.match(/\//y) : ""];
  if (!opener) {
    const handle = expectsValue && cursor.match(/<(?:<>>|\$?\w{0,40}>)/y);
    if (handle) return [quoteToken("pattern", "")];
    return expectsValue && cursor.match(/<(?!<)/y) ? [UNREAD] : undefined;
  }
  if (/^(?:s|y|tr)$/.test(operator)) return substitution(cursor, opener, operator !== "s");
  const text = quoted(cursor, opener);
  if (operator === "q" || operator === "qw") return [quoteToken("string", text)];
  if (operator === "qq" || operator === "qx")
    return [quoteToken(operator === "qq" ? "string" : "command", text, INTERPOLATION)];
  cursor.match(/[a-z]*/y);
  return pattern(text, opener);
}

/** `open(H, MODE, PATH)`, or `open(H, "MODE PATH")`, whose path may also be a command with a bar. */
const opens: Action = ([, first = DATA, ...rest], findings) => {
  const [spec = UNKNOWN] = valuesOf(first);
  const [start = "", mode = ""] = /^\s*(\+?[<>]{1,2}|-\||\|-?|)\s*/.exec(prefixOf(spec)) ?? [];
  const operands = rest.length > 0 ? rest : [plain(dropPrefix(spec, start.length))];
  const piped =
    rest.length === 0 && textOf(spec)?.trimEnd().endsWith("|")
      ? literalOf(operands[0])?.trimEnd().slice(0, -1)
      : undefined;
  const [path = DATA] = operands;
  if (mode.includes("|") || piped !== undefined) {
    findings.unproven();
    runsCommand(piped === undefined ? operands : [plain(piped)], findings);
  } else if (/[+>]/.test(mode)) {
    if (!prefixOf(spec).includes("&"))
      writeFile(path, findings.call, { mode: mode.endsWith(">") && !mode.endsWith(">>") ? "replace" : "edit" });
  } else {
    if (mode === "" && spec.kind !== "known") findings.unproven();
    if (first.kind !== "plain" || mode === "") findings.trustsValues = true;
    readFile(path, findings.call);
  }
};

export const perl = (): OneLinerLanguage => ({
  label: "inline Perl",
  comment: /#[^\n]*|\n(?!=\w)/y,
  variable: /\$#?\$*(?:\^\w|\w+(?:::\w+)*|\{\^?\w+\}|[^\s\w{])|[@%](?:\$*[A-Za-z_]\w*)/y,
  word: /[A-Za-z_]\w*(?:::\w+)*/y,
  interpolation: INTERPOLATION,
  special,
  takesValue: (word) => wordsOf(OPERATORS).includes(word),
  harmless: new Set(wordsOf(HARMLESS)),
  concatenation: ".",
  environment: /^[$%]ENV$/,
  interpolated: (code) => code.replace(/^\$\{(\w+)\}$/, "$$$1"),
  isName: (word, next, previous) =>
    next?.text === "=>" ||
    (previous?.text === "{" &&
      next?.text === "}" &&
      /^[A-Z_\d]+$|^(?!fork|dump|chroot|unlink|rmdir|mkdir|eval|require|reset|system|exec)/.test(word)) ||
    (previous?.text === "-" && /^[efdlrwxsz]$/.test(word)) ||
    (/^[A-Z]{1,4}$/.test(word) && /^(?:\(|open|close|print|printf)$/.test(previous?.text ?? "") && next?.text !== "("),
  isUnsafe: ({ kind, text }, next) =>
    // `<>` opens the names in `@ARGV`, which may be commands, and `$^I` makes it edit them.
    (kind === "variable" &&
      /^(?:[$@]ARGV|\$\{?\^[^VOWTX]|[$@%](?:INC|SIG))/.test(text) &&
      !(text === "$ARGV" && next?.text !== "[")) ||
    (kind === "mark" && (text === "<<" || text === "\n" || (text === "->" && !/^[[{]$/.test(next?.text ?? "")))) ||
    (kind === "mark" && /^[&*]$/.test(text) && (next?.text === "{" || (text === "&" && next?.kind === "variable"))),
  values: { glob: (args, findings) => matches([inHome(args, findings) || DATA], findings) },
  actions: {
    "system exec readpipe": runsCommand,
    open: opens,
    "unlink rmdir": removes(false),
    "rmtree remove_tree File::Path::rmtree File::Path::remove_tree": taking(0, 1, removes(true)),
    "mkdir mkpath make_path": makesFolder,
    rename: transfers({ move: true }),
    "move File::Copy::move": transfers({ move: true, intoFolder: true }),
    "copy File::Copy::copy": transfers({ intoFolder: true }),
    symlink: links,
    chmod: taking(1, undefined, writes({ mode: "permissions" })),
    chown: taking(2, undefined, writes({ mode: "permissions" })),
    truncate: taking(0, 1, writes({ discards: true })),
    chdir: changesFolder,
    kill: ([signal], findings) => kill(signal, findings),
  },
});
