import { type Stream, textOf, type Value } from "../../effects/index.ts";

/** Whether a filter lets a line through. */
export type LineTest = (line: string) => boolean;

export interface Matching {
  readonly syntax: "basic" | "extended" | "fixed";
  readonly ignoresCase: boolean;
  readonly inverts: boolean;
}

const MAX_LENGTH = 200;
/** The pieces that mean the same to grep and to JavaScript. */
const COMMON = /^(?:\\[^\w<>`']|\[\^?[\w./ -]+\]|[^\\[\]{}])*$/;

const swapEscapes = (basic: string): string =>
  basic.replace(/\\.|[(){}|+?]/g, (sign) => (sign.length === 1 ? `\\${sign}` : sign.replace(/\\([(){}|+?])/, "$1")));

/** Only an expression that cannot take long is run: it has few groups, and repeats one character at most once. */
function expressionOf(pattern: string, { syntax, ignoresCase }: Matching): RegExp | undefined {
  const source =
    syntax === "fixed" ? pattern.replace(/\W/g, "\\$&") : syntax === "basic" ? swapEscapes(pattern) : pattern;
  if (source.length > MAX_LENGTH || source.includes("\n") || !COMMON.test(source)) return undefined;
  const signs = source.replace(/\\.|\[[^\]]+\]/g, "x");
  const isPlain =
    !/(?:^|[()|^*+?])[*+?]|[^(|]\^|\$[^)|]/.test(signs) && /^[^()]*(?:\([^()]*\)[^()]*){0,2}$/.test(signs);
  if (!isPlain || signs.split(/[*+]/).length > 2 || signs.split("?").length > 4) return undefined;
  // A range that runs backwards is an error.
  if ([...source.matchAll(/(.)-(?=([^\]]))/g)].some(([, from = "", to = ""]) => source.includes("[") && from > to))
    return undefined;
  return new RegExp(source, ignoresCase ? "is" : "s");
}

/** Which lines a program like grep prints for these patterns, if that can be told. */
export function lineTest(patterns: readonly Value[], how: Matching): LineTest | undefined {
  const expressions = patterns.slice(0, 8).flatMap((pattern) => {
    const text = textOf(pattern);
    return (text !== undefined && expressionOf(text, how)) || [];
  });
  if (patterns.length === 0 || expressions.length < patterns.length) return undefined;
  return (line) => expressions.some((expression) => expression.test(line)) !== how.inverts;
}

const tests = new WeakMap<Stream, () => LineTest | undefined>();

/** Marks a filter's output with the test of its lines, which is built only if something asks. */
export function pickedBy(test: () => LineTest | undefined, output: Stream): Stream {
  const marked = { ...output };
  tests.set(marked, test);
  return marked;
}

export const lineTestOf = (output: Stream): LineTest | undefined => tests.get(output)?.();
