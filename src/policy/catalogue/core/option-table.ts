import type { ProgramSpec, Role } from "./program.ts";

export interface Option {
  readonly names: readonly string[];
  readonly takes: "nothing" | "value" | "attached" | "two";
  /** Undefined for an inert option. */
  readonly role: Role | undefined;
}

export interface OptionTable {
  readonly byName: ReadonlyMap<string, Option>;
  /** Options declared with a final `*`, longest start first. */
  readonly byStart: readonly (readonly [start: string, option: Option])[];
}

export const wordsOf = (list: string): string[] => list.split(/\s+/).filter(Boolean);

function declare(spellings: readonly string[], role: Role | undefined): Option {
  const marked = (mark: string) => spellings.some((spelling) => spelling.endsWith(mark));
  return {
    names: spellings.map((spelling) => spelling.replace(/=[=?]?$/, "")),
    takes: marked("==") ? "two" : marked("=?") ? "attached" : marked("=") ? "value" : "nothing",
    role,
  };
}

const tables = new WeakMap<ProgramSpec, OptionTable>();

export function optionTable(spec: ProgramSpec): OptionTable {
  const cached = tables.get(spec);
  if (cached) return cached;
  const options = [
    ...wordsOf(spec.inert ?? "").map((spelling) => declare([spelling], undefined)),
    ...Object.entries(spec.options ?? {}).map(([key, role]) => declare(wordsOf(key), role)),
  ];
  const byName = new Map<string, Option>();
  const byStart: [string, Option][] = [];
  for (const option of options) {
    for (const spelling of option.names) {
      const name = spec.singleDash ? spelling.replace(/^--/, "-") : spelling;
      if (name.endsWith("*")) byStart.unshift([name.slice(0, -1), option]);
      else byName.set(name, option);
    }
  }
  const table = { byName, byStart: byStart.sort(([a], [b]) => b.length - a.length) };
  tables.set(spec, table);
  return table;
}
