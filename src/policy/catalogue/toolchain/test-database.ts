import { type Action, type Call, textOf, type Value } from "../core/index.ts";
import type { TaskTable } from "./tasks.ts";

/** Where a loader such as `dotenv` notes its file for the command that it runs. No shell can set such a variable. */
export const ENV_FILE = "env file";

/** As in `shop_test`, `test.db`, `.env.testing` or `shop.settings.test`. */
export const isTestName = (name: string | undefined): boolean =>
  /(?:^|[._-])test(?:s|ing|db)?\d*(?:$|[._-])/i.test(name ?? "") && !/prod|stag/i.test(name ?? "");

/**
 * Whether a task works on a test database: by the framework's `environment`, or by a `DATABASE_URL` that the command has
 * set. The evaluator reports it apart if that is on another machine.
 */
export function isOnTestDatabase(call: Call, environment?: Value): boolean {
  const url = call.variable("DATABASE_URL");
  if (!url || url.origin?.environment) return isTestName(textOf(environment ?? call.variable(ENV_FILE)));
  const name = textOf(url)?.replace(/\?.*/, "").split(/[/:]/).at(-1);
  return isTestName(name) || isTestName(textOf(environment));
}

export const databaseChange = (call: Call, environment?: Value): Action =>
  isOnTestDatabase(call, environment) ? "run" : "change-remote";

/** For a table in which every remote change is one to the database. */
export const withDatabaseOf = (table: TaskTable, call: Call, environment?: Value): TaskTable =>
  table.map(([names, action]) => [names, action === "change-remote" ? databaseChange(call, environment) : action]);
