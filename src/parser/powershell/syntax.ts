import type { Span } from "../index.ts";

export interface Member extends Span {
  readonly kind: "member";
  readonly target: Expression;
  readonly name: Expression;
  readonly isStatic: boolean;
  /** Present for a method call. */
  readonly args?: readonly Expression[];
}

/** A `bare` word had no quotes, so a native program gets its wildcards and `~` expanded. */
export type Expression =
  | { readonly kind: "text"; readonly text: string; readonly bare?: boolean }
  | { readonly kind: "template"; readonly parts: readonly Expression[]; readonly bare?: boolean }
  | { readonly kind: "number"; readonly text: string }
  /** The name keeps its qualifier: `env:PATH`. */
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "array"; readonly items: readonly Expression[] }
  | { readonly kind: "table"; readonly entries: readonly (readonly [key: Expression, value: Node])[] }
  | { readonly kind: "block"; readonly block: ScriptBlock }
  /** `( )`, `$( )`, or `@( )`, which always gives an array. */
  | { readonly kind: "group"; readonly body: Node; readonly isArray: boolean }
  | { readonly kind: "type"; readonly name: string }
  | { readonly kind: "cast"; readonly type: string; readonly operand: Expression }
  | Member
  | { readonly kind: "index"; readonly target: Expression; readonly index: Expression }
  /** The operator is in lower case. The ternary one is `?`. */
  | { readonly kind: "operation"; readonly operator: string; readonly operands: readonly Expression[] };

export interface Attribute {
  readonly name: string;
  /** Left out for a type. */
  readonly args?: readonly { readonly key?: string; readonly value?: Expression }[];
}

export interface Parameter {
  readonly name: string;
  readonly attributes: readonly Attribute[];
  readonly initial?: Expression;
}

export interface ScriptBlock {
  /** What stands between the braces. */
  readonly text: string;
  readonly parameters: readonly Parameter[];
  /** The arguments of its attributes and its parameters' attributes, which may hold code. */
  readonly attributes: readonly Expression[];
  /** A `process` block runs once for each object of the input. */
  readonly parts: readonly { readonly perObject: boolean; readonly body: Node }[];
}

export type Element =
  /** `value` follows a colon: `-Confirm:$false`. */
  | { readonly kind: "parameter"; readonly name: string; readonly value?: Expression }
  | { readonly kind: "splat"; readonly name: string }
  | { readonly kind: "argument"; readonly value: Expression };

export interface Redirect extends Span {
  /** `1` to `6`, or `*`. */
  readonly stream: string;
  readonly append: boolean;
  /** Left out for a merge such as `2>&1`. */
  readonly target?: Expression;
}

export interface Command extends Span {
  readonly kind: "command";
  /** Left out for the stage that holds an expression's redirects. */
  readonly name?: Expression;
  /** Called with `.`, so it runs in the caller's scope. */
  readonly dotted: boolean;
  readonly elements: readonly Element[];
  readonly redirects: readonly Redirect[];
}

export interface Branch {
  readonly condition: Node;
  readonly body: Node;
}

export type LoopHeader =
  | { readonly kind: "each"; readonly variable: string; readonly source: Node }
  | { readonly kind: "while"; readonly start?: Node; readonly condition?: Node; readonly step?: Node };

export type Node =
  | Command
  | ({ readonly kind: "expression"; readonly value: Expression } & Span)
  | ({
      readonly kind: "assignment";
      readonly target: Expression;
      readonly operator: string;
      readonly value: Node;
    } & Span)
  | { readonly kind: "sequence"; readonly statements: readonly Node[] }
  | { readonly kind: "pipeline"; readonly stages: readonly Node[] }
  | {
      readonly kind: "chain";
      readonly first: Node;
      readonly rest: readonly { readonly and: boolean; readonly node: Node }[];
    }
  | { readonly kind: "background"; readonly body: Node }
  | { readonly kind: "if"; readonly branches: readonly Branch[]; readonly otherwise?: Node }
  | { readonly kind: "loop"; readonly header: LoopHeader; readonly body: Node }
  | { readonly kind: "switch"; readonly subject: Node; readonly clauses: readonly Branch[] }
  | { readonly kind: "try"; readonly body: Node; readonly handlers: readonly Node[]; readonly last?: Node }
  | { readonly kind: "function"; readonly name: string; readonly block: ScriptBlock }
  | { readonly kind: "trap"; readonly block: ScriptBlock }
  /** `return`, `exit`, `throw`, `break` or `continue`. */
  | { readonly kind: "jump"; readonly keyword: string; readonly value?: Node };
