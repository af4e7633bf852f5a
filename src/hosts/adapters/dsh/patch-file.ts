import /* defer */ * as yaml from "yaml";
import { ConfigError } from "../../../config/index.ts";

export const ID = "omx-policy";

export interface Row {
  readonly id?: unknown;
  readonly name?: unknown;
  readonly disabled?: unknown;
  readonly insert?: unknown;
}

/** Our entry is one line, so that it comes and goes without reprinting the user's YAML. */
const OUR_LINE = /^ *- insert: \[\{ id: omx-policy, name: ".*" \}\].*(?:\r?\n|$)/gm;
/** A comment after it stays. */
const EMPTY_LIST = /^[ \t]*\[\s*\][ \t]*(?:\r?\n)?/m;

/** The entries of a `cordis.patch.yml`. Throws `ConfigError`. */
export function patchesIn(path: string, text: string): Row[] {
  const document = yaml.parseDocument(text, { logLevel: "error" });
  const [error] = document.errors;
  if (error) throw new ConfigError(path, error.linePos?.[0].line, `this is not valid YAML (${error.code}).`);
  const patches: unknown = document.toJS() ?? [];
  if (!Array.isArray(patches)) throw new ConfigError(path, undefined, "must hold a YAML list.");
  return patches.filter(Boolean);
}

export const ourRows = (patches: readonly Row[]): Row[] =>
  patches
    .flatMap(({ insert }): (Row | null)[] => (Array.isArray(insert) ? insert : []))
    .filter((row): row is Row => row?.id === ID);

function withoutOurLine(path: string, text: string): string {
  patchesIn(path, text);
  const rest = text.replace(OUR_LINE, "");
  if (ourRows(patchesIn(path, rest)).length === 0) return rest;
  throw new ConfigError(path, undefined, `has a row "${ID}" that was written or reformatted by hand. Remove it first.`);
}

const lineEnd = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
const ended = (text: string): string => (/[^\n]$/.test(text) ? text + lineEnd(text) : text);

/** It goes first, so that the user's later entries can refer to it. */
export function withPlugin(path: string, text: string, url: string): string {
  const rest = withoutOurLine(path, text);
  const others = patchesIn(path, rest).length;
  const first = /^ *(?=-\s)/m.exec(rest);
  const line = `${first?.[0] ?? ""}- insert: [{ id: ${ID}, name: ${JSON.stringify(url)} }]${lineEnd(text)}`;
  const edited = first
    ? rest.slice(0, first.index) + line + rest.slice(first.index)
    : others === 0 && EMPTY_LIST.test(rest)
      ? rest.replace(EMPTY_LIST, () => line)
      : ended(rest) + line;
  const document = yaml.parseDocument(edited, { logLevel: "error" });
  if (document.errors.length === 0 && patchesIn(path, edited).length === others + 1) return edited;
  throw new ConfigError(path, undefined, 'cannot be added to. Write each entry on a line that starts with "- ".');
}

/** The host will not start on a file that holds no list. */
export function withoutPlugin(path: string, text: string): string | undefined {
  const rest = withoutOurLine(path, text);
  if (rest === text || patchesIn(path, rest).length > 0) return rest;
  return rest.trim() === "" ? undefined : `${ended(rest)}[]${lineEnd(text)}`;
}
