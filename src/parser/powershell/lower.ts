import { LIMITS, type OutlineGrammar, parseOutline, type Shape, type Span, Unreadable } from "../index.ts";
import type { Outline, Token } from "./outline.ts";
import type { Branch, Expression, Node } from "./syntax.ts";

/** The nodes that lowering reads. */
const BRANCHES =
  /^(?:program|statement_block|(?:if|while|switch|try|flow_control)_statement|(?:elseif|else|catch|finally|switch)_clause|pipeline|pipeline_chain|assignment_value|expression_with_unary_operator|(?:assignment|ternary|null_coalesce|logical|bitwise|comparison|additive|multiplicative|format|range|array_literal|cast)_expression)$/;

const GRAMMAR: OutlineGrammar = {
  name: "powershell",
  end: "",
  // One level of nesting in the text is up to five in the tree.
  maxDepth: 5 * LIMITS.nesting + 20,
  roleOf: (type) => (type === "command" || type === "variable" ? "leaf" : BRANCHES.test(type) ? "branch" : "wrapper"),
};

const carries = ({ node, value, header }: Token): boolean => (node ?? value ?? header) !== undefined;

/** Builds the syntax tree from the grammar's shape of an outline and what its tokens carry. */
class Lowering {
  used = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly span: Span,
  ) {}

  fail(): never {
    throw new Unreadable("syntax-error", "the grammar and the scanner read it differently", this.span);
  }

  private token(index: number): Token {
    return this.tokens[index] ?? this.fail();
  }

  private use({ first }: Shape): Token {
    this.used++;
    return this.token(first);
  }

  private child({ children }: Shape, index: number): Shape {
    return children.at(index) ?? this.fail();
  }

  private spanOf({ first, last }: Shape): Span {
    return { start: this.token(first).start, end: this.token(last).end };
  }

  private expression(shape: Shape): Expression {
    if (shape.type === "variable") return this.use(shape).value ?? this.fail();
    const operands = shape.children.map((child) => this.expression(child));
    if (shape.type === "array_literal_expression") return { kind: "array", items: operands };
    const [operand = this.fail(), second] = operands;
    const { mask, text = this.fail() } = this.token(second ? this.child(shape, 0).last + 1 : shape.first);
    if (mask === "[t]") return shape.type === "cast_expression" ? { kind: "cast", type: text, operand } : operand;
    return text === "," ? { kind: "array", items: operands } : { kind: "operation", operator: text, operands };
  }

  private branch(shape: Shape): Branch {
    return { condition: this.node(this.child(shape, 0)), body: this.node(this.child(shape, 1)) };
  }

  private clauses({ children }: Shape, type: string): Shape[] {
    return children.filter((child) => child.type === type);
  }

  private bodies(shape: Shape, type: string): Node[] {
    return this.clauses(shape, type).map((clause) => this.node(this.child(clause, 0)));
  }

  private chain(shape: Shape): Node {
    const first = this.node(this.child(shape, 0));
    const rest = shape.children
      .slice(1)
      .map((link) => ({ and: this.token(link.first - 1).mask === "&&", node: this.node(link) }));
    const body: Node = rest.length > 0 ? { kind: "chain", first, rest } : first;
    const inBackground = first.kind !== "assignment" && this.tokens[shape.last + 1]?.background;
    return inBackground ? { kind: "background", body } : body;
  }

  node(shape: Shape): Node {
    const nodes = () => shape.children.map((child) => this.node(child));
    switch (shape.type) {
      case "program":
      case "statement_block":
      case "pipeline_chain": {
        const all = nodes();
        if (all.length === 1 && all[0]) return all[0];
        return shape.type === "pipeline_chain"
          ? { kind: "pipeline", stages: all }
          : { kind: "sequence", statements: all };
      }
      case "pipeline":
      case "assignment_value":
        return this.chain(shape);
      case "command":
        return this.use(shape).node ?? this.fail();
      case "assignment_expression": {
        const target = this.child(shape, 0);
        return {
          kind: "assignment",
          target: this.expression(target),
          operator: this.token(target.last + 1).text ?? this.fail(),
          value: this.node(this.child(shape, 1)),
          ...this.spanOf(shape),
        };
      }
      case "if_statement": {
        const branches = [shape, ...this.clauses(shape, "elseif_clause")].map((clause) => this.branch(clause));
        return { kind: "if", branches, otherwise: this.bodies(shape, "else_clause")[0] };
      }
      case "while_statement":
        return { kind: "loop", header: this.use(shape).header ?? this.fail(), body: this.node(this.child(shape, -1)) };
      case "switch_statement": {
        const clauses = this.clauses(shape, "switch_clause").map((clause) => this.branch(clause));
        return { kind: "switch", subject: this.node(this.child(shape, 0)), clauses };
      }
      case "try_statement": {
        const [body, handlers] = [this.node(this.child(shape, 0)), this.bodies(shape, "catch_clause")];
        return { kind: "try", body, handlers, last: this.bodies(shape, "finally_clause")[0] };
      }
      case "flow_control_statement":
        return { kind: "jump", keyword: this.token(shape.first).text ?? this.fail(), value: nodes()[0] };
      default:
        return { kind: "expression", value: this.expression(shape), ...this.spanOf(shape) };
    }
  }
}

export function lower({ tokens }: Outline): Node {
  const [first, second] = tokens;
  if (!first) return { kind: "sequence", statements: [] };
  // One token has no structure to find.
  if (tokens.length === 1 || (tokens.length === 2 && second?.mask === ";" && !second.background)) {
    if (first.node) return first.node;
    if (first.value) return { kind: "expression", value: first.value, start: first.start, end: first.end };
  }
  const span = { start: first.start, end: tokens.at(-1)?.end ?? first.end };
  const lowering = new Lowering(tokens, span);
  const masks = tokens.map(({ mask }) => mask);
  const misfit = () => new Unreadable("syntax-error", "its statements and operators do not fit together", span);
  const node = lowering.node(parseOutline(GRAMMAR, masks, span, misfit));
  return lowering.used === tokens.filter(carries).length ? node : lowering.fail();
}
