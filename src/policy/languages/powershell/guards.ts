import type { Expression, Node } from "../../../parser/powershell/index.ts";

/** A program's failure does not stop PowerShell. These are the usual ways in which code makes it do so. */

function expressionOf(node: Node | undefined): Expression | undefined {
  if (node?.kind !== "expression") return undefined;
  return node.value.kind === "group" ? expressionOf(node.value.body) : node.value;
}

const isVariable = (value: Expression | undefined, name: string): boolean =>
  value?.kind === "variable" && value.name.toLowerCase() === name;
const isStatus = (value: Expression | undefined): boolean => isVariable(value, "lastexitcode");

function meansFailure(test: Expression | undefined): boolean {
  if (test?.kind !== "operation") return isStatus(test);
  const [left, right] = test.operands;
  if (test.operator === "-ne") return isStatus(left) && right?.kind === "number" && right.text === "0";
  return (test.operator === "-not" || test.operator === "!") && isVariable(left, "?");
}

/** Whether a jump may end the process with status zero. */
export function mayExitWithZero({ keyword, value }: Extract<Node, { kind: "jump" }>, inBlock: boolean): boolean {
  const status = expressionOf(value);
  if (keyword === "exit") return status?.kind !== "number" || !(Number(status.text) % 256);
  return keyword === "return" ? !inBlock : keyword !== "throw";
}

/** `exit $LASTEXITCODE` */
export const exitsWithStatus = (node: Node | undefined): boolean =>
  node?.kind === "jump" && node.keyword === "exit" && isStatus(expressionOf(node.value));

/** `if ($LASTEXITCODE -ne 0) { exit 1 }` */
export function exitsOnFailure(node: Node): boolean {
  const [only, another] = node.kind === "if" && !node.otherwise ? node.branches : [];
  if (!only || another || !meansFailure(expressionOf(only.condition))) return false;
  const steps = only.body.kind === "sequence" ? only.body.statements : [only.body];
  const last = steps.at(-1);
  if (last?.kind !== "jump") return false;
  const onlyPrints = (step: Node) =>
    step.kind === "command" && step.name?.kind === "text" && /^(?:write-|echo$)/i.test(step.name.text);
  return steps.slice(0, -1).every(onlyPrints) && (exitsWithStatus(last) || !mayExitWithZero(last, false));
}
