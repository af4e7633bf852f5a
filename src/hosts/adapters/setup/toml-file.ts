import { parse, stringify } from "smol-toml";
import { ConfigError, readUserFile } from "../../../config/index.ts";

/** Throws `ConfigError`. */
export function readToml<Settings>(path: string, text = readUserFile(path) ?? ""): Settings {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" }) as Settings;
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    const { line, message } = error as Error & { line?: number };
    throw new ConfigError(path, line, `${message.split("\n")[0]}.`);
  }
}

/** Ends each line that we add. A host that edits the file may put its own lines among ours. */
const MARK = " # omx-policy";

const isOurs = (line: string): boolean => line.trimEnd().endsWith(MARK);
const isHeader = (line: string): boolean => /^\s*\[/.test(line);
const linesOf = (text: string): string[] => text.match(/.*\r?\n|.+/g) ?? [];

/** Takes out our lines. A header of ours stays while its table has a line of the user's. */
export const withoutOurLines = (text: string): string =>
  linesOf(text)
    .filter((line, index, lines) => {
      if (!isOurs(line) || !isHeader(line)) return !isOurs(line);
      const next = lines.slice(index + 1).find((one) => isHeader(one) || !(isOurs(one) || /^\s*(?:#|$)/.test(one)));
      return next !== undefined && !isHeader(next);
    })
    .join("");

export type Tables = readonly (readonly [names: readonly string[], values: Readonly<Record<string, unknown>>])[];

/** Adds the values that the file lacks, without reprinting the rest of it. Throws `ConfigError`. */
export function withOurLines(path: string, text: string, tables: Tables): string {
  const settings = readToml<object>(path, text);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = linesOf(/[^\n]$/.test(text) ? text + eol : text);
  const unquoted = (line: string) => line.replace(/#.*|[\s"']/g, "");
  for (const [names, values] of tables) {
    const present = names.reduce((table, name) => Reflect.get(table, name) ?? {}, settings);
    const entries = Object.entries(values).filter(([key]) => !(key in present));
    const added = entries.map(([key, value]) => `${stringify({ [key]: value }).trim()}${MARK}${eol}`);
    const header = `[${names.map((name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name))).join(".")}]`;
    const at = lines.findIndex((line) => unquoted(line) === unquoted(header));
    // A first line may name a schema for editors.
    if (names.length === 0) lines.splice(lines[0]?.startsWith("#:") ? 1 : 0, 0, ...added);
    else if (at >= 0) lines.splice(at + 1, 0, ...added);
    else if (added.length > 0) lines.push(`${header}${MARK}${eol}`, ...added);
    try {
      parse(lines.join(""), { integersAsBigInt: "asNeeded" });
    } catch {
      throw new ConfigError(
        path,
        undefined,
        `nothing can be added to ${names.join(".")}. Write it as a table, under ${header}.`,
      );
    }
  }
  return lines.join("");
}
