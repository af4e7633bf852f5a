import { isObject } from "../../gate/index.ts";
import type { SessionCall, ToolOutcome } from "../session/index.ts";
import type { Item } from "./machine/index.ts";
import { itemOf } from "./plans.ts";

function stateOf(status: unknown): Item["state"] | undefined {
  if (typeof status !== "string") return undefined;
  if (/^(?:completed?|done)$/i.test(status)) return "done";
  return /^(?:blocked|deferred|cancell?ed|deleted|skipped)$/i.test(status) ? "set-aside" : "open";
}

function todoOf({ id, taskId, content, subject, step, description, status }: Record<string, unknown>): Partial<Item> {
  const text = [content, subject, step, description].find((field) => typeof field === "string");
  const given = id ?? taskId;
  const state = stateOf(status);
  return { id: given === undefined ? undefined : String(given), ...(text ? itemOf(text, state ?? "open") : { state }) };
}

/** What a call of one of the hosts' todo tools does to the list. */
export function todosIn({ tool, input }: SessionCall, { output }: ToolOutcome) {
  if (!isObject(input)) return undefined;
  const name = tool.toLowerCase().replace(/[_-]/g, "");
  const list = /^(?:todowrite|writetodos|updateplan)$/.test(name) && (input.todos ?? input.plan);
  // Grok merges by id unless it is told not to. The others send the whole list.
  const merge = tool === "todo_write" && input.merge !== false;
  if (Array.isArray(list)) return { items: list.filter(isObject).map(todoOf), merge };
  if (name === "taskupdate") return { items: [todoOf({ ...input, description: undefined })], merge: true };
  const task = name === "taskcreate" && isObject(output) ? output.task : undefined;
  return isObject(task) ? { items: [todoOf({ ...input, id: task.id })], merge: true } : undefined;
}
