import { byName, type Program } from "./core/index.ts";
import { families } from "./families.ts";

export { applyProgram } from "./core/apply.ts";
export type * from "./core/call.ts";
export type { Program } from "./core/program.ts";
export { families };

let entries: Record<string, () => Program> | undefined;
const built = new Map<() => Program, Program>();

/** The entry for a program's name. `python3.12`, `gcc-13` and `node.exe` fall back to their plain names. */
export function findProgram(name: string): Program | undefined {
  entries ??= Object.assign({}, ...Object.values(families)) as Record<string, () => Program>;
  const build = byName(entries, name) ?? byName(entries, name.replace(/(?:-?\d[\d.]{0,10})?(?:\.exe)?$/, ""));
  if (!build) return undefined;
  const program = built.get(build) ?? build();
  built.set(build, program);
  return program;
}
