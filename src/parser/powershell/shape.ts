import type { TreeCursor } from "web-tree-sitter";
import { LIMITS, pastLimit, type Span, Unreadable, withTree } from "../index.ts";
import type { Token } from "./outline.ts";

/** A node of the outline's tree, copied out of WASM. It covers the tokens from `first` up to `last`. */
export interface Shape {
  readonly type: string;
  readonly first: number;
  readonly last: number;
  readonly children: readonly Shape[];
}

/** The nodes that lowering reads. Any other gives way to its children. */
const KEPT =
  /^(?:program|statement_block|(?:if|while|switch|try|flow_control)_statement|(?:elseif|else|catch|finally|switch)_clause|pipeline|pipeline_chain|assignment_value|expression_with_unary_operator|(?:assignment|ternary|null_coalesce|logical|bitwise|comparison|additive|multiplicative|format|range|array_literal|cast)_expression)$/;
const LEAVES = new Set(["command", "variable"]);
/** One level of nesting in the text is up to five in the tree. */
const MAX_DEPTH = 5 * LIMITS.nesting + 20;
const MAX_CACHED = 1000;
const MAX_CACHED_LENGTH = 400;

const shapes = new Map<string, Shape>();

function copy(cursor: TreeCursor, tokenAt: Uint32Array, span: Span, depth: number, into: Shape[]): void {
  if (depth > MAX_DEPTH) throw pastLimit("nesting", span);
  const type = cursor.nodeType;
  const isLeaf = LEAVES.has(type);
  const children: Shape[] = isLeaf || KEPT.test(type) ? [] : into;
  if (!isLeaf && cursor.gotoFirstChild()) {
    do copy(cursor, tokenAt, span, depth + 1, children);
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  if (children !== into)
    into.push({ type, first: tokenAt[cursor.startIndex] ?? 0, last: tokenAt[cursor.endIndex - 1] ?? 0, children });
}

function parse(text: string, tokens: readonly Token[], span: Span): Shape {
  const tokenAt = new Uint32Array(text.length);
  let at = 0;
  for (const [index, { mask }] of tokens.entries()) {
    tokenAt.fill(index, at, at + mask.length + 1);
    at += mask.length + 1;
  }
  const found: Shape[] = [];
  withTree(
    "powershell",
    text,
    (tree) => {
      if (tree.rootNode.hasError) return;
      const cursor = tree.walk();
      try {
        copy(cursor, tokenAt, span, 0, found);
      } finally {
        cursor.delete();
      }
    },
    { bounded: true },
  );
  if (!found[0]) throw new Unreadable("syntax-error", "its statements and operators do not fit together", span);
  return found[0];
}

/** How the grammar nests these tokens. Most commands share a few outlines, so short ones are remembered. */
export function shapeOf(tokens: readonly Token[], span: Span): Shape {
  const text = tokens.map(({ mask }) => `${mask} `).join("");
  const shape = shapes.get(text) ?? parse(text, tokens, span);
  if (shapes.size >= MAX_CACHED) shapes.clear();
  if (text.length <= MAX_CACHED_LENGTH) shapes.set(text, shape);
  return shape;
}
