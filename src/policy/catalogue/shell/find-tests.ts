import { type Found, textOf, type Value } from "../core/index.ts";

/** One file's way through find's expression. */
export interface Visit {
  readonly found: Found;
  /** As find prints it. */
  readonly path: string;
  /** The actions that it may reach. */
  readonly reached: Set<object>;
  isPruned: boolean;
}

/** Undefined if the answer cannot be told. `isSure` says whether the file certainly comes this far. */
export type Test = (visit: Visit, isSure: boolean) => boolean | undefined;

export const UNTOLD: Test = () => undefined;

export const not =
  (test: Test): Test =>
  (visit, isSure) => {
    const answer = test(visit, isSure);
    return answer === undefined ? answer : !answer;
  };

/** Tries tests in turn, until one gives the answer `decisive`. */
const until =
  (decisive: boolean) =>
  (tests: readonly Test[]): Test =>
  (visit, isSure) => {
    let result: boolean | undefined = !decisive;
    for (const test of tests) {
      const answer = test(visit, isSure && result !== undefined);
      if (answer === decisive) return answer;
      if (answer === undefined) result = answer;
    }
    return result;
  };

export const all = until(false);
export const any = until(true);

const MAX_STARS = 4;

/** Find's wildcards match slashes and leading dots too. Undefined for a pattern that is not followed. */
export function wildcards(pattern: string | undefined, ignoresCase: boolean): RegExp | undefined {
  if (pattern === undefined || pattern.length > 255 || pattern.split("*").length > MAX_STARS) return undefined;
  const source = pattern.replace(/\[[!^]?[\w.-]+\]|\\?./gs, (piece) => {
    if (piece.length > 2) return piece.replace("[!", "[^");
    return { "*": ".*", "?": ".", "[": "(" }[piece] ?? piece.slice(-1).replace(/\W/, "\\$&");
  });
  try {
    return new RegExp(`^${source}$`, ignoresCase ? "is" : "s");
  } catch {
    // A class that is not plain has been left as an open group.
    return undefined;
  }
}

const KINDS = { file: "f", directory: "d", link: "l" } as const;
const BYTES: Readonly<Record<string, number>> = { c: 1, w: 2, b: 512, "": 512, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const MILLISECONDS: Readonly<Record<string, number>> = { "-mmin": 60_000, "-mtime": 86_400_000 };

/** `+n` is more than n, and `-n` less. */
function comparison(name: string, written: string): Test {
  const [, sign, digits, unit = ""] = /^([+-]?)(\d+)([a-zA-Z]?)$/.exec(written) ?? [];
  const scale = name === "-size" ? BYTES[unit] : unit === "" ? MILLISECONDS[name] : undefined;
  if (!scale || !digits) return UNTOLD;
  return ({ found }) => {
    const status = found.status();
    if (!status) return undefined;
    const amount = (name === "-size" ? status.size : Date.now() - status.mtimeMs) / scale;
    const compare = (whole: number) => Math.sign(whole - Number(digits)) === Number(`${sign}1`) * Number(sign !== "");
    // Sizes are rounded up. Versions of find round ages in different ways.
    const [down, up] = [compare(Math.floor(amount)), compare(Math.ceil(amount))];
    return name === "-size" || down === up ? up : undefined;
  };
}

/** The test for a primary that takes a value. */
export function testOf(name: string, value: Value): Test {
  const written = textOf(value);
  if (written === undefined) return UNTOLD;
  if (name === "-type") return ({ found }) => written.split(",").includes(KINDS[found.kind]);
  if (name === "-size" || name in MILLISECONDS) return comparison(name, written);
  const pattern = /^-i?(?:name|path|wholename)$/.test(name) && wildcards(written, name[1] === "i");
  if (!pattern) return UNTOLD;
  return /^-i?name$/.test(name) ? ({ found }) => pattern.test(found.name) : ({ path }) => pattern.test(path);
}
