import { NUMBER, shapeOf, UNKNOWN, type Value } from "../../effects/index.ts";
import type { Expander } from "./expand.ts";
import { lookUp } from "./parameters.ts";

const IDENTIFIER = /(?<![\w#])[A-Za-z_]\w*/g;
const ASSIGNS = /\+\+|--|(?<![=!<>])=(?!=)|<<=|>>=/;

function expressionOf(value: Value): string | undefined {
  if (value.kind === "unknown") return value.ifUnset;
  return value.kind === "glob" && value.source === "generated" ? (shapeOf(value) ?? "0") : shapeOf(value);
}

/** Whether the name at this position is the target of `=`, `+=`, `++` and the like. */
function isTarget(expression: string, start: number, end: number): boolean {
  return (
    /^\s{0,8}(?:\[|\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/.test(expression.slice(end, end + 12)) ||
    /(?:\+\+|--)\s*$/.test(expression.slice(Math.max(0, start - 10), start))
  );
}

/**
 * Arithmetic evaluates the values of the variables that it names, and a subscript in such a value runs the
 * commands in it. So an expression is readable only if all that it reaches is.
 */
export function evaluateArithmetic(value: Value, expander: Expander): void {
  const pending = [value];
  const seen = new Set<string>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const expression = expressionOf(next);
    if (expression === undefined || /[$`]/.test(expression)) {
      expander.unreadable("arithmetic would evaluate text that can hold a command");
      return;
    }
    expander.frame.analysis.spend(expression.length / 50);
    const assigns = ASSIGNS.test(expression);
    for (const { 0: name, index } of expression.matchAll(IDENTIFIER)) {
      const variable = lookUp(name, expander);
      const isOverwritten = /^\s{0,8}=(?!=)/.test(expression.slice(index + name.length, index + name.length + 10));
      if (!seen.has(name) && !isOverwritten) pending.push(...(variable?.values ?? []));
      seen.add(name);
      if (!assigns || !isTarget(expression, index, index + name.length) || variable?.attribute === "readonly") continue;
      // The assignment may lie in a branch of the expression that is not taken.
      const isSure = !/\?|&&|\|\|/.test(expression) && !variable?.array;
      const before = isSure ? [] : (variable?.values ?? []);
      const stays = before.every((old) => /^\d*$/.test(shapeOf(old) ?? "?"));
      expander.set(name, { ...variable, values: stays ? [NUMBER] : [UNKNOWN], array: variable?.array && "sparse" });
    }
  }
}
