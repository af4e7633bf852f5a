import type { JudgedEffect } from "../../policy/index.ts";
import { namedSecrets } from "./named.ts";
import { randomSecrets } from "./random.ts";
import { shapedSecrets } from "./shapes.ts";
import type { Range } from "./values.ts";
import { type Variables, variableFinder } from "./variables.ts";
import { writtenSecrets } from "./written.ts";

/** A plain word in every shell, so that a redacted command can be judged again. */
export const MARK = "REDACTED";
/** Text is searched past the point where it is cut, so that the cut cannot disguise a secret. */
const MARGIN = 4096;
/** How much of a command is searched for secrets that its reasons could repeat. */
const SEARCHED = 256 * 2 ** 10;
const MAX_REMEMBERED = 100;
/** Shorter values turn up by chance. */
const MIN_REPEATED = 4;

const secretsIn = (text: string): Range[] => [...namedSecrets(text), ...shapedSecrets(text), ...randomSecrets(text)];

function masked(text: string, ranges: Range[], length: number): string {
  let result = "";
  let from = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= length) break;
    if (start > from || result === "") result += text.slice(from, start) + MARK;
    from = Math.max(from, end);
  }
  return result + text.slice(from, length);
}

/** Where `values` occur, whole or cut off by the ellipsis of a shortened reason. */
function* repeats(text: string, values: readonly string[]): Generator<Range> {
  for (const value of values) {
    const head = value.slice(0, MIN_REPEATED);
    for (let start = text.indexOf(head); start >= 0; ) {
      let length = head.length;
      while (length < value.length && text[start + length] === value[length]) length++;
      if (length === value.length || text[start + length] === "…") yield [start, start + length];
      start = text.indexOf(head, start + length);
    }
  }
}

/** In a command only such a value is hidden twice: the password `postgres` must not hide the program. */
const looksRandom = (value: string): boolean => value.length >= 8 && /\d/.test(value) && !/\s/.test(value);

export interface Redactor {
  /** The command's first `length` characters, redacted. */
  command(length: number): string;
  /** The same for a reason or a path, which may repeat one of the command's secrets without its name. */
  derived(text: string, length: number): string;
  /** The same for a folder or an id, in which only the value of a secret variable is hidden. */
  name(text: string, length: number): string;
}

export function redactorFor(
  command: string,
  effects: readonly JudgedEffect[] = [],
  { env = process.env, cwd = "" }: { readonly env?: Variables; readonly cwd?: string } = {},
): Redactor {
  const searched = command.slice(0, SEARCHED);
  const variablesIn = variableFinder(env, `${cwd} ${searched}`);
  const found = [...secretsIn(searched), ...writtenSecrets(searched, effects)];
  const values = [...new Set(found.map((range) => searched.slice(...range)))]
    .filter((value) => value.length >= MIN_REPEATED)
    .slice(0, MAX_REMEMBERED);
  return {
    command(length) {
      const kept = Math.min(length, SEARCHED - MARGIN);
      const text = searched.slice(0, kept + MARGIN);
      return masked(text, [...found, ...variablesIn(text), ...repeats(text, values.filter(looksRandom))], kept);
    },
    derived(whole, length) {
      const text = whole.slice(0, length + MARGIN);
      return masked(text, [...secretsIn(text), ...variablesIn(text), ...repeats(text, values)], length);
    },
    name: (text, length) => masked(text, variablesIn(text.slice(0, length + MARGIN)), length),
  };
}

/** Replaces the secrets in a text of any length. */
export const redact = (text: string): string =>
  masked(text, [...secretsIn(text), ...writtenSecrets(text, [])], text.length);
