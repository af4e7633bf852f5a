import { ANY_NAME, known, textOf, type Value, withOrigin } from "../../effects/index.ts";
import { callEach } from "./blocks.ts";
import {
  BOOLEAN,
  concatenated,
  type Data,
  derived,
  derivedList,
  type Item,
  isSingle,
  isTooLong,
  joined,
  mapItems,
  NOTHING,
  newTable,
  oneOf,
  oneOfTexts,
  onlyItem,
  onlyText,
  originOf,
  SOME_NUMBER,
  single,
  someOf,
  textData,
  textsOf,
  valuesOf,
} from "./data.ts";
import type { Shell } from "./shell.ts";
import { writeVariable } from "./variables.ts";

const isNumber = (data: Data): boolean => isSingle(data) && data.items.every(({ kind }) => kind === "number");

function add(left: Data, right: Data): Data {
  const [a, b] = [onlyItem(left), onlyItem(right)];
  if (left.isArray || (left.count === "exact" && !a))
    return { ...joined([left, right]), source: undefined, isArray: left.isArray };
  if (a?.kind === "table")
    return single(
      newTable([
        ...a.entries,
        ...(b?.kind === "table" && !a.open && !b.open ? b.entries : [[undefined, right] as const]),
      ]),
    );
  if (isNumber(left)) return SOME_NUMBER;
  const text = concatenated([left, right]);
  return left.count === "any" ? someOf(joined([left, right, text])) : text;
}

/** `'{0}.log' -f $name` */
export function format(template: Data, values: Data): Data {
  const text = onlyText(template);
  if (text === undefined || (values.count !== "exact" && !isSingle(values))) return derived(template, values);
  const parts = text.split(/(\{\{|\}\}|\{\d+[^{}]*\})/).map((part, index): Data => {
    if (index % 2 === 0) return textData(part);
    if (part === "{{" || part === "}}") return textData(part.charAt(0));
    const item = values.items[Number.parseInt(part.slice(1), 10)];
    const value = values.count === "one" ? values : item ? single(item) : NOTHING;
    if (/^\{\d+\}$/.test(part)) return value;
    return /^\{\d+:[\w-]+\}$/.test(part) && isNumber(value) ? SOME_NUMBER : derived(value);
  });
  return concatenated([...parts, textData(withOrigin(known(""), onlyItem(template)?.value.origin))]);
}

/** What is left of a text after parts of it are replaced. A file's name stays a name unless a separator is put in. */
export function rewritten(item: Item, replacement: Data | undefined): Data {
  const isName = item.value.kind === "glob" && item.value.source === "search" && !item.value.pattern.includes("/");
  const isPlain = (value: Value) => /^[^\\/:]*$/.test(textOf(value) ?? "/") && !textOf(value)?.includes("..");
  return isName && valuesOf(replacement).every(isPlain)
    ? textData(withOrigin(ANY_NAME, item.value.origin))
    : derived(single(item), replacement);
}

export function split(item: Item, separator: string | undefined): Data {
  const { value } = item;
  if (value.kind !== "known" || !separator) return derivedList(single(item));
  return { ...joined(value.text.split(separator).map((part) => textData({ ...value, text: part }))), isArray: true };
}

/** Only literal text, perhaps anchored, means the same here as it does in .NET, and cannot take long. */
const PLAIN_PATTERN = /^\^?(?:[\w /,;:=-]|\\[^\w])+\$?$/;

function replaced(item: Item, right: Data | undefined, replacement: Data, ignoresCase: boolean): Data {
  const [text, pattern] = [textOf(item.value), right?.count === "exact" ? textOf(right.items[0]?.value) : undefined];
  const to = replacement.items.length === 0 ? "" : onlyText(replacement);
  const isPlain = text !== undefined && to !== undefined && !to.includes("$") && text.length * to.length < 1 << 16;
  if (!isPlain || !pattern || !PLAIN_PATTERN.test(pattern) || /[^ -~]/.test(text)) return rewritten(item, replacement);
  return textData(
    withOrigin(known(text.replace(new RegExp(pattern, ignoresCase ? "gi" : "g"), to)), originOf(single(item), right)),
  );
}

export function join(list: Data, separator: Data | undefined): Data {
  const between = separator ? onlyText(separator) : "";
  const isFollowed = between !== undefined && !isTooLong(valuesOf(list).flatMap((value) => [value, known(between)]));
  const text = isFollowed ? oneOfTexts(textsOf(list, between)) : derived(list, separator);
  return /^\r?\n$/.test(between ?? "") ? { ...text, source: list.source } : text;
}

/** What an operator makes of its operands, as far as that could name a path or a command or hold a secret. */
export function operate(operator: string, [left = NOTHING, right]: readonly Data[], shell: Shell): Data {
  const plain = operator.replace(/^-[ci](?=eq|ne|[gl][te]|not|like|match|contains|in$|replace|split)/, "-");
  switch (plain) {
    case "+":
      return right ? add(left, right) : SOME_NUMBER;
    case "-":
      if (!right && onlyItem(left)?.kind === "number" && onlyText(left))
        return single({ kind: "number", value: known(`-${onlyText(left)}`) });
      return SOME_NUMBER;
    case "*":
      return isNumber(left) ? SOME_NUMBER : derived(left);
    case "..":
      return isNumber(left) || (right && isNumber(right))
        ? { ...someOf(SOME_NUMBER), isArray: true }
        : derivedList(left, right);
    case "??":
      return oneOf([left, right ?? NOTHING]);
    case "-f":
      return format(left, right ?? NOTHING);
    case "-join":
      return join(left, right);
    case "-split":
      return /^[ ,;:=/]$/.test(onlyText(right) ?? "")
        ? mapItems(left, (item) => split(item, onlyText(right)))
        : derivedList(left, right);
    case "-replace": {
      const replacement = right?.count === "exact" ? joined(right.items.slice(1).map(single)) : derived(right);
      if (onlyItem(replacement)?.kind !== "block")
        return mapItems(left, (item) => replaced(item, right, replacement, operator !== "-creplace"));
      return derived(
        left,
        shell.repeat(() => callEach(replacement, { names: [["_", derived(left)]] }, shell)),
      );
    }
    case "-as": {
      const type = onlyItem(right);
      return oneOf([NOTHING, type?.kind === "type" ? shell.library.cast(type.type, left, shell) : derived(left)]);
    }
  }
  if (/^-(?:not)?match$/.test(plain)) writeVariable("matches", derived(left), shell);
  // A comparison with a list gives the items that pass.
  const only = onlyItem(left)?.value;
  const mayBeList =
    !isSingle(left) || left.isArray || (only?.kind === "unknown" && !(only.origin?.credentials && only.ifUnset === ""));
  if (/^-(?:eq|ne|[gl][te]|(?:not)?(?:like|match))$/.test(plain) && mayBeList) return someOf(left);
  return /^(?:[/%]|-b\w+|-sh[lr])$/.test(plain) ? SOME_NUMBER : BOOLEAN;
}
