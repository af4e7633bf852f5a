import { type OutlineGrammar, parseOutline, type Shape } from "../shape.ts";
import { Unreadable } from "../unreadable.ts";
import { maskOf, type Token } from "./outline.ts";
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
const GRAMMAR: OutlineGrammar = {
  name: "bash",
  end: "\n",
  // The scanner has limited the nesting.
  maxDepth: Number.POSITIVE_INFINITY,
  roleOf: (type) => (FLATTENED.has(type) ? "wrapper" : COMPOUNDS.has(type) || type === "program" ? "branch" : "leaf"),
};
const SEPARATORS = new Set([";", "&", "&&", "||", "|"]);
const ENDINGS = new Set([";", "&"]);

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
  if (token.kind === "{") return token.keepsBraces ? { kind: "sequence", statements: [bodyOf(first)] } : bodyOf(first);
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

const itemOf = (token: Token): Item => ({ token, node: token.command && dressed(token.command, token, token) });

/**
 * The tokens in groups, with one mask for each. A list of simple commands nests just as one command does, and `block`
 * gives it its precedence, so the grammar is shown only its first command.
 */
function groupsOf(tokens: readonly Token[]): [Token, ...Token[]][] {
  const groups: [Token, ...Token[]][] = [];
  for (const [index, token] of tokens.entries()) {
    const open = groups.at(-1);
    const following = tokens[index + 1];
    const joins = following ? following.kind === "command" && SEPARATORS.has(token.kind) : ENDINGS.has(token.kind);
    if (open?.[0].kind === "command" && (joins || open.at(-1)?.kind !== "command")) open.push(token);
    else groups.push([token]);
  }
  return groups;
}

/** Walks the grammar's tree beside the tokens, and accounts for each token exactly once. */
export function lower(tokens: readonly Token[]): Node {
  const last = tokens.at(-1);
  if (!last) return { kind: "sequence", statements: [] };
  const groups = groupsOf(tokens);
  // One command has nothing to nest, and a hook is spared loading the grammar.
  if (groups.length === 1 && tokens[0]?.kind === "command") return block(tokens.map(itemOf));
  let next = 0;

  function itemsOf({ children }: Shape): Item[] {
    return children.flatMap((child) => (COMPOUNDS.has(child.type) ? branch(child) : leaf(child)));
  }

  function branch(shape: Shape): Item[] {
    const sections = sectionsOf(itemsOf(shape));
    const [opening] = sections;
    const closing = sections.at(-1);
    if (!opening || !closing) return [];
    return [{ token: opening.token, node: dressed(compound(opening, sections), opening.token, closing.token) }];
  }

  function leaf({ type, first }: Shape): Item[] {
    const group = groups[next];
    // A mask of several leaves is counted at its first.
    if (!group || first < next) return [];
    if (first > next || (type === "command") !== (group[0].kind === "command")) throw misplaced(group[0]);
    next++;
    return group.map(itemOf);
  }

  const masks = groups.map(([token]) => maskOf(token));
  const items = itemsOf(parseOutline(GRAMMAR, masks, last.span, (index) => misplaced(groups[index]?.[0] ?? last)));
  const missed = groups[next];
  if (missed) throw misplaced(missed[0]);
  return block(items);
}
