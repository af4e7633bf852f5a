import type { Expression } from "../../../parser/powershell/index.ts";
import { known, UNKNOWN } from "../../effects/index.ts";
import { store, valueOfStatement } from "./assignment.ts";
import { newBlock } from "./blocks.ts";
import {
  concatenated,
  type Data,
  derived,
  isSingle,
  joined,
  NOTHING,
  newTable,
  oneOf,
  onlyItem,
  onlyText,
  SOME_NUMBER,
  single,
  someOf,
  textData,
  typeName,
} from "./data.ts";
import { operate } from "./operators.ts";
import type { Shell } from "./shell.ts";
import { readVariable } from "./variables.ts";

function element(list: Data, index: Data, shell: Shell): Data {
  const isLone = isSingle(list) && !list.isArray;
  if (isLone && list.items.every(({ kind }) => kind === "table"))
    return shell.library.property(list, onlyText(index), shell);
  // An index into a string gives one of its characters.
  if (isLone) return list.items.every(({ kind }) => kind === "path") ? list : derived(list);
  const position = /^-?\d+$/.test(onlyText(index) ?? "") ? Number(onlyText(index)) : undefined;
  const item = position === undefined ? undefined : list.items.at(position);
  if (list.count === "exact" && position !== undefined) return item ? single(item) : NOTHING;
  const mayBeString = !list.isArray && list.count === "any" && list.items.some(({ kind }) => kind === "text");
  if (mayBeString) return derived(list);
  return isSingle(index) && list.count === "exact" ? oneOf(list.items.map(single)) : someOf(list);
}

function evaluateOperation({ operator, operands }: Extract<Expression, { kind: "operation" }>, shell: Shell): Data {
  const [first, ...others] = operands;
  if (!first) return NOTHING;
  if (operator === "++" || operator === "--") {
    store(first, SOME_NUMBER, shell);
    return SOME_NUMBER;
  }
  const left = evaluate(first, shell);
  if (!/^(?:\?\??|-and|-or)$/.test(operator))
    return operate(operator, [left, ...others.map((operand) => evaluate(operand, shell))], shell);
  const ways = others.map((operand) => () => ({ output: evaluate(operand, shell) }));
  if (operator === "?") return shell.oneWay(ways).output;
  const { output } = shell.oneWay([() => ({ output: left }), ...ways]);
  return operator === "??" ? output : operate(operator, [left, output], shell);
}

export function evaluate(expression: Expression, shell: Shell): Data {
  shell.analysis.spend(0.125);
  switch (expression.kind) {
    case "text":
      return textData(expression.text);
    case "number":
      return single({ kind: "number", value: known(expression.text) });
    case "template": {
      const text = concatenated(expression.parts.map((part) => evaluate(part, shell)));
      shell.analysis.spend((onlyText(text)?.length ?? 0) / 2000);
      return text;
    }
    case "variable":
      return readVariable(expression.name, shell);
    case "array": {
      // Lists inside a list are flattened, so positions no longer hold.
      const parts = expression.items.map((item) => evaluate(item, shell));
      return {
        ...(parts.every((part) => isSingle(part) && !part.isArray) ? joined(parts) : someOf(joined(parts))),
        isArray: true,
      };
    }
    case "table": {
      const entries = expression.entries.map(
        ([key, value]) => [onlyText(evaluate(key, shell)), valueOfStatement(value, shell)] as const,
      );
      return single(newTable(entries));
    }
    case "block":
      return single(newBlock(expression.block, shell));
    case "group": {
      const data = valueOfStatement(expression.body, shell);
      return expression.isArray ? { ...data, items: [...data.items], isArray: true } : data;
    }
    case "type":
      return single({ kind: "type", type: typeName(expression.name), value: UNKNOWN });
    case "cast": {
      const data = evaluate(expression.operand, shell);
      // Whatever gets the reference may assign through it.
      if (typeName(expression.type) === "ref" && expression.operand.kind === "variable")
        store(expression.operand, onlyItem(data)?.kind === "number" ? SOME_NUMBER : derived(data), shell);
      return shell.library.cast(expression.type, data, shell);
    }
    case "member":
      return shell.library.evaluateMember(expression, shell);
    case "index":
      return element(evaluate(expression.target, shell), evaluate(expression.index, shell), shell);
    case "operation":
      return evaluateOperation(expression, shell);
  }
}
