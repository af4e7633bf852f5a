import type { Bash } from "../../../../parser/index.ts";
import { known, NUMBER, prefixOf, textOf, UNKNOWN, type Value, withOrigin } from "../../../effects/index.ts";
import type { Variable } from "../../../evaluate/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import type { Expander } from "../expand.ts";
import { anyOf, elementAt, splits } from "../parameters.ts";
import { anyWords } from "./splitting.ts";

type Held = Pick<Variable, "values" | "array">;

const INDEXES = /^\s*(-?(?:0|[1-9]\d*))\s*(?:,\s*(-?(?:0|[1-9]\d*))\s*)?$/;

/** Counts from 1, or back from -1, and takes both ends. Undefined if it starts before the first. */
function between<Item>(items: readonly Item[], from: number, to: number): Item[] | undefined {
  const start = from < 0 ? items.length + from : Math.max(0, from - 1);
  return start < 0 ? undefined : items.slice(start, Math.max(0, to < 0 ? items.length + to + 1 : to));
}

/** Some element, or none. */
function someElement(values: readonly Value[]): Held {
  const some = anyOf(values);
  return { values: [some.kind === "glob" ? { ...some, optional: true } : withOrigin(UNKNOWN, some.origin)] };
}

/** `$list[2]`, `$list[2,-1]`, `$text[1]` and `$table[key]`. */
export function subscripted({ values, array }: Held, subscript: readonly Bash.Part[], expander: Expander): Held {
  const key = expander.value(subscript);
  const several: Held = { values: anyWords(values), array: "indexed" };
  const [first] = subscript;
  if (first?.kind === "text" && first.text.startsWith("(")) {
    const flags = /^\(([iIrRkKe]+)\)/.exec(prefixOf(key))?.[1];
    if (!flags) expander.unreadable("this flag of a subscript is not followed");
    return /i/i.test(flags ?? "") && array !== "associative" ? { values: [NUMBER] } : several;
  }
  if (array === "associative") return someElement(values);
  evaluateArithmetic(key, expander);
  if (prefixOf(key) === "") expander.mayAbort();
  const isRange = subscript.some((part) => part.kind === "text" && part.text.includes(","));
  const [, from, to] = INDEXES.exec(textOf(key) ?? "") ?? [];
  const isCounted = from !== undefined && isRange === (to !== undefined);
  if (!array) {
    const text = values.length === 0 ? "" : textOf(values[0]);
    expander.frame.analysis.spend((text?.length ?? 0) / 50);
    const characters = isCounted && text !== undefined && /^[\0-\x7f]*$/.test(text) ? [...text] : undefined;
    const picked = characters && between(characters, Number(from), Number(to ?? from));
    // Whether a character that is not there counts as set depends on the index.
    const value = picked?.length ? known(picked.join("")) : { ...UNKNOWN, ifUnset: picked && "" };
    return { values: [withOrigin(value, values[0]?.origin)] };
  }
  if (!isCounted || array !== "indexed") return isRange ? several : someElement(values);
  if (!isRange) return { values: from === "0" ? [] : elementAt(values, Number(from) - (Number(from) > 0 ? 1 : 0)) };
  const picked = values.some(splits) ? undefined : between(values, Number(from), Number(to));
  return picked?.length ? { values: picked, array } : several;
}
