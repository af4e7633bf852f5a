import { type Program, wordsOf } from "./core/index.ts";
import { type Group, groups } from "./groups.ts";
import { ownProgram } from "./own-program.ts";

export { applyProgram } from "./core/apply.ts";
export type * from "./core/call.ts";
export type { Cases } from "./core/cases.ts";
export type { Program } from "./core/program.ts";
export { DECLARED_ACTIONS, DECLARED_ROLES, type DeclaredProgram, declarePrograms } from "./declared.ts";
export { changesPolicy } from "./own-program.ts";
export { synonymsOf } from "./synonyms.ts";
export { groups };

/** Each name leads to its group until that is loaded, and then to its entry. */
let index: Map<string, Group | (() => Program)> | undefined;

function load(group: Group, names: NonNullable<typeof index>): void {
  for (const family of Object.values(group.load())) {
    for (const [key, build] of Object.entries(family)) {
      let built: Program | undefined;
      const once = () => {
        built ??= build();
        return built;
      };
      for (const name of wordsOf(key)) names.set(name, once);
    }
  }
}

function exactly(name: string): Program | undefined {
  if (!index) {
    index = new Map();
    for (const group of groups()) for (const program of group.programs) index.set(program, group);
  }
  const found = index.get(name);
  if (typeof found !== "object") return found?.();
  load(found, index);
  return exactly(name);
}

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
