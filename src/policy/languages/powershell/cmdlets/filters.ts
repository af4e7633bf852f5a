import type { Expression, Node } from "../../../../parser/powershell/index.ts";
import { concat, known, loosened, textOf, type Value } from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import { anyOf, type Data, onlyItem, onlyText, someOf, valuesOf } from "../data.ts";
import { narrowed, slashed } from "../paths.ts";

/** The patterns that a file's name must match one of to pass a test. Undefined if any name may pass. */
type Names = readonly Value[] | undefined;

/** Wildcards for the plainest of regular expressions, such as `\.(log|tmp)$` and `^(bin|obj)$`. */
function wildcardsLike(expression: string): string[] {
  const [, start, dot, names] = /^(\^?)(\\\.)?(?:\((?=[\w|]+\)\$$)|(?=\w+\$$))([\w|]+)/.exec(expression) ?? [];
  return names?.split("|").map((name) => `${start ? "" : "*"}${dot ? "." : ""}${name}`) ?? ["*"];
}

function namesFor(property: string | undefined, operator: string, values: readonly Value[]): Names {
  if (!/^-?[ci]?(?:eq|like|in|match)$/.test(operator) || values.length === 0) return undefined;
  const texts = values.map((value) => textOf(value) ?? "*");
  const patterns = operator.endsWith("match") ? texts.flatMap(wildcardsLike) : texts;
  if (!/^(?:name|extension)$/i.test(property ?? "") || patterns.includes("")) return undefined;
  return patterns.map((pattern) => slashed(concat(/^name$/i.test(property ?? "") ? "" : "*", pattern), "search"));
}

function literals(value: Expression | undefined): Value[] {
  if (value?.kind === "group") return literals(expressionOf(value.body));
  const all = value?.kind === "array" ? value.items : [value];
  return all.every((item) => item?.kind === "text") ? all.map((item) => known(item.text)) : [];
}

const expressionOf = (node: Node | undefined): Expression | undefined =>
  node?.kind === "expression" ? node.value : undefined;

/** `Name` for `$_.Name`. */
function currentProperty(value: Expression | undefined): string | undefined {
  if (value?.kind !== "member" || value.args || value.target.kind !== "variable") return undefined;
  return /^(?:_|psitem)$/i.test(value.target.name) && value.name.kind === "text" ? value.name.text : undefined;
}

function namesPassing(test: Expression | undefined): Names {
  if (test?.kind === "group") return namesPassing(expressionOf(test.body));
  if (test?.kind === "member" && test.name.kind === "text" && /^endswith$/i.test(test.name.text)) {
    const endings = literals(test.args?.[0]).map((ending) => concat("*", ending));
    return namesFor(currentProperty(test.target), "like", endings);
  }
  if (test?.kind !== "operation") return undefined;
  const [left, right] = test.operands;
  if (test.operator === "-and") return namesPassing(left) ?? namesPassing(right);
  if (test.operator === "-or") {
    const [a, b] = [namesPassing(left), namesPassing(right)];
    return a && b && [...a, ...b];
  }
  return namesFor(currentProperty(left), test.operator, literals(right));
}

/** What `Where-Object` lets through. A test of files' names narrows the pattern that stands for them. */
export function passing(input: Data, use: CmdletCall): Data {
  const test = onlyItem(use.get("FilterScript"));
  const operator = ["eq", "like", "in", "match"].find((name) => use.has(name)) ?? "";
  const names =
    test?.kind === "block"
      ? namesPassing(test.block.parts.length === 1 ? expressionOf(test.block.parts[0]?.body) : undefined)
      : namesFor(onlyText(use.get("FilterScript")), operator, valuesOf(use.get("Value")));
  if (!names)
    return someOf({
      ...input,
      items: input.items.map((item) => (item.kind === "path" ? { ...item, value: loosened(item.value) } : item)),
    });
  return anyOf(
    input.items.flatMap((item) =>
      item.kind === "path" ? names.map((name) => ({ ...item, value: narrowed(item.value, name) })) : item,
    ),
  );
}
