import { isObject } from "../../config/index.ts";
import { type FieldKind, isField } from "./tool-table.ts";

const MAX_NESTING = 4;

export { isObject };

function parsedIfJson(input: unknown): unknown {
  if (typeof input !== "string" || !input.startsWith("{")) return input;
  try {
    return JSON.parse(input);
  } catch {
    return undefined;
  }
}

/** A tool's arguments, whatever their fields are called and however they are wrapped. */
export class Input {
  private readonly fields: [name: string, value: unknown][] = [];
  /** The arguments are one piece of text. */
  readonly bare: string | undefined;

  constructor(given: unknown) {
    const input = parsedIfJson(given);
    this.bare = typeof input === "string" ? input : undefined;
    this.collect(input, 0);
  }

  private collect(value: unknown, depth: number): void {
    if (!isObject(value)) return;
    for (const [name, inner] of Object.entries(value)) {
      if (inner === undefined || inner === null) continue;
      if (!Array.isArray(value)) this.fields.push([name, inner]);
      if (depth < MAX_NESTING && (Array.isArray(value) || isField("nested", name)))
        this.collect(name === "arguments" ? parsedIfJson(inner) : inner, depth + 1);
    }
  }

  /** All that the arguments say. */
  get whole(): string {
    return this.bare ?? JSON.stringify(this.fields);
  }

  named(name: string): unknown {
    return this.fields.find(([field]) => field === name)?.[1];
  }

  values(kind: FieldKind): unknown[] {
    return this.fields.filter(([name]) => isField(kind, name)).map(([, value]) => value);
  }

  /** Every text in the fields of a kind. A host reads one of them, and which one is not known. */
  texts(kind: FieldKind): string[] {
    const texts = this.values(kind).flat();
    return [...new Set(texts.filter((text): text is string => typeof text === "string" && text !== ""))];
  }
}
