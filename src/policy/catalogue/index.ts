import { type Program, wordsOf } from "./core/index.ts";
import { type Group, groups } from "./groups.ts";
import { ownProgram } from "./own-program.ts";

export { applyProgram } from "./core/apply.ts";
export type * from "./core/call.ts";
export type { Cases } from "./core/cases.ts";
export type { Program } from "./core/program.ts";
export { DECLARED_ACTIONS, DECLARED_ROLES, type DeclaredProgram, declarePrograms } from "./declared.ts";
export { changesPolicy } from "./own-program.ts";
export { groups };

let groupOf: Map<string, Group> | undefined;
const builders = new Map<string, () => Program>();

function load(group: Group): void {
  for (const [names, build] of Object.values(group.load()).flatMap(Object.entries<() => Program>)) {
    let built: Program | undefined;
    const once = () => {
      built ??= build();
      return built;
    };
    for (const name of wordsOf(names)) builders.set(name, once);
  }
}

function exactly(name: string): Program | undefined {
  groupOf ??= new Map(groups().flatMap((group) => group.programs.map((program) => [program, group])));
  const group = groupOf.get(name);
  if (group && !builders.has(name)) load(group);
  return builders.get(name)?.();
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
