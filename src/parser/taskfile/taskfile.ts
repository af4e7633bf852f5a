import /* defer */ * as yaml from "yaml";

export type Yaml = string | readonly Yaml[] | ReadonlyMap<string, Yaml>;

/** Every scalar is read as text. A file that is not valid gives undefined. */
export function readTaskfile(text: string): Yaml | undefined {
  // A lone carriage return ends a line in YAML, but not for this library.
  const source = text.replace(/\r\n?/g, "\n");
  try {
    return yaml.parse(source, {
      schema: "failsafe",
      merge: true,
      mapAsMap: true,
      uniqueKeys: false,
      logLevel: "error",
    });
  } catch {
    return undefined;
  }
}

export const entriesOf = (node: Yaml | undefined): ReadonlyMap<string, Yaml> =>
  node instanceof Map ? node : new Map();
export const field = (node: Yaml | undefined, key: string): Yaml | undefined => entriesOf(node).get(key);
export const itemsOf = (node: Yaml | undefined): readonly Yaml[] => (Array.isArray(node) ? node : node ? [node] : []);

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
