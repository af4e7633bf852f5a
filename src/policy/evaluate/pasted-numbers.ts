import { DIGITS, display, escapeGlob, generated, UNKNOWN, type Value, withOrigin } from "../effects/index.ts";

/**
 * A run-time number that is pasted into shell code is parsed as these digits, as bash would parse the real ones, and
 * becomes "some number" again in the words that come out. Code that spells them itself only has less claimed about it.
 */
const STAND_IN = "730194586";

/** There the digits choose a variable or the end of a heredoc. */
const NAMES_SOMETHING = new RegExp(
  `(?:\\$\\{?[#!]?|<<-?\\s{0,8}['"\\\\]?)\\w{0,64}${STAND_IN}|(?<![\\w-])[A-Za-z_]\\w{0,64}${STAND_IN}\\w{0,64}\\+?=`,
);

/** Shell code with digits in place of each run-time number. */
export function withStandIns(code: Value): Value {
  if (code.kind !== "glob" || code.source !== "generated" || !code.pattern.includes(DIGITS)) return code;
  const filled = { ...code, pattern: code.pattern.replaceAll(DIGITS, STAND_IN) };
  return NAMES_SOMETHING.test(display(filled)) ? withOrigin(UNKNOWN, code.origin) : filled;
}

/** A word of such code, with its numbers unknown again. */
export function withoutStandIns(word: Value): Value {
  if (word.kind === "unknown") {
    const [start, end] = [word.prefix.split(STAND_IN), word.suffix.split(STAND_IN)];
    if (start.length === 1 && end.length === 1) return word;
    return { ...word, prefix: start[0] ?? "", suffix: end.at(-1) ?? "", ifUnset: undefined };
  }
  if (word.kind === "glob") return { ...word, pattern: word.pattern.replaceAll(STAND_IN, DIGITS) };
  if (!word.text.includes(STAND_IN)) return word;
  return withOrigin(generated(escapeGlob(word.text).replaceAll(STAND_IN, DIGITS)), word.origin);
}
