import type { Bash } from "../../../../parser/index.ts";
import {
  known,
  NUMBER,
  SILENCE,
  TERMINAL,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import { evaluateArithmetic } from "../arithmetic.ts";
import type { Expander } from "../expand.ts";
import { dispatch } from "../simple-command.ts";
import { type Flow, type Frame, frameWith, type State } from "../state.ts";

const HOOK = /^(?:TRAP[A-Z\d]+|chpwd|precmd|preexec|periodic|zshexit|zsh_directory_name|command_not_found_handler)$/;

export function inspectFunction({ name, body }: Bash.FunctionDefinition, { analysis, trail }: Frame): void {
  if (HOOK.test(name)) analysis.act("unreadable", `zsh calls the function ${name} by itself`, trail);
  if (body.kind === "redirected" && body.redirects.some(({ target }) => target.some(({ kind }) => kind !== "text")))
    analysis.act("unreadable", `zsh expands the redirects of ${name} outside the function`, trail);
}

/** Redirects alone copy their input to their output. A host gives its commands no input. */
export const runWithoutCommand = (state: State, frame: Frame): Flow =>
  dispatch(
    [known("cat")],
    state,
    frame.input.stream === TERMINAL ? frameWith(frame, { input: { stream: SILENCE } }) : frame,
  );

const descriptorOf = ({ operator, descriptor }: Bash.Redirect) => descriptor ?? (operator[0] === "<" ? 0 : 1);

/** A pipe counts as a redirect, so a stage that has another for that descriptor uses both. */
function withPipe(stage: Bash.Node, descriptor: 0 | 1): Bash.Node {
  if (stage.kind !== "simple" && stage.kind !== "redirected") return stage;
  const other = stage.redirects.find((redirect) => descriptorOf(redirect) === descriptor);
  if (!other) return stage;
  const target = [{ kind: "text", text: String(descriptor), quoted: false } as const];
  const pipe: Bash.Redirect = { ...other, operator: descriptor === 0 ? "<&" : ">&", target };
  return { ...stage, redirects: [pipe, ...stage.redirects] };
}

export function spelledOut(node: Bash.Node): Bash.Node {
  if (node.kind === "pipeline") {
    const fed = node.stages.map((stage, index) => (index > 0 ? withPipe(stage, 0) : stage));
    return { ...node, stages: fed.map((stage, index) => (index < fed.length - 1 ? withPipe(stage, 1) : stage)) };
  }
  if (node.kind !== "background" || node.body.kind !== "chain") return node;
  // `&` takes only the last pipeline of a list.
  const { rest } = node.body;
  const links = rest.map((link) => (link === rest.at(-1) ? { ...link, node: { ...node, body: link.node } } : link));
  return {
    kind: "sequence",
    statements: [
      { ...node.body, rest: links },
      { kind: "sequence", statements: [] },
    ],
  };
}

export function afterTest(
  operator: string,
  left: Value | undefined,
  right: Value | undefined,
  expander: Expander,
): void {
  if (operator === "-t" && right) evaluateArithmetic(right, expander);
  if (operator !== "=~") return;
  expander.set("MATCH", { values: [withOrigin(UNKNOWN, left?.origin)] });
  expander.set("match", { values: [withOrigin(UNKNOWN_WORDS, left?.origin)], array: "sparse" });
  for (const name of ["MBEGIN", "MEND"]) expander.set(name, { values: [{ ...NUMBER, optional: true }] });
}
