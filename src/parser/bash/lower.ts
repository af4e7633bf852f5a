import type { Node as GrammarNode, TreeCursor } from "web-tree-sitter";
import { withTree } from "../tree.ts";
import { Unreadable } from "../unreadable.ts";
import type { Outline, Token } from "./outline.ts";
import type { Branch, CaseItem, Node } from "./syntax.ts";

/** Nodes whose children are read as if they stood in the parent. */
const FLATTENED = new Set(["list", "elif_clause", "else_clause", "do_group", "case_item"]);
const COMPOUNDS = new Set([
  "subshell",
  "compound_statement",
  "if_statement",
  "while_statement",
  "c_style_for_statement",
  "case_statement",
]);
const SEPARATORS = new Set([";", "&", "&&", "||", "|"]);

/** A token, and the whole command if the token starts one. */
interface Item {
  readonly token: Token;
  readonly node?: Node;
}

/** A keyword and the commands that follow it. */
interface Section {
  readonly token: Token;
  readonly items: Item[];
}

const misplaced = ({ kind, span }: Token): Unreadable =>
  new Unreadable("syntax-error", `\`${kind}\` is out of place or never finished`, span);

function pipeline(stages: readonly Node[], negated: boolean): Node {
  const body: Node = stages.length === 1 && stages[0] ? stages[0] : { kind: "pipeline", stages };
  return negated ? { kind: "not", body } : body;
}

/** Rebuilds precedence by position: `|` binds tighter than `&&` and `||`, which bind tighter than `;` and `&`. */
function block(items: readonly Item[]): Node {
  const statements: Node[] = [];
  let links: { and: boolean; node: Node }[] = [];
  let stages: Node[] = [];
  let negated = false;
  let and = true;
  let startsLine = false;
  let lineStarts: Set<Node> | undefined;
  const endPipeline = () => {
    links.push({ and, node: pipeline(stages, negated) });
    stages = [];
    negated = false;
  };
  const endStatement = (separator?: Token) => {
    endPipeline();
    const [{ node: first }, ...rest] = links as [(typeof links)[number], ...typeof links];
    const body: Node = rest.length > 0 ? { kind: "chain", first, rest } : first;
    const statement: Node = separator?.kind === "&" ? { kind: "background", body } : body;
    statements.push(statement);
    if (startsLine) lineStarts = (lineStarts ?? new Set<Node>()).add(statement);
    startsLine = separator?.endsLine === true;
    links = [];
  };
  for (const { token, node } of items) {
    if (node) {
      negated ||= token.prefixes?.negated === true;
      stages.push(node);
    } else if (token.kind === "&&" || token.kind === "||") {
      endPipeline();
      and = token.kind === "&&";
    } else if (token.kind === ";" || token.kind === "&") endStatement(token);
    else if (token.kind !== "|") throw misplaced(token);
  }
  if (stages.length > 0) endStatement();
  return statements.length === 1 && statements[0] ? statements[0] : { kind: "sequence", statements, lineStarts };
}

function sectionsOf(items: readonly Item[]): Section[] {
  const sections: Section[] = [];
  for (const item of items) {
    if (item.node || SEPARATORS.has(item.token.kind)) sections.at(-1)?.items.push(item);
    else sections.push({ token: item.token, items: [] });
  }
  return sections;
}

/** The grammar accepts an empty body; bash does not. */
function bodyOf({ token, items }: Section): Node {
  if (items.length === 0) throw misplaced(token);
  return block(items);
}

function conditional(sections: readonly Section[]): Node {
  const branches: Branch[] = [];
  let otherwise: Node | undefined;
  for (const [index, section] of sections.entries()) {
    const before = sections[index - 1];
    if (section.token.kind === "then" && before) branches.push({ condition: bodyOf(before), body: bodyOf(section) });
    else if (section.token.kind === "else") otherwise = bodyOf(section);
  }
  return { kind: "if", branches, otherwise };
}

function caseItems(sections: readonly Section[]): CaseItem[] {
  return sections.flatMap(({ token, items }, index) =>
    token.kind === "pattern"
      ? { patterns: token.words ?? [], body: block(items), fallsThrough: sections[index + 1]?.token.kind === ";&" }
      : [],
  );
}

function compound(first: Section, sections: readonly Section[]): Node {
  const { token } = first;
  const second = sections[1];
  const subject = token.words?.[0];
  if (token.kind === "{") return bodyOf(first);
  if (token.kind === "(") return { kind: "subshell", body: bodyOf(first) };
  if (token.kind === "if") return conditional(sections);
  if (token.header) return { kind: "for", header: token.header, body: bodyOf(second ?? first) };
  if (token.kind === "case" && subject) return { kind: "case", subject, items: caseItems(sections) };
  if (!second || (token.kind !== "while" && token.kind !== "until")) throw misplaced(token);
  return { kind: "while", until: token.kind === "until", condition: bodyOf(first), body: bodyOf(second) };
}

/** Puts back what rode on a command's first and last tokens. */
function dressed(node: Node, { prefixes }: Token, { redirects }: Token): Node {
  const body: Node = redirects ? { kind: "redirected", body: node, redirects } : node;
  if (prefixes?.functionName !== undefined) return { kind: "function", name: prefixes.functionName, body };
  return prefixes?.coprocess ? { kind: "coprocess", body } : body;
}

/** Walks the grammar's tree beside the tokens, and accounts for each token exactly once. */
class Lowering {
  private next = 0;

  constructor(
    private readonly cursor: TreeCursor,
    private readonly tokens: readonly Token[],
  ) {}

  program(): Node {
    const items = this.children();
    const missed = this.tokens[this.next];
    if (missed) throw misplaced(missed);
    return block(items);
  }

  /** A long list is a deep tree, so flattened nodes are entered without recursion. */
  private children(): Item[] {
    const { cursor } = this;
    const items: Item[] = [];
    if (!cursor.gotoFirstChild()) return items;
    for (let depth = 0; ; ) {
      const type = cursor.nodeType;
      if (FLATTENED.has(type) && cursor.gotoFirstChild()) {
        depth++;
        continue;
      }
      const item = COMPOUNDS.has(type) ? this.compound() : this.leaf(type === "command");
      if (item) items.push(item);
      while (!cursor.gotoNextSibling()) {
        cursor.gotoParent();
        if (depth-- === 0) return items;
      }
    }
  }

  private compound(): Item | undefined {
    const sections = sectionsOf(this.children());
    const [first] = sections;
    const last = sections.at(-1);
    if (!first || !last) return undefined;
    return { token: first.token, node: dressed(compound(first, sections), first.token, last.token) };
  }

  private leaf(isCommand: boolean): Item | undefined {
    const token = this.tokens[this.next];
    const start = this.cursor.startIndex;
    // A mask of several leaves is counted at its first.
    if (!token || start < token.at) return undefined;
    if (start > token.at || isCommand !== (token.kind === "command")) throw misplaced(token);
    this.next++;
    return { token, node: token.command && dressed(token.command, token, token) };
  }
}

function firstFault(root: GrammarNode, tokens: readonly Token[]): Token | undefined {
  let node = root;
  for (
    let inner: GrammarNode | undefined = root;
    inner && !node.isError;
    inner = node.children.find((child) => child.hasError)
  ) {
    node = inner;
  }
  return tokens.findLast((token) => token.at <= node.startIndex);
}

export function lower({ text, tokens }: Outline): Node {
  const last = tokens.at(-1);
  if (!last) return { kind: "sequence", statements: [] };
  return withTree(
    "bash",
    `${text}\n`,
    (tree) => {
      const root = tree.rootNode;
      if (root.hasError) throw misplaced(firstFault(root, tokens) ?? last);
      const cursor = root.walk();
      try {
        return new Lowering(cursor, tokens).program();
      } finally {
        cursor.delete();
      }
    },
    { bounded: true },
  );
}
