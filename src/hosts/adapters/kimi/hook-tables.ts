import { isDeepStrictEqual } from "node:util";
import { stringify } from "smol-toml";
import { ConfigError } from "../../../config/index.ts";
import { isObject } from "../../gate/index.ts";
import { isHookCommand, readToml, type SettingsFormat } from "../setup/index.ts";

// Kimi lists its hooks as `[[hooks]]` tables in TOML, each with its `event`. Only our own tables are ever rewritten.

type Table = Record<string, unknown>;

const isOurs = (table: unknown): table is Table => isObject(table) && isHookCommand("kimi", table.command);

/** Our hooks, and all else that the file says. */
function partsOf(text: string, path: string) {
  const { hooks = [], ...rest } = readToml<Table>(path, text);
  if (!Array.isArray(hooks)) throw new ConfigError(path, undefined, '"hooks" must be a list.');
  const tables: unknown[] = hooks;
  return { ours: tables.filter(isOurs), others: { ...rest, hooks: tables.filter((table) => !isOurs(table)) } };
}

/** A table with the blank line before it, up to its last key. Comments after that belong to what follows. */
const TABLE = /(?:^\r?\n)?^[ \t]*\[\[\s*hooks\s*\]\].*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[\w"'].*)+(?:\r?\n)?/gm;
/** Kimi writes this when it has none, and no table may follow it. */
const NO_HOOKS = /^hooks\s*=\s*\[\s*\][ \t]*(?:\r?\n)?/m;

function withTables(text: string, tables: readonly Table[]): string {
  const rest = text.replace(TABLE, (table) => (/ hook kimi\b/.test(table) && holdsOurs(table) ? "" : table));
  if (tables.length === 0) return rest;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const start = rest.replace(NO_HOOKS, "").replace(/[^\n]$/, `$&${eol}`);
  return start + `${start && "\n"}${stringify({ hooks: tables }).trim()}\n`.replaceAll("\n", eol);
}

const holdsOurs = (table: string): boolean => partsOf(table, "a table of hooks").ours.length > 0;

export const hookTables: SettingsFormat = {
  toJson(text, path) {
    const hooks: Record<string, Table[]> = {};
    for (const { event, ...handler } of partsOf(text, path).ours)
      hooks[`${event}`] = [...(hooks[`${event}`] ?? []), handler];
    return JSON.stringify({ hooks });
  },

  fromJson(json, text, path) {
    const before = partsOf(text, path);
    // Kimi rejects every hook if one has a key that it does not know.
    const tables = Object.entries<Table[]>(JSON.parse(json).hooks ?? {}).flatMap(([event, handlers]) =>
      handlers.map(({ command, timeout }) => ({ event, command, timeout })),
    );
    if (JSON.stringify(tables) === JSON.stringify(before.ours)) return text;
    try {
      const edited = withTables(text, tables);
      const after = partsOf(edited, path);
      if (isDeepStrictEqual(after.others, before.others) && after.ours.length === tables.length) return edited;
    } catch {
      // The error would name a line of text that the user has never seen.
    }
    throw new ConfigError(path, undefined, 'its "hooks" cannot be edited. Write each as a [[hooks]] table.');
  },
};
