import { type PendingHeredoc, readDelimiter } from "./heredocs.ts";
import type { Source } from "./source.ts";
import type { Assignment, Redirect, RedirectOperator, SimpleCommand, Word } from "./syntax.ts";
import { expectWord, readAssignment, readWord, wordText } from "./words.ts";

export const OPERATORS: readonly RedirectOperator[] = [
  "<<<",
  "<<-",
  "<<",
  "<>",
  "<&",
  "<",
  ">>",
  ">|",
  ">&",
  ">",
  "&>>",
  "&>",
];
const DESCRIPTOR = /^(?:(\d{1,9})|\{([A-Za-z_]\w*)\})$/;
const ZSH_DESCRIPTOR = /^(?:(\d)|\{([A-Za-z_]\w*)\})$/;

/** The arguments of these builtins are assignments: they do not split, and may hold arrays. */
const DECLARATIONS = new Set(["export", "declare", "typeset", "local", "readonly"]);
const ZSH_DECLARATIONS = new Set([...DECLARATIONS, "integer", "float"]);

function readRedirect(
  source: Source,
  pending: PendingHeredoc[],
  start: number,
  descriptor?: number | string,
): Redirect {
  const operator = source.zsh ? source.zsh.readRedirectOperator(source) : source.eatOneOf(OPERATORS);
  if (!operator) throw source.unexpected();
  source.skipBlanks();
  if (operator === "<<" || operator === "<<-") {
    const { delimiter, quoted } = readDelimiter(source);
    const redirect: Redirect = { operator, descriptor, target: [], start, end: source.offset };
    pending.push({ redirect, delimiter, quoted });
    return redirect;
  }
  // In `>&-a` the dash closes the descriptor and `a` is a word of its own.
  const closes = operator.endsWith("&") && !source.zsh && source.eat("-");
  const target = closes ? [{ kind: "text", text: "-", quoted: false } as const] : expectWord(source).parts;
  return { operator, descriptor, target, start, end: source.offset };
}

/** The next word or redirect of a command, or undefined at its end. */
export function readElement(source: Source, pending: PendingHeredoc[], isName: boolean): Word | Redirect | undefined {
  const word = readWord(source, isName ? "command" : "argument");
  const next = source.peek();
  if (word.parts.length === 0) {
    return next === "<" || next === ">" || source.sees("&>") ? readRedirect(source, pending, word.start) : undefined;
  }
  // A number or `{name}` is a descriptor only where it touches the operator.
  const touches = next === "<" || next === ">" || (source.zsh && source.sees("&>"));
  const descriptor = touches ? (source.zsh ? ZSH_DESCRIPTOR : DESCRIPTOR).exec(wordText(word) ?? "") : null;
  return descriptor ? readRedirect(source, pending, word.start, descriptor[2] ?? Number(descriptor[1])) : word;
}

function asWord(assignment: Assignment): Word {
  const { name, append, value, start, end } = assignment;
  return {
    parts: [{ kind: "text", text: `${name}${append ? "+" : ""}=`, quoted: false }, ...value],
    assignment,
    start,
    end,
  };
}

export function readSimpleCommand(source: Source, pending: PendingHeredoc[]): SimpleCommand {
  const start = source.offset;
  const assignments: Assignment[] = [];
  const words: Word[] = [];
  const redirects: Redirect[] = [];
  let end = start;
  let declares = false;
  for (; ; end = source.offset) {
    source.skipBlanks();
    const beforeName = words.length === 0;
    const assignment = beforeName || declares ? readAssignment(source, beforeName, pending.length > 0) : undefined;
    if (assignment) {
      if (beforeName) assignments.push(assignment);
      else words.push(asWord(assignment));
      continue;
    }
    const element = readElement(source, pending, beforeName);
    if (!element) return { kind: "simple", assignments, words, redirects, start, end };
    if ("operator" in element) redirects.push(element);
    else if (words.push(element) === 1)
      declares = (source.zsh ? ZSH_DECLARATIONS : DECLARATIONS).has(wordText(element) ?? "");
  }
}
