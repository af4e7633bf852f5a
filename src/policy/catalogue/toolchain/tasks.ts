import {
  type Action,
  applyProgram,
  byName,
  type Call,
  type CustomProgram,
  ParsedArguments,
  type Program,
  type ProgramSpec,
  textOf,
  UNKNOWN_WORDS,
  type Value,
  wordsOf,
} from "../core/index.ts";

/** What tasks do, by name. The first match wins, and any other task is project code. */
export type TaskTable = readonly (readonly [names: RegExp, action: Action])[];

export function taskAction(table: TaskTable, name: string): Action {
  return table.find(([names]) => names.test(name))?.[1] ?? "run";
}

/** Reports each named task. With `skipsChecks`, an option has turned the checks into a plain build. */
export function runTasks(table: TaskTable, names: readonly Value[], call: Call, skipsChecks = false): void {
  for (const value of names) {
    const name = textOf(value);
    if (name === undefined) call.act("unreadable", `a task of ${call.name} is known only at run time`);
    else {
      const action = taskAction(table, name);
      call.act(action === "verify" && skipsChecks ? "run" : action, `${call.name} ${name}`);
    }
  }
}

/** For `otherSubcommand`: the first word is a task, and the rest are its own arguments. */
export const oneTask =
  (table: TaskTable): CustomProgram =>
  (argv, call) =>
    runTasks(table, argv.slice(0, 1), call);

/** A program that does `usual` with all its arguments when the first operand is not one of its subcommands. */
export const withUsualSubcommand =
  (spec: ProgramSpec, usual: Program): CustomProgram =>
  (argv, call) => {
    const name = textOf(new ParsedArguments(spec, argv).operands[0]) ?? "";
    applyProgram(byName(spec.subcommands ?? {}, name) ? spec : usual, argv, call);
  };

/** A program that also takes arguments from an environment variable, ahead of its own. */
export const withArgumentsFrom =
  (variable: string, entry: Program): CustomProgram =>
  (argv, call) => {
    const value = call.variable(variable);
    const words = value?.kind === "known" ? wordsOf(value.text).map((text) => ({ ...value, text })) : [UNKNOWN_WORDS];
    applyProgram(entry, value ? [...words, ...argv] : argv, call);
  };
