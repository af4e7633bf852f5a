/** A pair of a dict, an object or an object pattern, or a keyword argument. Without a key, the value is spread. */
export interface Entry {
  readonly key?: Node;
  readonly value: Node;
}

export interface FunctionNode {
  readonly kind: "function";
  /** Assignment targets. One with a default is an `assign`. */
  readonly parameters: readonly Node[];
  readonly body: Node;
}

export interface CallNode {
  readonly kind: "call";
  readonly callee: Node;
  readonly args: readonly Node[];
  readonly keywords: readonly Entry[];
}

export interface LoopNode {
  readonly kind: "loop";
  readonly target: Node;
  readonly source: Node;
  readonly body: Node;
}

/** An `if` statement, or an expression that picks one of two values. */
export interface IfNode {
  readonly kind: "if";
  readonly test: Node;
  readonly yes: Node;
  readonly no: Node;
}

/** Where an assignment puts a new name. `nearest` changes the variable that is already visible. */
export type Reach = "block" | "function" | "nearest";

/** Python and JavaScript, reduced to what moves values and makes calls. Every node is an expression. */
export type Node =
  | { readonly kind: "text"; readonly text: string }
  /** A number, `true`, `false` or `null`. */
  | { readonly kind: "constant"; readonly text: string }
  | { readonly kind: "template"; readonly parts: readonly Node[] }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "member"; readonly object: Node; readonly name: string }
  | { readonly kind: "index"; readonly object: Node; readonly key: Node }
  | { readonly kind: "list"; readonly items: readonly Node[] }
  | { readonly kind: "record"; readonly entries: readonly Entry[] }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Node; readonly right: Node }
  | { readonly kind: "assign"; readonly target: Node; readonly value: Node; readonly reach: Reach }
  /** `everything`: all its names become visible. */
  | { readonly kind: "import"; readonly module: string; readonly everything?: boolean }
  /** Python's `global` and `nonlocal`. */
  | { readonly kind: "share"; readonly names: readonly string[] }
  | { readonly kind: "class"; readonly body: Node }
  /** `keys` are those of a JavaScript `for … in`. A `maybe` runs or does not. A `block` has its own scope. */
  | { readonly kind: "spread" | "keys" | "return" | "yield" | "throw" | "maybe" | "block"; readonly value: Node }
  /**
   * - `sequence`: has the value of its last node.
   * - `choice`: has the value of any one.
   * - `test`: only looks at its nodes, as a comparison does.
   * - `derived`: some value made from its nodes.
   * - `unread`: syntax that has an error or is not modelled. Its nodes are the parts that could be read.
   */
  | { readonly kind: "sequence" | "choice" | "test" | "derived" | "unread"; readonly nodes: readonly Node[] }
  /** `==`, `in` and their like, in Python's spelling. `not` has one operand, and `and` and `or` may skip the second. */
  | { readonly kind: "condition"; readonly operator: string; readonly nodes: readonly Node[] }
  /** `break` or `continue`. */
  | { readonly kind: "jump" }
  | IfNode
  | FunctionNode
  | CallNode
  | LoopNode;
