import { CONTROLS } from "../escapes.ts";

const NAMED: typeof CONTROLS = { ...CONTROLS, a: "\x07", e: "\x1b", E: "\x1b", "\\": "\\" };

const HEXADECIMAL = String.raw`x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}`;

/** `$'…'`, `printf` and `echo -e` agree on everything but octal, quotes and `\c`. */
const ESCAPES = {
  string: new RegExp(String.raw`\\([abeEfnrtv\\'"?]|[0-7]{1,3}|x\{[\da-fA-F]*\}?|${HEXADECIMAL}|c\\\\|c[^])`, "g"),
  printf: new RegExp(String.raw`\\([abeEfnrtv\\'"?]|[0-7]{1,3}|${HEXADECIMAL})`, "g"),
  echo: new RegExp(String.raw`\\([abeEfnrtv\\]|0[0-7]{0,3}|${HEXADECIMAL}|c[^]*)`, "g"),
} as const;

/** Bytes above ASCII, held as lone surrogates until a whole run can be read as UTF-8. */
const RAW_BYTES = /[\udc80-\udcff]+/gu;
const byte = (code: number): string => String.fromCharCode(code & 0x80 ? 0xdc00 | (code & 0xff) : code & 0xff);

function decodeOne(body: string, dialect: keyof typeof ESCAPES): string {
  const kind = body.charAt(0);
  if (kind === "c") return dialect === "echo" ? "" : byte(body[1] === "?" ? 0x7f : body.charCodeAt(1) & 0x1f);
  if (kind === "x") return byte(Number.parseInt(body.replace(/[x{}]/g, "").slice(-2), 16) || 0);
  if (kind === "u" || kind === "U") return String.fromCodePoint(Math.min(Number.parseInt(body.slice(1), 16), 0x10ffff));
  return /[0-7]/.test(kind) ? byte(Number.parseInt(body, 8)) : (NAMED[kind] ?? kind);
}

export function decodeEscapes(text: string, dialect: keyof typeof ESCAPES): string {
  return text
    .replace(ESCAPES[dialect], (_, body: string) => decodeOne(body, dialect))
    .replace(RAW_BYTES, (run) => Buffer.from(run, "latin1").toString());
}
