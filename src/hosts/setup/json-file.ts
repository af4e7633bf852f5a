import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  modify,
  type Node,
} from "jsonc-parser";
import { ConfigError, parseJsonc, readUserFile } from "../../config/index.ts";
import type { FileChange } from "./host-setup.ts";

const cut = (offset: number, length: number): Edit => ({ offset, length, content: "" });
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
    if (Array.isArray(value)) return value;
    throw new ConfigError(this.path, undefined, `"${at.join(".")}" must be a list.`);
  }

  /** A last step of -1 adds to a list. What is missing on the way is made. */
  set(at: JSONPath, value: unknown): void {
    if (JSON.stringify(this.get(at)) === JSON.stringify(value)) return;
    const eol = this.text.includes("\r\n") ? "\r\n" : "\n";
    if (!this.root) this.update(`${this.text}${/[^\n]$/.test(this.text) ? eol : ""}{}${eol}`);
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const formattingOptions = { eol, insertSpaces: !indent.includes("\t"), tabSize: indent.length };
    try {
      // A new key goes first: at the end it would reformat the line before it, and take that line's comment.
      this.update(
        applyEdits(this.text, modify(this.text, at, value, { formattingOptions, getInsertionIndex: () => 0 })),
      );
    } catch {
      throw new ConfigError(this.path, undefined, `has a value of the wrong type on the way to "${at.join(".")}".`);
    }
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
    const space = /(?:\r?\n)?[ \t]*$/.exec(this.text.slice(before ? endOf(before) : 0, node.offset))?.[0] ?? "";
    const start = /^,?[ \t]*\r?\n/.test(this.text.slice(endOf(node))) ? node.offset - space.length : node.offset;
    this.update(applyEdits(this.text, [cut(start, endOf(node) - start), ...(comma ? [comma] : [])]));
    const parent = this.nodeAt(at.slice(0, -1));
    if (!parent || this.text.slice(parent.offset + 1, endOf(parent) - 1).trim() !== "") return;
    if (at.length > 1) this.remove(at.slice(0, -1));
    else this.update(applyEdits(this.text, [cut(parent.offset + 1, parent.length - 2)]));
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
