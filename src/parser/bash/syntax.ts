import type { Span } from "../span.ts";

export interface TextPart {
  readonly kind: "text";
  readonly text: string;
  readonly quoted: boolean;
}

export interface ParameterPart {
  readonly kind: "parameter";
  readonly name: string;
  readonly quoted: boolean;
  /** Written without braces, so brace expansion can lengthen its name. */
  readonly bare?: boolean;
  /** `#` asks for the length, `!` for indirection or keys, and zsh's `+` whether it is set. */
  readonly prefix?: "#" | "!" | "+";
  readonly subscript?: readonly Part[];
  /** As written: `:-`, `%%`, `//`, `:`, `@` and so on. */
  readonly operator?: string;
  readonly operand?: readonly Part[];
  readonly replacement?: readonly Part[];
  readonly zsh?: ZshExpansion;
}

/** What only zsh has in an expansion. */
export interface ZshExpansion {
  /** The letters in parentheses, and the signs `=`, `~` and `^`. */
  readonly flags: string;
  readonly splitAt?: string;
  readonly joinWith?: string;
  /** An expansion that stands where the name would. */
  readonly inner?: readonly Part[];
  readonly modifiers: readonly Modifier[];
  /** It is written for bash, and is an error here. */
  readonly fails?: boolean;
}

/** `:h`, `:t` and their kin. For `:s/from/to/` the letter is `s`, and for `:gs` it is `g`. */
export interface Modifier {
  readonly letter: string;
  readonly from?: string;
  readonly to?: string;
}

export type Part =
  | TextPart
  | ParameterPart
  | {
      readonly kind: "command";
      /** Quoted backticks with a double quote in them, which brace expansion takes for the end of the string. */
      readonly hidesQuotes?: boolean;
      readonly body: Node;
      readonly quoted: boolean;
    }
  | { readonly kind: "arithmetic"; readonly expression: readonly Part[]; readonly quoted: boolean }
  /** zsh's `=(…)` gives a temporary file in place of a pipe. */
  | { readonly kind: "process"; readonly body: Node; readonly direction: "<" | ">" | "=" };

export interface Word extends Span {
  readonly parts: readonly Part[];
  /** Set where bash reads the word as an assignment: before a command, or after `export` and its kin. */
  readonly assignment?: Assignment;
}

export interface Assignment extends Span {
  readonly name: string;
  readonly subscript?: readonly Part[];
  readonly append: boolean;
  readonly value: readonly Part[];
  /** The words of `name=(…)`. */
  readonly elements?: readonly Word[];
}

export type RedirectOperator = "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<<" | "<<" | "<<-";

export interface Redirect extends Span {
  readonly operator: RedirectOperator;
  /** A number, or the variable of `{name}>file`. */
  readonly descriptor?: number | string;
  /** For a heredoc, its body. */
  target: readonly Part[];
}

export interface SimpleCommand extends Span {
  readonly kind: "simple";
  readonly assignments: readonly Assignment[];
  readonly words: readonly Word[];
  readonly redirects: readonly Redirect[];
}

export interface Branch {
  readonly condition: Node;
  readonly body: Node;
}

export interface CaseItem {
  readonly patterns: readonly Word[];
  readonly body: Node;
  /** It ends in `;&` or `;;&`. */
  readonly fallsThrough: boolean;
}

export type LoopHeader =
  /** Without words, it loops over the arguments. Only zsh takes more than one variable. */
  | {
      readonly kind: "each";
      readonly variables: readonly string[];
      readonly words?: readonly Word[];
      readonly select: boolean;
    }
  | { readonly kind: "count"; readonly expression: Word };

export interface FunctionDefinition {
  readonly kind: "function";
  readonly name: string;
  readonly body: Node;
}

export type Node =
  | SimpleCommand
  | FunctionDefinition
  /** `lineStarts` are the outermost statements that follow a line break. */
  | { readonly kind: "sequence"; readonly statements: readonly Node[]; readonly lineStarts?: ReadonlySet<Node> }
  | { readonly kind: "chain"; readonly first: Node; readonly rest: readonly { and: boolean; node: Node }[] }
  | { readonly kind: "pipeline"; readonly stages: readonly Node[] }
  | { readonly kind: "not" | "background" | "coprocess" | "subshell"; readonly body: Node }
  | { readonly kind: "redirected"; readonly body: Node; readonly redirects: readonly Redirect[] }
  | { readonly kind: "if"; readonly branches: readonly Branch[]; readonly otherwise?: Node }
  | ({ readonly kind: "while"; readonly until: boolean } & Branch)
  | { readonly kind: "for"; readonly header: LoopHeader; readonly body: Node }
  | { readonly kind: "case"; readonly subject: Word; readonly items: readonly CaseItem[] }
  /** `[[ … ]]`, without its brackets, parentheses and connectives. */
  | { readonly kind: "test"; readonly words: readonly Word[] }
  | { readonly kind: "arithmetic"; readonly expression: Word };
