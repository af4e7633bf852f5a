import { type Program, wordsOf } from "./core/index.ts";
import { type Families, GROUPS } from "./groups.ts";
import programNames from "./names.computed.ts";
import { ownProgram } from "./own-program.ts";

export { applyProgram } from "./core/apply.ts";
export type * from "./core/call.ts";
export type { Cases } from "./core/cases.ts";
export type * from "./core/languages.ts";
export type { Program } from "./core/program.ts";
export { DECLARED_ACTIONS, DECLARED_ROLES, type DeclaredProgram, declarePrograms } from "./declared.ts";
export { changesPolicy, hidesSubcommand } from "./own-program.ts";
export { synonymsOf } from "./synonyms.ts";

interface Group {
  /** Its folder. */
  readonly id: string;
  readonly programs: readonly string[];
  load(): Families;
}

export function groups(): Group[] {
  const names = programNames();
  return Object.entries(GROUPS).map(([id, load]) => ({
    id,
    get programs() {
      return names[id]?.split(" ") ?? [];
    },
    load,
  }));
}

/** The groups that have not been searched yet, the most used first. A hook rarely needs more than a few. */
let unsearched: Group[] | undefined;
const groupOf = new Map<string, Group>();
const entries = new Map<string, () => Program>();

function load(group: Group): void {
  for (const family of Object.values(group.load())) {
    for (const [key, build] of Object.entries(family)) {
      let built: Program | undefined;
      const once = () => {
        built ??= build();
        return built;
      };
      for (const name of wordsOf(key)) entries.set(name, once);
    }
  }
}

function exactly(name: string): Program | undefined {
  const entry = entries.get(name);
  if (entry) return entry();
  unsearched ??= groups();
  while (unsearched.length > 0 && !groupOf.has(name))
    for (const next of unsearched.splice(0, 1)) for (const program of next.programs) groupOf.set(program, next);
  const group = groupOf.get(name);
  if (group) load(group);
  return entries.get(name)?.();
}

/** Whether a program that has been looked up is one of the agents' own tools, such as a tracker or a browser driver. */
export const isAgentTool = (name: string): boolean => groupOf.get(name)?.id === "agents";

let declared: ReadonlyMap<string, Program> | undefined;

/** Lets the user's own programs be found while `evaluate` runs, which it does without awaiting. */
export function withPrograms<Result>(programs: ReadonlyMap<string, Program>, evaluate: () => Result): Result {
  declared = programs;
  try {
    return evaluate();
  } finally {
    declared = undefined;
  }
}

/** The entry for a program's name. `python3.12`, `gcc-13` and `node.exe` fall back to their plain names. */
export const findProgram = (name: string): Program | undefined =>
  (name === "omx-policy" ? ownProgram : declared?.get(name)) ??
  exactly(name) ??
  exactly(name.replace(/(?:-?\d[\d.]{0,10})?(?:\.exe)?$/, ""));

export const isCatalogued = (name: string): boolean => exactly(name) !== undefined;
