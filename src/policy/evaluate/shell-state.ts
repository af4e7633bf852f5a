import { known, textOf, UNKNOWN, type Value } from "../effects/index.ts";
import type { Held, Scope } from "./analysis.ts";
import type { Evaluation } from "./evaluation.ts";
import { inspectAssignment } from "./steering-variables.ts";

/** One way that a shell may be between two commands. Undefined stands for what is known only at run time. */
export interface ShellSnapshot {
  readonly folder: string | undefined;
  /** What differs from the environment. */
  readonly variables: Readonly<Record<string, string | undefined>>;
}

/** The scope in which a command starts, in a shell that has this state. */
export function scopeIn({ folder, variables }: ShellSnapshot, outer: Scope): Scope {
  let scope: Scope = { ...outer, cwd: folder === undefined ? UNKNOWN : known(folder) };
  for (const [name, text] of Object.entries(variables)) {
    const value: Value = text === undefined ? { ...UNKNOWN, ifUnset: "" } : known(text);
    inspectAssignment(name, value, scope);
    scope = { ...scope, variables: scope.variables.with(name, { values: [value], exported: true }) };
  }
  return scope;
}

function stateOf({ cwd, variables }: Held): ShellSnapshot {
  const texts = [...variables.entries()].flatMap(([name, variable]) =>
    variable && /^(?!_$|PWD$)[A-Za-z_]\w*$/.test(name) ? [[name, textOf(variable.values[0] ?? known(""))]] : [],
  );
  return { folder: textOf(cwd), variables: Object.fromEntries(texts) };
}

/** The states that a command may leave, if it succeeds or however it ends. Undefined if it was not read to its end. */
export function statesAfter({ ends, effects }: Evaluation, succeeds: boolean): ShellSnapshot[] | undefined {
  if (!ends || effects.some(({ kind }) => kind === "syntax-error" || kind === "limit")) return undefined;
  const { ok, failed, exited } = ends;
  return [succeeds ? ok : [], [...ok, ...failed], exited].find((some) => some.length > 0)?.map(stateOf);
}
