import type { Span } from "../../parser/index.ts";
import { display, type Invocation, type Value } from "../effects/index.ts";
import type { Decision } from "./decision.ts";
import type { JudgedEffect, Judgement } from "./judged-effect.ts";

/** One run of a program, builtin or function. */
export interface CommandNode {
  /** Its words after expansion. `…` stands for what is known only at run time or comes from the environment. */
  readonly argv: readonly string[];
  readonly span: Span;
  /** The scripts it was found in, outermost first. */
  readonly via: readonly string[];
  readonly effects: JudgedEffect[];
  /** What it runs in turn. */
  readonly commands: CommandNode[];
}

export interface Explanation {
  readonly decision: Decision;
  /** The effects of the shell itself, such as redirects. */
  readonly effects: JudgedEffect[];
  readonly commands: CommandNode[];
}

function shownWords({ argv, concealed, parent }: Invocation): string[] {
  // In code that was built from the environment, any word may come from there.
  const hidesAll = concealed && parent?.concealed && !argv.every((word) => parent.argv.includes(word));
  const shown = (word: Value) => (hidesAll || word.origin?.environment ? "…" : display(word));
  return argv.map(shown);
}

export function explanationOf(
  decision: Decision,
  judgements: readonly Judgement[],
  invocations: readonly Invocation[],
): Explanation {
  const root: Explanation = { decision, effects: [], commands: [] };
  const nodes = new Map<Invocation | undefined, CommandNode>();
  const alike = new Map<string, CommandNode>();
  const ids = new Map<CommandNode | undefined, number>();
  const nodeOf = (invocation: Invocation | undefined): CommandNode | undefined =>
    invocation && (nodes.get(invocation) ?? nodeOf(invocation.parent));
  for (const invocation of invocations) {
    const { span, via = [] } = invocation;
    const parent = nodeOf(invocation.parent);
    const argv = shownWords(invocation);
    // A command that is reached in several states is listed once.
    const key = JSON.stringify([ids.get(parent), span.start, argv]);
    const node = alike.get(key) ?? { argv, span: { start: span.start, end: span.end }, via, effects: [], commands: [] };
    if (!alike.has(key)) (parent ?? root).commands.push(node);
    alike.set(key, node);
    ids.set(node, ids.get(node) ?? ids.size);
    nodes.set(invocation, node);
  }
  for (const { effect, invocation } of judgements) (nodeOf(invocation) ?? root).effects.push(effect);
  return root;
}
