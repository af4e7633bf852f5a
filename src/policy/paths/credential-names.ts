/** The table of credentials as plain paths, for a host's sandbox, which takes no regular expression. */

import { CREDENTIAL } from "./names.ts";

const TOKEN = /\(\?:|\)\??|[|$]|(?:\\.|\[[^\]]*\]|.)(?:[?*+]|\{\d+\})?/g;
/** Stands for a part that has too many spellings to list. */
const OPEN = "\0";

function spellingsOfOne(token: string): string[] {
  if (token === "$" || token.endsWith("*")) return [""];
  if (token.endsWith("?")) return ["", ...spellingsOfOne(token.slice(0, -1))];
  if (/^\\?\W$|^\w$/.test(token)) return [token.slice(-1)];
  return /^\[[\w.]+\]$/.test(token) ? [...token.slice(1, -1)] : [OPEN];
}

/** Takes tokens up to the end of their group. */
function spellingsOf(tokens: string[]): string[] {
  const done: string[] = [];
  let starts = [""];
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (token.startsWith(")")) return [...done, ...starts, ...(token === ")?" ? [""] : [])];
    if (token === "|") done.push(...starts);
    const ends = token === "|" ? undefined : token === "(?:" ? spellingsOf(tokens) : spellingsOfOne(token);
    starts = ends ? starts.flatMap((start) => ends.map((end) => start + end)) : [""];
  }
  return [...done, ...starts];
}

/** Each may be anywhere on a path, but most start at a home. Those with a wildcard are left out. */
export function credentialNames(): string[] {
  const paths = spellingsOf([...(CREDENTIAL.source.match(TOKEN) ?? [])]).filter((path) => !path.includes(OPEN));
  return [...new Set(paths.map((path) => path.replace(/^\/|\/$/g, "")))];
}
