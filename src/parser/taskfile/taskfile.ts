import { entriesOf, field, itemsOf, type Yaml } from "../yaml.ts";

/** The task of this name or alias, or else the first whose name has a `*` that fits. */
export function findTask(taskfile: Yaml, name: string): Yaml | undefined {
  const tasks = entriesOf(field(taskfile, "tasks"));
  const fits = (pattern: string) => {
    const pieces = String(pattern).split("*");
    return pieces.length > 1 && name.startsWith(pieces[0] ?? "") && name.endsWith(pieces.at(-1) ?? "");
  };
  return (
    tasks.get(name) ??
    [...tasks.values()].find((task) => itemsOf(field(task, "aliases")).includes(name)) ??
    [...tasks].find(([pattern]) => fits(pattern))?.[1]
  );
}
