import {
  type Action,
  applyProgram,
  byName,
  type Call,
  ParsedArguments,
  type Program,
  textOf,
  type Value,
} from "../core/index.ts";
import { reportTellingOptions } from "../core/unlisted.ts";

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
      call.task(name, () => call.act(action === "verify" && skipsChecks ? "run" : action, `${call.name} ${name}`));
    }
  }
}

/** The first word is a task, and the rest are its own arguments. */
export function runOneTask(table: TaskTable, argv: readonly Value[], call: Call): void {
  runTasks(table, argv.slice(0, 1), call);
  reportTellingOptions(new ParsedArguments({}, argv.slice(1)), false, call);
}

/** The same for `otherSubcommand`. */
export const oneTask = (table: TaskTable): Program => ({
  parse: (argv, call) => runOneTask(table, argv, call),
});

/** A program that does `usual` with all its arguments when the first operand is not one of its subcommands. */
export const withUsualSubcommand = (spec: Program, usual: Program): Program => ({
  ...spec,
  handsTo: () => ({ "": usual }),
  parse(argv, call, bySubcommand) {
    const name = textOf(new ParsedArguments(spec, argv).operands[0]) ?? "";
    if (byName(spec.subcommands ?? {}, name)) bySubcommand(argv, call);
    else applyProgram(usual, argv, call);
  },
});
