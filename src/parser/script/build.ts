import { CONTROLS } from "../escapes.ts";
import type { Entry, Node, Reach } from "./syntax.ts";

export const NULL: Node = { kind: "constant", text: "null" };
export const SOME_VALUE: Node = { kind: "derived", nodes: [] };

export const text = (value: string): Node => ({ kind: "text", text: value });
export const constant = (value: string): Node => ({ kind: "constant", text: value });
export const name = (value: string): Node => ({ kind: "name", name: value });
export const member = (object: Node, key: string): Node => ({ kind: "member", object, name: key });
export const list = (items: readonly Node[]): Node => ({ kind: "list", items });
export const binary = (operator: string, left: Node, right: Node): Node => ({ kind: "binary", operator, left, right });
export const assign = (target: Node, value: Node, reach: Reach): Node => ({ kind: "assign", target, value, reach });
export const loop = (target: Node, source: Node, body: Node): Node => ({ kind: "loop", target, source, body });
export const lambda = (parameters: readonly Node[], body: Node): Node => ({ kind: "function", parameters, body });
export const branch = (test: Node, yes: Node, no: Node = NULL): Node => ({ kind: "if", test, yes, no });
export const condition = (operator: string, ...nodes: readonly Node[]): Node => ({
  kind: "condition",
  operator,
  nodes,
});

export function call(callee: Node, args: readonly Node[], keywords: readonly Entry[] = []): Node {
  return { kind: "call", callee, args, keywords };
}

export function wrap(kind: "spread" | "keys" | "return" | "yield" | "throw" | "maybe" | "block", value: Node): Node {
  return { kind, value };
}

export function group(kind: "choice" | "test" | "derived" | "unread", nodes: readonly Node[]): Node {
  return { kind, nodes };
}

export function sequence(nodes: readonly Node[]): Node {
  return nodes.length === 1 && nodes[0] ? nodes[0] : { kind: "sequence", nodes };
}

export function template(parts: readonly Node[]): Node {
  const literal = parts.flatMap((part) => (part.kind === "text" ? [part.text] : []));
  return literal.length === parts.length ? text(literal.join("")) : { kind: "template", parts };
}

const NAMED_ESCAPES: typeof CONTROLS = { ...CONTROLS, "\n": "" };

/** The character for what follows a backslash, in the escapes that both languages have. */
export function escapedCharacter(body: string): string {
  if (/^[0-7]/.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  if (body.length === 1) return NAMED_ESCAPES[body] ?? body;
  return String.fromCodePoint(Math.min(Number.parseInt(body.slice(1).replace("{", ""), 16), 0x10ffff));
}
