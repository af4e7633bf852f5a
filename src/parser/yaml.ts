import /* defer */ * as yaml from "yaml";

export type Yaml = string | readonly Yaml[] | ReadonlyMap<string, Yaml>;

/** Every scalar is read as text. A file that is not valid gives undefined. */
export function readYaml(text: string): Yaml | undefined {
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
