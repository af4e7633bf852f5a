import { posix } from "node:path";
import { display, type Invocation, SILENCE, textOf, type Value } from "../../effects/index.ts";
import { hasDrive } from "../../paths/index.ts";
import { type UserRule, wildcardTest } from "./rule.ts";

/** The shell and npm set these themselves. */
const AUTOMATIC = /^(?:PWD|OLDPWD|INIT_CWD|npm_(?:lifecycle|package)_\w+)$/;

/** A pattern that the command itself spells out counts as a word. A run-time number or name does not. */
const spelling = (word: Value): string | undefined =>
  word.kind === "known" || (word.kind === "glob" && word.source === "shell") ? display(word) : undefined;

/** A value from the environment, a secret or a download must not be written down. */
const literal = (word: Value): string | undefined => (word.origin ? undefined : spelling(word));

/** The variables that the command sets for an invocation. Undefined unless every value is written out. */
function environmentOf({ variables }: Invocation): Record<string, string> | undefined {
  const set = [...(variables?.passedOn() ?? [])]
    .filter(([name]) => !AUTOMATIC.test(name))
    .map(([name, value]) => [name, value ? literal(value) : ""]);
  return set.every(([, value]) => value !== undefined) ? Object.fromEntries(set) : undefined;
}

function plainFolder(path: string): string {
  const slashed = hasDrive(path) ? path.replaceAll("\\", "/") : path;
  return posix.normalize(`${slashed}/`).replace(/(?<=[^:])\/$/, "");
}

export function runsIn(folder: string, { cwd }: Invocation): boolean {
  const actual = textOf(cwd);
  if (actual === undefined) return false;
  const key = (path: string) => (hasDrive(actual) ? plainFolder(path).toLowerCase() : plainFolder(path));
  return wildcardTest(key(folder))(key(actual));
}

const isGivenInput = ({ stdin }: Invocation): boolean => stdin?.kind !== "terminal" && stdin !== SILENCE;

/** Whether an invocation has just these arguments and variables, and no input that could tell it to do more. */
export function isExactly(words: readonly string[], env: UserRule["env"] = {}, invocation: Invocation): boolean {
  if (isGivenInput(invocation)) return false;
  const args = invocation.argv.slice(1);
  if (args.length !== words.length || args.some((word, at) => spelling(word) !== words[at])) return false;
  const set = environmentOf(invocation);
  return set !== undefined && Object.keys({ ...set, ...env }).every((name) => set[name] === env[name]);
}

/** Whether an invocation starts with these words, in this order, and the command sets no variable for it. */
export function startsWith(words: readonly string[], invocation: Invocation): boolean {
  const fits = (word: string, given: Value | undefined) => given?.kind === "known" && wildcardTest(word)(given.text);
  const set = words.every((word, at) => fits(word, invocation.argv[at + 1])) && environmentOf(invocation);
  return !!set && Object.keys(set).length === 0;
}

export function quotedWord(word: string): string {
  if (/^[^\s'"|&;<>]+$/.test(word)) return word;
  return word.includes("'") && !word.includes('"') ? `"${word}"` : `'${word.replaceAll("'", `'"'"'`)}'`;
}

/** The keys of a rule that matches this invocation and no other, if all of it is known. */
export function exactRuleFor(invocation: Invocation): Omit<UserRule, "verdict"> | undefined {
  const words = invocation.argv.map(literal);
  const cwd = textOf(invocation.cwd);
  // A name with brackets is a .NET method, whose object is not among the words.
  if (cwd === undefined || /[*=[(]/.test(words[0] ?? "") || cwd.includes("*")) return undefined;
  const env = environmentOf(invocation);
  if (!env || isGivenInput(invocation) || !words.every((word) => word !== undefined)) return undefined;
  return {
    command: words.map(quotedWord).join(" "),
    exact: true,
    ...(Object.keys(env).length > 0 && { env }),
    cwd: plainFolder(cwd),
  };
}
