import { type Action, display, type Text, textOf, toValue } from "../effects/index.ts";
import type { Scope } from "./analysis.ts";
import { namesProduction } from "./harm-words.ts";

const CHOOSES_SOURCE = /url|uri|dsn|env|host|database|db|^pg|registry|index|proxy|config|settings/i;
const IS_LOCAL = /^(?:dev|development|test|local)$|^(?:[\w+]+:\/\/(?:[^/@]*@)?)?(?:localhost|127\.0\.0\.1)(?:[:/]|$)/;

/** The command sets a variable that may choose another registry or database than the usual one. */
const isRedirected = ({ variables }: Scope): boolean =>
  [...variables.entries()].some(
    ([name, variable]) =>
      variable?.exported &&
      name !== "VIRTUAL_ENV" &&
      CHOOSES_SOURCE.test(name) &&
      !variable.values.every((value) => IS_LOCAL.test(textOf(value) ?? "")),
  );

/** A name that the command does not spell out may be a value from the environment. */
export const unlessConcealed = (name: string | undefined, { analysis, trail }: Scope): string | undefined =>
  !trail.invocation?.concealed || name?.split(" ").every((word) => analysis.text.includes(word)) ? name : undefined;

export const HAS_IDENTITY: ReadonlySet<Action> = new Set([
  "unknown-program",
  "unknown-option",
  "run-package",
  "change-remote",
]);

/** An effect's `identity`, from the program and subcommands in `words` and the subject that the entry gave. */
export function identityOf(
  action: Action,
  words: readonly string[],
  subject: Text | undefined,
  scope: Scope,
): string | undefined {
  const { analysis, trail, cwd } = scope;
  const given = subject === undefined ? undefined : textOf(toValue(subject));
  switch (action) {
    case "unknown-program":
      return given?.includes(" ") === false ? unlessConcealed([...words, given].join(" "), scope) : undefined;
    case "unknown-option":
      return unlessConcealed(given?.replace(/^\S+/, words.join(" ")), scope);
    case "run-package":
      return isRedirected(scope) ? undefined : unlessConcealed(given, scope);
    case "change-remote": {
      const argv = trail.invocation?.argv.slice(1) ?? [];
      const isHere = analysis.boundary.roots.workspaceOf(analysis.boundary.roots.real(display(cwd))) !== undefined;
      if (argv.length > 12 || !isHere || isRedirected(scope) || namesProduction(analysis.text)) return undefined;
      return unlessConcealed([words[0], ...argv.map(display)].join(" "), scope);
    }
    default:
      return undefined;
  }
}
