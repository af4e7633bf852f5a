import type { Expression, Node } from "../../../parser/powershell/index.ts";
import {
  type Data,
  derivedList,
  isSingle,
  joined,
  NOTHING,
  oneOf,
  onlyText,
  setEntry,
  single,
  someOf,
  UNDEFINED,
} from "./data.ts";
import { evaluate } from "./expressions.ts";
import { operate } from "./operators.ts";
import type { Shell } from "./shell.ts";
import { run } from "./statements.ts";
import { inspectDefaults, isDefaults, readVariable, replaceEverywhere, writeVariable } from "./variables.ts";

/** Adds objects to the list that `target` names, in place. */
export function addToList(target: Expression, list: Data, added: Data, shell: Shell): void {
  const changed = { ...someOf(joined([list, added])), isArray: true };
  if (target.kind === "variable" && list.items.length === 0) writeVariable(target.name, changed, shell);
  else replaceEverywhere(list, changed, shell);
  if (target.kind === "member" || target.kind === "index") store(target, changed, shell);
}

function storeInside(owner: Expression, key: Data, data: Data, shell: Shell, isIndex: boolean): void {
  const name = onlyText(key);
  if (owner.kind === "variable" && isDefaults(owner.name)) inspectDefaults([name], shell);
  const object = evaluate(owner, shell);
  for (const item of object.items) {
    if (item.kind === "table") setEntry(item, name, data, { maySkip: true });
    else if (!isIndex) shell.library.setProperty(item, name, shell);
  }
  const isTable = isSingle(object) && !object.isArray && object.items.every(({ kind }) => kind === "table");
  if (isIndex && !isTable) addToList(owner, object, data, shell);
  else if (owner.kind === "variable" && !isTable && data.items.some(({ value }) => value.origin))
    writeVariable(owner.name, oneOf([readVariable(owner.name, shell), derivedList(data)]), shell);
}

export function store(target: Expression, data: Data, shell: Shell): void {
  switch (target.kind) {
    case "variable":
      writeVariable(target.name, data, shell);
      break;
    case "cast": {
      // A conversion that fails leaves the old value.
      const before = evaluate(target.operand, shell);
      const converted = shell.library.cast(target.type, data, shell);
      store(target.operand, before === UNDEFINED ? converted : oneOf([before, converted]), shell);
      break;
    }
    case "array":
      for (const [index, item] of target.items.entries()) {
        const isLast = index === target.items.length - 1;
        const share = data.items.slice(index, isLast ? undefined : index + 1);
        store(item, data.count === "exact" ? joined(share.map(single)) : oneOf([NOTHING, data]), shell);
      }
      break;
    case "member":
      storeInside(target.target, evaluate(target.name, shell), data, shell, false);
      break;
    case "index":
      storeInside(target.target, evaluate(target.index, shell), data, shell, true);
      break;
    default:
      shell.act("syntax-error", "it assigns to something that is not a variable");
  }
}

/** The value of a statement where one is wanted. An assignment has one only there. */
export const valueOfStatement = (node: Node, shell: Shell): Data =>
  node.kind === "assignment" ? assign(node, shell) : run(node, shell).output;

export function assign(node: Extract<Node, { kind: "assignment" }>, shell: Shell): Data {
  const { target, operator } = node;
  const value = valueOfStatement(node.value, shell);
  return shell.at(node, () => {
    const data = operator === "=" ? value : operate(operator.slice(0, -1), [evaluate(target, shell), value], shell);
    store(target, data, shell);
    return data;
  });
}
