import type { Tree, TreeCursor } from "web-tree-sitter";
import type { Grammar } from "../../grammar/index.ts";
import { withTree } from "../tree.ts";
import { Unreadable } from "../unreadable.ts";
import { group } from "./build.ts";
import type { Node } from "./syntax.ts";

const MAX_LENGTH = 64 * 1024;
const MAX_NODES = 24_000;
const MAX_DEPTH = 120;

/** A named tree-sitter node, copied out of WASM so that it can be read in any order for free. */
export interface Raw {
  readonly type: string;
  readonly field: string | undefined;
  /** Only for the types that were asked for. */
  readonly text: string;
  readonly children: Raw[];
  /** Its keywords and punctuation. */
  readonly tokens: string[];
}

export interface Snapshot {
  readonly root: Raw;
  /** The text has no error, and the whole of it was copied. */
  readonly complete: boolean;
}

export const fieldOf = (raw: Raw | undefined, field: string): Raw | undefined =>
  raw?.children.find((child) => child.field === field);

export const fieldsOf = (raw: Raw, field: string): Raw[] => raw.children.filter((child) => child.field === field);

const emptyRaw = (type: string): Raw => ({ type, field: undefined, text: "", children: [], tokens: [] });

const namedTypes = new Map<Grammar, boolean[]>();

function copyTree(tree: Tree, source: string, textTypes: ReadonlySet<string>, named: boolean[]): Snapshot {
  const { language, rootNode } = tree;
  let complete = !rootNode.hasError;
  let nodes = 0;

  function copyChildren(cursor: TreeCursor, parent: Raw, depth: number): void {
    if (!cursor.gotoFirstChild()) return;
    do {
      const id = cursor.nodeTypeId;
      const type = language.types[id] ?? "ERROR";
      named[id] ??= type === "ERROR" || language.nodeTypeIsNamed(id);
      if (!named[id]) parent.tokens.push(type);
      else if (type !== "comment" && type !== "line_continuation") {
        const isText = textTypes.has(type);
        const text = isText ? source.slice(cursor.startIndex, cursor.endIndex) : "";
        const raw: Raw = { type, field: cursor.currentFieldName ?? undefined, text, children: [], tokens: [] };
        parent.children.push(raw);
        if (depth >= MAX_DEPTH) complete = false;
        else if (!isText) copyChildren(cursor, raw, depth + 1);
      }
    } while (++nodes < MAX_NODES && cursor.gotoNextSibling());
    cursor.gotoParent();
  }

  const root = emptyRaw(rootNode.type);
  const cursor = tree.walk();
  try {
    copyChildren(cursor, root, 0);
  } finally {
    cursor.delete();
  }
  return { root, complete: complete && nodes < MAX_NODES };
}

/** Parses the start of `source`, up to a bound. Nodes of `textTypes` keep their text instead of their children. */
export function snapshot(grammar: Grammar, source: string, textTypes: ReadonlySet<string>): Snapshot {
  const named = namedTypes.get(grammar) ?? [];
  namedTypes.set(grammar, named);
  try {
    const copy = withTree(grammar, source.slice(0, MAX_LENGTH), (tree) => copyTree(tree, source, textTypes, named));
    return source.length > MAX_LENGTH ? { ...copy, complete: false } : copy;
  } catch (error) {
    if (error instanceof Unreadable) return { root: emptyRaw("ERROR"), complete: false };
    throw error;
  }
}

export const readIf = (complete: boolean, node: Node): Node => (complete ? node : group("unread", [node]));
