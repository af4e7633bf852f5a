import type { Range } from "./values.ts";

const LONG_WORD = /[\w+=~.-]{24,}/g;
const PIECE = /[a-zA-Z\d]{20,}/g;
/** What names are made of. In random text these runs cover about a quarter of the letters. */
const SYLLABLES = /[a-z]{3,}|[A-Z]{4,}/g;
/** Such as `acme_live_` and 32 hexadecimal digits. A hash has no such start. */
const PREFIXED = /^[a-z][a-z\d_]{1,24}_(?=[a-z]{0,31}\d)[a-z\d]{32,}$/i;
/** Encoded code stays readable: the log is there to show what ran. */
const DECODES = /base64|b64decode|atob|-e(?:nc|ncodedcommand)? [\w+]{24}/i;

const isRandom = (piece: string): boolean =>
  /[a-z]/.test(piece) && /[A-Z]/.test(piece) && piece.replace(SYLLABLES, "").length > 0.45 * piece.length;

/** The tokens of vendors that we do not know: long words that nobody would have typed. */
export function* randomSecrets(text: string): Generator<Range> {
  const words = [...text.matchAll(LONG_WORD)];
  if (words.length === 0 || DECODES.test(text)) return;
  for (const { 0: word, index } of words) {
    const start = /^[\w.-]{1,100}=(?!=|$)/.exec(word)?.[0].length ?? 0;
    const value = word.slice(start);
    if (PREFIXED.test(value) || value.match(PIECE)?.some(isRandom)) yield [index + start, index + word.length];
  }
}
