import { linesOfFile } from "./targets.ts";

export type Yaml = string | readonly Yaml[] | ReadonlyMap<string, Yaml>;

const MAX_DEPTH = 30;
const QUOTED = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/;

class NotPlain extends Error {}

const indentOf = (line: string) => line.length - line.trimStart().length;
const isBlank = (line: string) => /^(?:#|---$|$)/.test(line.trim());
const isItem = (text: string) => text === "-" || text.startsWith("- ");

function unquote(quoted: string): string {
  const text = quoted.slice(1, -1);
  if (quoted.startsWith("'")) return text.replaceAll("''", "'");
  if (/\\[^"\\nt/]/.test(text.replaceAll("\\\\", ""))) throw new NotPlain();
  return text.replace(/\\(.)/g, (_, letter: string) => (letter === "n" ? "\n" : letter === "t" ? "\t" : letter));
}

/** Splits `key: rest`. */
function entryOf(text: string): readonly [key: string, rest: string] | undefined {
  const quoted = QUOTED.exec(text)?.[0];
  if (quoted) return text[quoted.length] === ":" ? [unquote(quoted), text.slice(quoted.length + 1).trim()] : undefined;
  const colon = text.search(/:(?: |$)| #/);
  if (/^[[{]/.test(text) || text[colon] !== ":") return undefined;
  return [text.slice(0, colon).trim(), text.slice(colon + 1).trim()];
}

/** The items of `[a, b]` or `{a: b}`, as they are written. */
function flowItems(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"?|'[^']*'?|./g)) {
    if ("]}".includes(token) && --depth === 0) return items.map((item) => item.trim()).filter(Boolean);
    if (token === "," && depth === 1) items.push("");
    else if (depth > 0) items.push(items.pop() + token);
    if ("[{".includes(token)) depth++;
  }
  throw new NotPlain();
}

function inlineValue(text: string, depth: number): Yaml {
  if (depth > MAX_DEPTH || /^[&*!]/.test(text)) throw new NotPlain();
  if (text.startsWith("[")) return flowItems(text).map((item) => inlineValue(item, depth + 1));
  if (text.startsWith("{")) {
    const entries = flowItems(text).map((item) => entryOf(item) ?? [item, ""]);
    return new Map(entries.map(([key, rest]) => [key, inlineValue(rest, depth + 1)]));
  }
  if (!/^["']/.test(text)) return (text.split(" #")[0] ?? "").trim();
  const quoted = QUOTED.exec(text)?.[0];
  if (!quoted) throw new NotPlain();
  return unquote(quoted);
}

class Reader {
  private index = 0;

  constructor(private readonly lines: string[]) {}

  /** The next line that holds something. */
  peek(): string | undefined {
    while (this.index < this.lines.length && isBlank(this.lines[this.index] ?? "")) this.index++;
    return this.lines[this.index];
  }

  block(depth: number): Yaml {
    const first = this.peek() ?? "";
    const indent = indentOf(first);
    if (depth > MAX_DEPTH) throw new NotPlain();
    if (isItem(first.trim())) return this.sequence(indent, depth);
    const entries = new Map<string, Yaml>();
    for (let line = this.peek(); line !== undefined && indentOf(line) === indent; line = this.peek()) {
      const entry = entryOf(line.trim());
      if (!entry || entry[0] === "<<") throw new NotPlain();
      this.index++;
      entries.set(entry[0], this.value(entry[1], indent, depth, true));
    }
    return entries;
  }

  private sequence(indent: number, depth: number): Yaml {
    const items: Yaml[] = [];
    for (
      let line = this.peek();
      line !== undefined && indentOf(line) === indent && isItem(line.trim());
      line = this.peek()
    ) {
      const rest = line.trim().slice(1).trim();
      if (entryOf(rest)) this.lines[this.index] = line.replace("-", " ");
      else this.index++;
      items.push(entryOf(rest) ? this.block(depth + 1) : this.value(rest, indent, depth, false));
    }
    return items;
  }

  private value(rest: string, indent: number, depth: number, isEntry: boolean): Yaml {
    if (rest === "" || rest.startsWith("#")) {
      const next = this.peek() ?? "";
      const isNested = indentOf(next) > indent || (isEntry && indentOf(next) === indent && isItem(next.trim()));
      if (!isNested) return "";
      if (isItem(next.trim()) || entryOf(next.trim())) return this.block(depth + 1);
    }
    const start = this.index;
    const belongs = (line: string | undefined) => line !== undefined && (line.trim() === "" || indentOf(line) > indent);
    while (belongs(this.lines[this.index])) this.index++;
    const more = this.lines.slice(start, this.index);
    if (!/^[|>]/.test(rest))
      return inlineValue(
        [rest, ...more]
          .filter((line) => !isBlank(line))
          .map((line) => line.trim())
          .join(" "),
        depth,
      );
    const margin = indentOf(more.find((line) => line.trim() !== "") ?? "");
    const text = more.map((line) => line.slice(margin)).join("\n");
    return rest.startsWith("|") ? text : text.replace(/(?<=\S)\n(?=\S)/g, " ");
  }
}

/** Reads mappings, sequences and scalars. It gives up on anchors, tags and anything else. */
export function readPlainYaml(text: string): Yaml | undefined {
  const reader = new Reader(linesOfFile(text));
  try {
    const document = reader.block(0);
    return reader.peek() === undefined ? document : undefined;
  } catch (error) {
    if (error instanceof NotPlain) return undefined;
    throw error;
  }
}

export const entriesOf = (node: Yaml | undefined): ReadonlyMap<string, Yaml> =>
  node instanceof Map ? node : new Map();
export const field = (node: Yaml | undefined, key: string): Yaml | undefined => entriesOf(node).get(key);
export const itemsOf = (node: Yaml | undefined): readonly Yaml[] => (Array.isArray(node) ? node : node ? [node] : []);
