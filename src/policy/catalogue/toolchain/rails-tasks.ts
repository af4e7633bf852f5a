import { type Action, type Call, splitAt, type Value } from "../core/index.ts";
import { databaseChange } from "./test-database.ts";

/** What a Rails task that changes a database comes to. Rake takes variables among its operands too. */
export function railsDatabaseChange(task: string, operands: readonly Value[], call: Call): Action {
  if (task.startsWith("db:test:")) return "run";
  // These go through the databases of all environments.
  if (task.endsWith(":all")) return "change-remote";
  const operand = operands.map((word) => splitAt(word, "=")).findLast((pair) => pair?.[0] === "RAILS_ENV")?.[1];
  return databaseChange(call, operand ?? call.variable("RAILS_ENV") ?? call.variable("RACK_ENV"));
}
