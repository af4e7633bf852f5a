import { DIGITS, isNumeric, known, NUMBER, shapeOf, textOf, UNKNOWN, type Value } from "../../effects/index.ts";
import type { Variable } from "../../evaluate/index.ts";
import type { Expander } from "./expand.ts";
import { lookUp, splits } from "./parameters.ts";

const IDENTIFIER = /(?<![\w#])[A-Za-z_]\w*/g;
const ASSIGNS = /\+\+|--|(?<![=!<>])=(?!=)|<<=|>>=/;

const OPERAND = /(?:\+\+|--) ?[A-Za-z_]\w*|[A-Za-z_]\w*(?: ?(?:\+\+|--))?|0x[\da-f]+|10#\d+|0[0-7]*|[1-9]\d*/gi;
const ASSIGNMENT_TARGET = /(^|[(,;]) ?[A-Za-z_]\w*(?:\[[^[\]]*\])? ?(?:[-+*&|^]|<<|>>)?=(?!=)/g;
const CALCULATION = /^(?:[-+!~(]*0[)\]]*(?:[-+*/%<>&|^,?:[]|[<>=!]=|<<|>>|&&|\|\||\*\*))*[-+!~(]*0[)\]]*$/;
const MAX_CHECKED_LENGTH = 1000;

const count = (text: string, signs: RegExp): number => text.match(signs)?.length ?? 0;

/** A divisor or exponent: a name, a number, or a group that is not just a sum or product of positive numbers. */
const DIVISOR = /(?:[/%]|\*\*)\s*(?!\((?:\s*[1-9]\d*\s*[*+])*\s*[1-9]\d*\s*\))([\w#]+\[?|\S)/g;

/** Whether nothing is divided by zero or raised to a negative power. A run-time number could be either. */
function dividesSafely(value: Value, expander: Expander): boolean {
  const text = expressionOf(
    value.kind === "glob" ? { ...value, pattern: value.pattern.replaceAll(DIGITS, "0") } : value,
  );
  for (const [, divisor = ""] of text?.matchAll(DIVISOR) ?? []) {
    const number = /^[A-Za-z_]/.test(divisor) ? textOf(lookUp(divisor, expander)?.values[0]) : divisor;
    if (!/^[1-9]\d*$/.test(number ?? "")) return false;
  }
  return true;
}

/** False for any expression whose syntax bash refuses. */
function isValid(expression: string): boolean {
  if (/^(?:-?[1-9]\d*|[A-Za-z_]\w*|0?)$/.test(expression)) return true;
  if (expression.length > MAX_CHECKED_LENGTH) return false;
  const clauses = expression.replace(/\s+/g, " ").replace(ASSIGNMENT_TARGET, "$1").split(";");
  return clauses.every((clause) => {
    const shape = clause.replace(OPERAND, "0").replaceAll(" ", "");
    const isPaired = count(shape, /[([]/g) === count(shape, /[)\]]/g) && count(shape, /\?/g) === count(shape, /:/g);
    return shape === "" || (isPaired && CALCULATION.test(shape));
  });
}

function expressionOf(value: Value): string | undefined {
  if (value.kind === "unknown") return value.ifUnset;
  return value.kind === "glob" && value.source === "generated" ? (shapeOf(value) ?? "0") : shapeOf(value);
}

const mayBeUnset = (variable: Variable | undefined): boolean =>
  variable?.values.every((value) => value.kind === "unknown" || splits(value)) ?? true;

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
export function evaluateArithmetic(value: Value, expander: Expander, { aborts = true } = {}): void {
  const before = expander.state;
  if (isSafelyEvaluated(value, expander)) return;
  // The error may come before or after the assignments in it.
  const after = expander.state;
  if (after !== before)
    expander.state = { ...after, variables: after.variables.merge(before.variables, expander.frame.analysis) };
  if (aborts || expander.frame.zsh) expander.mayAbort();
}

function isSafelyEvaluated(value: Value, expander: Expander): boolean {
  let isSafe = true;
  const pending = [value];
  const seen = new Set<string>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const expression = expressionOf(next);
    if (expression === undefined || /[$`]/.test(expression)) {
      expander.unreadable("arithmetic would evaluate text that can hold a command");
      return true;
    }
    if (expander.frame.zsh && expression.includes("[#")) expander.unreadable("arithmetic would print in another base");
    isSafe &&= isValid(expression) && dividesSafely(next, expander);
    expander.frame.analysis.spend(expression.length / 50);
    const assigns = ASSIGNS.test(expression);
    for (const { 0: name, index } of expression.matchAll(IDENTIFIER)) {
      const variable = lookUp(name, expander);
      const isOverwritten = /^\s{0,8}=(?!=)/.test(expression.slice(index + name.length, index + name.length + 10));
      if (!isOverwritten) expander.needs(variable?.array === "sparse" ? [] : variable?.values);
      if (!seen.has(name) && !isOverwritten) pending.push(...(variable?.values ?? []));
      seen.add(name);
      if (!assigns || !isTarget(expression, index, index + name.length) || variable?.attribute === "readonly") continue;
      // The assignment may lie in a branch of the expression that is not taken.
      const isSure = !/\?|&&|\|\|/.test(expression) && !variable?.array;
      const before = isSure ? [] : variable?.values.length ? variable.values : [known("")];
      const stays = before.every((old) => /^-?\d*$/.test(shapeOf(old) ?? "?"));
      const number = before.every((old) => isNumeric(old) && !splits(old)) ? NUMBER : { ...NUMBER, optional: true };
      const isElement = expression[index + name.length] === "[";
      const array =
        variable?.array === "associative" ? "associative" : variable?.array || isElement ? "sparse" : undefined;
      // An array keeps its other elements, which arithmetic can still evaluate.
      const values = array
        ? [...(variable?.values ?? []).filter((old) => old !== NUMBER), NUMBER]
        : [stays ? number : UNKNOWN];
      // zsh makes a new variable an integer for good.
      const isNew = expander.frame.zsh && !array && !variable?.attribute && !variable?.hides && mayBeUnset(variable);
      const type = isNew && ({ attribute: "integer", unsure: !isSure || variable?.values.length === 1 } as const);
      expander.set(name, { ...variable, ...type, values, array });
    }
  }
  return isSafe;
}
