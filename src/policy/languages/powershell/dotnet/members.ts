import type { Member } from "../../../../parser/powershell/index.ts";
import { byName } from "../../../catalogue/core/index.ts";
import { asEncoded, textOf } from "../../../effects/index.ts";
import { addToList } from "../assignment.ts";
import { callEach, callForEach } from "../blocks.ts";
import {
  BOOLEAN,
  type Data,
  derived,
  type Item,
  isSingle,
  mapItems,
  NOTHING,
  objectData,
  oneOf,
  onlyItem,
  onlyText,
  originOf,
  SOME_NUMBER,
  setEntry,
  single,
  someOf,
  tainted,
} from "../data.ts";
import { evaluate } from "../expressions.ts";
import { reveal } from "../secrets.ts";
import type { Shell } from "../shell.ts";
import { inspectDefaults, isDefaults, replaceEverywhere } from "../variables.ts";
import { callMethod, unknownMethod, unnamedMethod, unreadMethod } from "./call.ts";
import { construct } from "./construction.ts";
import { fileMethods } from "./files.ts";
import { computed, instanceMethods } from "./instances.ts";
import type { Methods } from "./method.ts";
import { property } from "./properties.ts";
import { COMPUTES, passingMethods, staticMethods } from "./statics.ts";

let tables: Readonly<Record<"files" | "statics" | "passing" | "instances", Methods>> | undefined;

function methods(): NonNullable<typeof tables> {
  tables ??= {
    files: fileMethods(),
    statics: staticMethods(),
    passing: passingMethods(),
    instances: instanceMethods(),
  };
  return tables;
}

function callStatic(type: string, name: string, label: string, args: readonly Data[], shell: Shell): Data {
  if (name === "new") return construct(type, args, shell);
  const { files, statics, passing } = methods();
  const key = `${type}::${name}`;
  const passes = byName(passing, key);
  const method =
    passes ??
    byName(statics, key) ??
    (/^(?:file|directory|zipfile|filesystem)$/.test(type)
      ? (byName(files, name.replace(/async$/, "")) ?? unreadMethod)
      : undefined);
  if (method || !COMPUTES.test(type))
    return callMethod(label, method ?? unknownMethod, args, shell, passes !== undefined);
  for (const code of args)
    if (onlyItem(code)?.kind === "block")
      shell.repeat(() => callEach(code, { args: [{ data: derived(...args) }] }, shell));
  if (/^is/.test(name)) return BOOLEAN;
  const origin = originOf(...args);
  if (origin?.credentials && /^convert::to(?:base64|hex)string$|^bitconverter::tostring$/.test(key))
    return tainted(derived(), { ...origin, credentials: asEncoded(origin.credentials) });
  return type === "math" ? SOME_NUMBER : type === "stopwatch" ? objectData(type) : derived(...args);
}

function callOnItem(item: Item, name: string, args: readonly Data[], shell: Shell): Data {
  const self = single(item);
  if (/^invoke(?:returnasis)?$/.test(name)) return callEach(self, { args: args.map((data) => ({ data })) }, shell);
  if (name === "getnewclosure" && item.kind === "block") return self;
  const { files, instances } = methods();
  const mayBeFile = item.kind === "path" || (item.kind === "text" && textOf(item.value) === undefined);
  const result = computed(item, name, args);
  const method = (mayBeFile ? byName(files, name) : undefined) ?? byName(instances, name) ?? unknownMethod;
  return result ?? callMethod(`.${name}()`, method, [self, ...args], shell);
}

function callOnEach(data: Data, name: string, args: readonly Data[], shell: Shell): Data {
  const [first = NOTHING, ...others] = args;
  if (name !== "foreach" && name !== "where") return mapItems(data, (item) => callOnItem(item, name, args, shell));
  if (onlyItem(first)?.kind === "text" && onlyText(first) !== undefined)
    return memberOf(data, onlyText(first), others, shell);
  const output = callForEach(first, data, shell);
  return name === "where" ? someOf(data) : output;
}

/** `ForEach-Object Name` calls a method or reads a property, whichever there is. */
export function memberOf(data: Data, written: string | undefined, args: readonly Data[], shell: Shell): Data {
  const name = written?.toLowerCase();
  if (name === undefined || /[*?[]/.test(name)) return callMethod("ForEach-Object", unnamedMethod, args, shell);
  const { files, instances } = methods();
  const isMethod =
    args.length > 0 || name === "invoke" || (name !== "exists" && (byName(files, name) ?? byName(instances, name)));
  return isMethod ? callOnEach(data, name, args, shell) : property(data, written, shell);
}

/** Follows a method that changes a table or list in place. Returns false if it is no such method. */
function changeInPlace({ target }: Member, object: Data, name: string, args: readonly Data[], shell: Shell): boolean {
  const tables = object.items.filter((item) => item.kind === "table");
  const isTable = isSingle(object) && !object.isArray && tables.length > 0;
  const adds = /^(?:add|addrange|insert|push|enqueue|set_item|tryadd)$/.test(name);
  if (adds && target.kind === "variable" && isDefaults(target.name)) inspectDefaults([onlyText(args[0])], shell);
  if (adds && isTable)
    for (const table of tables) setEntry(table, onlyText(args[0]), args[1] ?? NOTHING, { maySkip: true });
  else if (adds && (name !== "insert" || object.isArray)) addToList(target, object, args.at(-1) ?? NOTHING, shell);
  else if (/^(?:remove|removeat|clear|sort|reverse|pop|dequeue)$/.test(name)) {
    for (const table of isTable ? tables : []) for (const key of table.entries.keys()) setEntry(table, key, NOTHING);
    if (object.isArray) replaceEverywhere(object, { ...someOf(object), isArray: true }, shell);
    return false;
  } else return false;
  return true;
}

export function evaluateMember(member: Member, shell: Shell): Data {
  const object = evaluate(member.target, shell);
  const written = onlyText(evaluate(member.name, shell));
  if (!member.args) return property(object, written, shell);
  const args = member.args.map((argument) => evaluate(argument, shell));
  return shell.at(member, () => {
    const name = written?.toLowerCase();
    if (name === undefined) return callMethod("a method", unnamedMethod, args, shell);
    if (!member.isStatic) {
      // What is put inside an object is no longer followed.
      if (/^(?:append|setattribute|loadxml)/.test(name) && originOf(...args)?.secret) reveal(originOf(...args), shell);
      if (changeInPlace(member, object, name, args, shell)) return NOTHING;
      return callOnEach(object, name, args, shell);
    }
    const onType = (item: Item) =>
      item.kind === "type"
        ? callStatic(
            item.type,
            name,
            `[${member.target.kind === "type" ? member.target.name : item.type}]::${written}`,
            args,
            shell,
          )
        : callMethod("a method", unnamedMethod, args, shell);
    return oneOf(object.items.map(onType));
  });
}
