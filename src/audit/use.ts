import type { Operation, ToolUse } from "../policy/index.ts";
import type { AuditEffect, AuditEntry } from "./entry.ts";

const OPERATIONS = new Map<string, "read" | "edit" | "delete">([
  ["read", "read"],
  ["write", "edit"],
  ["delete", "delete"],
]);

function operationOf({ kind, path }: AuditEffect): Operation | undefined {
  const operation = OPERATIONS.get(kind);
  return operation && path ? { kind: operation, path } : undefined;
}

/** A logged call as the policy takes it, or why the log does not hold enough of it. */
export function useOf(entry: AuditEntry): ToolUse | string {
  const { tool = "", command, shell, use, effects } = entry;
  if (entry.commandLength !== undefined) return "the log holds only the start of this command";
  if (use === "withheld") return "the log does not hold this call's input, which is long or may have a secret in it";
  const call = { name: tool, text: command, isCommand: shell !== undefined, isUnknown: false };
  if (use || call.isCommand) return { ...call, operations: [], ...use };
  // An entry without `use` still shows what a file tool touched.
  const touching = effects.filter(({ rule }) => rule !== "inspect" && rule !== "network-read");
  const operations = touching.flatMap((effect) => operationOf(effect) ?? []);
  return operations.length === touching.length && entry.effectCount === undefined
    ? { ...call, operations }
    : "the log does not hold this call's input";
}
