import { bothFilters, type Filter, type Found, joinPath, textOf, type Value } from "../../effects/index.ts";
import { isEnvFileName } from "../../paths/index.ts";
import type { Call } from "./call.ts";
import { isConnectionVariable, isSecretVariable } from "./secret-names.ts";

const SECRET_WORD = /^_?(?:KEY|API_?KEY|PASS|SECRET_\w*|\w*ACCESS_KEY\w*)_?$/;
const SECRET_START =
  /^(?:sk[-_]|gh[pousr]_|github_pat|glpat|xox[abp]|AKIA|AIza|(?:postgres(?:ql)?|mysql|mongodb|redis):)/;
const KEY_FILE = /^id_|\.(?:key|pem|p12|pfx|p8|jks|keystore|ppk)$/i;

/** The text that one alternative of a regular expression asks for, with a space where it takes anything. */
const literalIn = (choice: string): string =>
  choice.replace(/\[[^\]]*\]\]?|\\[a-zA-Z<>]|\{[\d,]*\}|\\?[()?+]|(?<!\\)[.*^$]/g, " ").trim();

/** Whether a search for this would print a secret from a file with this name. */
function finderOf(choice: string, ignoresCase: boolean): ((name: string) => boolean) | undefined {
  const literal = literalIn(choice);
  if (literal === "" ? !/\\[()?+]/.test(choice) : /^=$|PRIVATE KEY/i.test(literal)) return () => true;
  const word = literal.replace(/ ?[=:]$/, "").replace(/ +/g, "_");
  const upper = word.toUpperCase();
  if (
    !SECRET_START.test(literal) &&
    !SECRET_WORD.test(upper) &&
    !isSecretVariable(upper) &&
    !isConnectionVariable(upper)
  )
    return undefined;
  // The names in a `.env` file are in capitals, and a key file has none.
  const findsCapitals = ignoresCase || word === upper || SECRET_START.test(literal);
  return (name) => !KEY_FILE.test(name) && (findsCapitals || !isEnvFileName(name));
}

/**
 * The files `among` those searched in which these patterns would find a secret: they name one, or match anything, as a
 * search without patterns does. False for other patterns, so that nothing is looked up for an ordinary search.
 */
export function secretsSought(patterns: readonly Value[], ignoresCase: boolean, among: Filter = {}): Filter | false {
  if (patterns.length === 0) return among;
  const choices = patterns.flatMap(
    (pattern) =>
      textOf(pattern)
        ?.slice(0, 500)
        .split(/\\?\||\n/) ?? [],
  );
  const finders = choices.flatMap((choice) => finderOf(choice, ignoresCase) ?? []);
  if (finders.length === 0) return false;
  return { ...among, picks: (found) => finders.some((finds) => finds(found.name)) && among.picks?.(found) !== false };
}

/** For a comparison that prints the whole of a file which only one of two folders has. */
export function readUnpaired(folders: readonly Value[], among: Filter, call: Call): void {
  // A folder that is missing counts as empty.
  if (folders.length !== 2 || folders.some((folder) => call.exists(folder) && !call.isDirectory(folder))) return;
  for (const [at, folder] of folders.entries()) {
    if (!call.isDirectory(folder)) continue;
    const picks = ({ path }: Found) => !call.exists(joinPath(folders[1 - at] ?? folder, path));
    call.read(folder, { recursive: true, seeks: bothFilters(among, { picks }) });
  }
}
