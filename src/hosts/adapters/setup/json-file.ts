import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
} from "jsonc-parser";
import { ConfigError, parseJsonc, readUserFile } from "../../../config/index.ts";
import type { FileChange } from "./host-setup.ts";

const cut = (offset: number, length: number): Edit => ({ offset, length, content: "" });
const insert = (offset: number, content: string): Edit => ({ offset, length: 0, content });
const endOf = ({ offset, length }: Node): number => offset + length;

/** A host's settings, which may have comments. Edits leave the rest of the text as it is. */
export class JsonFile {
  private root: Node | undefined;

  /** Throws `ConfigError` for text that is not a JSON object. */
  constructor(
    readonly path: string,
    public text = readUserFile(path) ?? "",
  ) {
    this.root = parseJsonc(text, path);
    if (this.root && this.root.type !== "object") throw new ConfigError(path, undefined, "must hold a JSON object.");
  }

  get(at: JSONPath): unknown {
    const node = this.nodeAt(at);
    return node && getNodeValue(node);
  }

  /** The list at a place, which is empty if there is nothing. */
  list(at: JSONPath): unknown[] {
    const value = this.get(at) ?? [];
    return Array.isArray(value) ? value : this.refuseType(at, "a list");
  }

  /** A last step of -1 adds to a list. What is missing on the way is made. */
  set(at: JSONPath, value: unknown): void {
    if (JSON.stringify(this.get(at)) === JSON.stringify(value)) return;
    if (!this.root) this.update(`${this.text}${/[^\n]$/.test(this.text) ? this.eol : ""}{}${this.eol}`);
    const [old, parent, step] = [this.nodeAt(at), this.nodeAt(at.slice(0, -1)), at.at(-1)];
    const isInList = typeof step === "number";
    if (old) this.edit({ offset: old.offset, length: old.length, content: this.laidOut(value, this.indentAt(old)) });
    else if (!parent) this.set(at.slice(0, -1), isInList ? [value] : { [`${step}`]: value });
    else if (parent.type === (isInList ? "array" : "object"))
      this.append(parent, isInList ? "" : `${JSON.stringify(step)}: `, value);
    else this.refuseType(at.slice(0, -1), isInList ? "a list" : "an object");
  }

  /** Removes a value, and then each list or object around it that is left with nothing in it. */
  remove(at: JSONPath): void {
    const value = this.nodeAt(at);
    const node = value?.parent?.type === "property" ? value.parent : value;
    if (!node?.parent) return;
    // The library's own removal takes the neighbours' comments with it.
    const siblings = node.parent.children ?? [];
    const before = siblings[siblings.indexOf(node) - 1];
    const comma = this.commaAfter(node) ?? (before && this.commaAfter(before));
    const gap = this.text.slice(before ? endOf(before) : node.parent.offset, node.offset);
    // The line break before it may be what ends a comment.
    const keepsGap = gap.includes("//") && !/^,?[ \t]*\r?\n/.test(this.text.slice(endOf(node)));
    const start = node.offset - (keepsGap ? 0 : (/(?:\r?\n)?[ \t]*$/.exec(gap)?.[0].length ?? 0));
    this.edit(cut(start, endOf(node) - start), ...(comma ? [comma] : []));
    const parent = this.nodeAt(at.slice(0, -1));
    if (!parent || this.text.slice(parent.offset + 1, endOf(parent) - 1).trim() !== "") return;
    if (at.length > 1) this.remove(at.slice(0, -1));
    else this.edit(cut(parent.offset + 1, parent.length - 2));
  }

  /** The library's own insertion reformats the neighbour, and moves its comment to the new value. */
  private append(parent: Node, key: string, value: unknown): void {
    const inside = this.text.slice(parent.offset + 1, endOf(parent) - 1);
    const last = parent.children?.at(-1);
    const indent = this.indentAt(parent) + this.indentUnit;
    const isOneLine = last && !inside.includes("\n");
    const entry = isOneLine ? ` ${key}${JSON.stringify(value)}` : this.eol + indent + key + this.laidOut(value, indent);
    const closing = last || inside.includes("\n") ? "" : this.eol + this.indentAt(parent);
    const hasTrailingComma = last && this.commaAfter(last);
    this.edit(
      ...(last && !hasTrailingComma ? [insert(endOf(last), ",")] : []),
      insert(parent.offset + 1 + inside.trimEnd().length, `${entry}${hasTrailingComma ? "," : ""}${closing}`),
    );
  }

  private get eol(): string {
    return this.text.includes("\r\n") ? "\r\n" : "\n";
  }

  private get indentUnit(): string {
    return /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
  }

  private indentAt({ offset }: Node): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  }

  private laidOut(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.indentUnit).replaceAll("\n", this.eol + indent);
  }

  private refuseType(at: JSONPath, wanted: string): never {
    throw new ConfigError(this.path, undefined, `"${at.join(".")}" must be ${wanted}.`);
  }

  private edit(...edits: Edit[]): void {
    this.update(applyEdits(this.text, edits));
  }

  private commaAfter(node: Node): Edit | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? cut(scanner.getTokenOffset(), 1) : undefined;
  }

  /** Hosts read the last of two equal keys and the library edits the first, so such a file is refused. */
  private nodeAt(at: JSONPath): Node | undefined {
    let node = this.root;
    for (const step of at) {
      const isNamed = (child: Node) => child.type === "property" && child.children?.[0]?.value === step;
      if ((node?.children?.filter(isNamed).length ?? 0) > 1)
        throw new ConfigError(this.path, undefined, `"${step}" is given twice. Merge the two.`);
      node = node && findNodeAtLocation(node, [step]);
    }
    return node;
  }

  private update(text: string): void {
    this.root = parseJsonc(text, this.path);
    this.text = text;
  }
}

export const jsonChange = (path: string, change: (file: JsonFile) => void): FileChange => ({
  path,
  edit(text) {
    const file = new JsonFile(path, text ?? "");
    change(file);
    return file.text || text;
  },
});

/** The value in force, and the file that gives it. The file that wins comes first. */
export function settingIn(layers: readonly JsonFile[], ...at: string[]): { value?: unknown; path?: string } {
  const file = layers.find((layer) => layer.get(at) !== undefined);
  return { value: file?.get(at), path: file?.path };
}
