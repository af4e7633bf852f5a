import { type Call, concat, known, type Value } from "../core/index.ts";

interface Removal {
  /** The start of a call that removes its first argument. */
  readonly start: RegExp;
  /** The language expands `~` and wildcards itself. */
  readonly expands?: boolean;
}

const R: Removal = { start: /(?<![\w.$])(?:unlink|file\.remove)\s?\(/g, expands: true };
const LUA: Removal = { start: /\bos\.remove\s?\(/g };
const REMOVALS = new Map(Object.entries({ R, Rscript: R, julia: { start: /(?<![\w.])rm\(/g }, lua: LUA, luajit: LUA }));

/** A plain string, perhaps expanded or joined to the home folder, and then the other arguments. */
const ARGUMENTS =
  /^\s*(?:homedir\(\)|(?<around>(?:path\.expand|expanduser)\(|joinpath\(homedir\(\),\s?)?(["'])(?<text>[^"'$\\]*)\2\)?)\s*(?<rest>[,;][^)]*|\)|$)/;
const MAX_CALL_LENGTH = 1000;

function pathOf(text: string | undefined, around: string, { expands }: Removal, call: Call): Value {
  if (text === undefined || around.startsWith("joinpath")) return call.home(text);
  const isInHome = (expands || around !== "") && /^~(?:\/|$)/.test(text);
  const rest = isInHome ? text.slice(1) : text;
  const path: Value = expands && /[*?]/.test(rest) ? { kind: "glob", pattern: rest, source: "shell" } : known(rest);
  return isInHome ? concat(call.home(), path) : path;
}

/** Reports the paths that code in R, Julia or Lua plainly removes. */
export function reportRemovals(code: string, call: Call): void {
  const removal: Removal | undefined = REMOVALS.get(call.name);
  if (!removal) return;
  for (const { 0: start, index } of code.matchAll(removal.start)) {
    const found = ARGUMENTS.exec(code.slice(index + start.length, index + MAX_CALL_LENGTH))?.groups;
    if (!found) continue;
    const { text, around = "", rest = "" } = found;
    const recursive = /recursive\s*=\s*(?:T|TRUE|true)\b|^,\s*T(?:RUE)?\b/.test(rest);
    call.delete(pathOf(text, around, removal, call), { recursive });
  }
}
