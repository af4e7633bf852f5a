import type { Call } from "./call.ts";
import type { Behaviour, Outcome, Program, Role } from "./program.ts";

export interface Option {
  readonly names: readonly string[];
  readonly takes: "nothing" | "value" | "attached" | "two" | "list";
  /** Undefined for an inert option. */
  readonly role: Role | undefined;
}

export interface OptionTable {
  readonly byName: ReadonlyMap<string, Option>;
  /** Options declared with a final `*`, longest start first. */
  readonly byStart: readonly (readonly [start: string, option: Option])[];
}

export const wordsOf = (list: string): string[] => list.split(/\s+/).filter(Boolean);

export function report(outcome: Outcome | undefined, call: Call): void {
  if (typeof outcome === "string") call.act(outcome);
  else outcome?.(call);
}

const MARK = /=[=?+]?$/;
const MARKS = [
  ["==", "two"],
  ["=?", "attached"],
  ["=+", "list"],
  ["=", "value"],
] as const;

/** Whether each spelling of a key comes with a value, which for `-W*` is the rest of the word. */
export const hasValue = (spellings: readonly string[]): boolean =>
  MARK.test(spellings.at(-1) ?? "") || spellings.every((spelling) => /[*#]$/.test(spelling));

function roleOf(spellings: readonly string[], meaning: Role | Outcome): Role {
  if (typeof meaning === "function") {
    if (hasValue(spellings)) return meaning as Role;
    // Only a cast gets this past the type checker.
    if (meaning.length > 1) throw new TypeError(`the option ${spellings.join(" ")} has a role but takes no value`);
  }
  return (_value, call) => report(meaning as Outcome, call);
}

const declare = (spellings: readonly string[], meaning?: Role | Outcome): Option => ({
  names: spellings.map((spelling) => spelling.replace(MARK, "")),
  takes: MARKS.find(([mark]) => spellings.some((spelling) => spelling.endsWith(mark)))?.[1] ?? "nothing",
  role: meaning && roleOf(spellings, meaning),
});

const NOTHING: Behaviour = () => {};

/** Each option that a spec declares. Where two have the same name, the later one counts. */
export const optionsOf = ({ inert = "", switches = "", unless = {}, options = {} }: Program): Option[] => [
  ...wordsOf(`${inert} ${switches}`).map((spelling) => declare([spelling])),
  ...Object.keys(unless).map((key) => declare(wordsOf(key), NOTHING)),
  ...Object.entries(options).map(([key, meaning]) => declare(wordsOf(key), meaning as Role | Outcome)),
];

/** Keeps what is worked out from a part of an entry for as long as that lives. */
export function cached<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = make(key);
      results.set(key, result);
    }
    return result;
  };
}

export const optionTable = cached((spec: Program): OptionTable => {
  const byName = new Map<string, Option>();
  const byStart: [string, Option][] = [];
  for (const option of optionsOf(spec)) {
    for (const spelling of option.names) {
      const name = spec.singleDash ? spelling.replace(/^--/, "-") : spelling;
      if (name.endsWith("*")) byStart.unshift([name.slice(0, -1), option]);
      else byName.set(name, option);
    }
  }
  return { byName, byStart: byStart.sort(([a], [b]) => b.length - a.length) };
});
