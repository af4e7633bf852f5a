import type { Cursor } from "../../cursor.ts";
import type { Modifier } from "../syntax.ts";

const LETTER = /:([aAcehlPqQrtu])/y;
/** Only plain text between the delimiters. The last one may be left out at the end of the braces or the word. */
const SUBSTITUTION = /:(g?s)([/|,:#%@])((?:(?!\2)[\w./-])+)\2((?:(?!\2)[\w./-])*)(?:\2|(?=\})|$)/y;

/** Reads the modifiers that come next, as far as they are of the kinds that we follow. */
export function readModifiers(cursor: Cursor): Modifier[] {
  const modifiers: Modifier[] = [];
  for (;;) {
    const [letter] = cursor.groups(LETTER);
    const [command, , from, to] = letter ? [] : cursor.groups(SUBSTITUTION);
    if (!letter && !command) return modifiers;
    modifiers.push({ letter: (letter ?? command ?? "").charAt(0), from, to });
  }
}
