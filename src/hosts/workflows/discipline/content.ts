import { isObject } from "../../gate/index.ts";
import type { Action } from "./action.ts";

const MAX_NESTING = 4;

const FIELDS = {
  whole: /^(?:contents?|file_?text|text|data)$/i,
  old: /^(?:old_?(?:str(?:ing)?|text)|search)$/i,
  new: /^(?:new_?(?:str(?:ing)?|text|source)|insert_?text|replace(?:ment)?|lines)$/i,
  anchor: /^(?:(?:start_?|end_?)?anchor|pos|end)$/i,
  agent: /^(?:(?:sub)?agent(?:_?(?:type|name|id))?|role)$/i,
  skill: /^(?:skill(?:_?name)?|name|command)$/i,
  id: /^(?:\w*_)?ids?$|[a-z](?:Ids?|Key)$/,
} as const;

/** The texts in a tool's fields of one kind, with LF. Unlike `Input.texts`, it keeps the empty ones. */
export function fieldTexts(input: unknown, kind: keyof typeof FIELDS, depth = 0): string[] {
  if (!isObject(input) || depth > MAX_NESTING) return [];
  return Object.entries(input).flatMap(([name, value]) => {
    const texts = FIELDS[kind].test(name) ? [value].flat().filter((text) => typeof text === "string") : [];
    return [...texts.map((text) => text.replaceAll("\r\n", "\n")), ...fieldTexts(value, kind, depth + 1)];
  });
}

const HERE_TEXT =
  /<<-?[ \t]*(['"]?)(\w+)\1.*\n([\s\S]*?)(?:^\t*\2$|(?![\s\S]))|@(['"])\n([\s\S]*?)(?:^\4@|(?![\s\S]))/gm;

/** The lines that a call puts into files, as far as its input shows them. */
export function linesWritten({ call, use, input }: Action): string[] {
  const linesOf = (texts: readonly string[]) => texts.flatMap((text) => text.split(/\r?\n/));
  const added = (lines: readonly string[]) => lines.flatMap((line) => (/^\+(?!\+\+ )/.test(line) ? line.slice(1) : []));
  if (use.kind === "patch") return added(linesOf([input.bare ?? "", ...input.texts("patch")]));
  if (!use.isCommand) return linesOf([...fieldTexts(call.input, "whole"), ...fieldTexts(call.input, "new")]);
  const bodies = [...use.text.replaceAll("\r\n", "\n").matchAll(HERE_TEXT)].map((match) => match[3] ?? match[5] ?? "");
  return bodies.flatMap((body) => (body.startsWith("*** Begin Patch") ? added(linesOf([body])) : linesOf([body])));
}
