import type { Node, TreeCursor } from "web-tree-sitter";
import type { Grammar } from "../grammar/index.ts";
import type { Span } from "./span.ts";
import { withTree } from "./tree.ts";
import { pastLimit, type Unreadable } from "./unreadable.ts";

/** A node of an outline's tree, copied out of WASM. It covers the tokens from `first` up to `last`. */
export interface Shape {
  readonly type: string;
  readonly first: number;
  readonly last: number;
  readonly children: readonly Shape[];
}

/** How a language's outlines are parsed and copied. */
export interface OutlineGrammar {
  readonly name: Grammar;
  /** Follows the last token. */
  readonly end: string;
  readonly maxDepth: number;
  /** A `leaf` lies within one token and is copied without its children, and a `wrapper` gives way to them. */
  roleOf(type: string): "branch" | "leaf" | "wrapper";
}

const MAX_CACHED = 1000;
const MAX_CACHED_LENGTH = 400;

const shapes = new Map<string, Shape | undefined>();

/** A long list is a deep tree, so this does not recurse. Undefined if the tree is too deep. */
function copy(cursor: TreeCursor, tokenAt: readonly number[], { roleOf, maxDepth }: OutlineGrammar): Shape | undefined {
  const roots: Shape[] = [];
  const open: Shape[][] = [];
  while (open.length <= maxDepth) {
    const type = cursor.nodeType;
    const role = roleOf(type);
    const siblings = open.at(-1) ?? roots;
    const children = role === "wrapper" ? siblings : [];
    if (role !== "wrapper") {
      const first = tokenAt[cursor.startIndex] ?? 0;
      const last = role === "leaf" ? first : (tokenAt[cursor.endIndex - 1] ?? 0);
      siblings.push({ type, first, last, children });
    }
    if (role !== "leaf" && cursor.gotoFirstChild()) open.push(children);
    else while (!cursor.gotoNextSibling()) if (!open.pop() || !cursor.gotoParent()) return roots[0];
  }
  return undefined;
}

function firstFault(root: Node): Node {
  let node = root;
  for (let inner: Node | undefined = root; inner && !node.isError; inner = node.children.find((one) => one.hasError))
    node = inner;
  return node;
}

/**
 * How the grammar nests these masks, one for each token. Most commands share a few outlines, so short ones are
 * remembered. Throws what `fault` makes of the first token that does not fit.
 */
export function parseOutline(
  grammar: OutlineGrammar,
  masks: readonly string[],
  span: Span,
  fault: (token: number) => Unreadable,
): Shape {
  const text = `${masks.join(" ")} ${grammar.end}`;
  const key = grammar.name + text;
  const cached = shapes.get(key);
  if (cached) return cached;
  const tokenAt: number[] = [];
  for (const [index, mask] of masks.entries()) for (let left = mask.length; left >= 0; left--) tokenAt.push(index);
  tokenAt.push(masks.length, masks.length);
  const shape = withTree(
    grammar.name,
    text,
    ({ rootNode }) => {
      if (rootNode.hasError) throw fault(tokenAt[firstFault(rootNode).startIndex] ?? 0);
      const cursor = rootNode.walk();
      try {
        return copy(cursor, tokenAt, grammar);
      } finally {
        cursor.delete();
      }
    },
    { bounded: true },
  );
  if (!shape) throw pastLimit("nesting", span);
  if (shapes.size >= MAX_CACHED) shapes.clear();
  // Keeping a tree costs the collector time, so it is kept only once its outline comes again.
  if (text.length <= MAX_CACHED_LENGTH) shapes.set(key, shapes.has(key) ? shape : undefined);
  return shape;
}
