import { isObject } from "../objects.ts";
import { MARK, type Redactor } from "./redact/index.ts";
import { isSecretName } from "./redact/named.ts";

const MAX_VALUE = 256;
const MAX_ARGUMENTS = 2048;
const MAX_DEPTH = 8;
const CUT = "…";

const isSecret = (name: unknown): boolean => typeof name === "string" && isSecretName(name.slice(0, MAX_VALUE));

/** Lists of headers and variables name a secret in one field and hold it in another. */
const holdsSecret = (fields: Record<string, unknown>, name: string): boolean =>
  isSecret(name) || (/^value$/i.test(name) && [fields.name, fields.Name, fields.key, fields.Key].some(isSecret));

/**
 * The start of a tool's arguments, as JSON text. Each value is redacted before it is encoded, since an escape such as
 * `\n` would disguise the secret that follows it.
 */
export function argumentsText(input: unknown, redactor: Redactor): string {
  let room = MAX_ARGUMENTS;

  function text(value: string): string {
    room -= Math.min(value.length, MAX_VALUE);
    return redactor.derived(value, MAX_VALUE) + (value.length > MAX_VALUE ? CUT : "");
  }

  function untilFull<Item, Kept>(
    items: readonly Item[],
    keep: (item: Item, index: number) => Kept,
    rest: Kept,
  ): Kept[] {
    const kept: Kept[] = [];
    for (const item of items) {
      if (room <= 0) return [...kept, rest];
      room -= 4;
      kept.push(keep(item, kept.length));
    }
    return kept;
  }

  function list(items: readonly unknown[], depth: number): unknown {
    const kept = untilFull(items, (item, index) => (isSecret(items[index - 1]) ? MARK : cleaned(item, depth)), CUT);
    // The words of a command, such as `curl -u me:…`, give a secret away only together.
    const line = kept.every((item) => typeof item === "string") ? kept.join(" ") : "";
    const redacted = redactor.derived(line, line.length);
    return redacted === line ? kept : redacted;
  }

  function cleaned(value: unknown, depth: number): unknown {
    if (typeof value === "string") return text(value);
    if (!isObject(value)) return typeof value === "bigint" ? `${value}` : value;
    if (depth === MAX_DEPTH) return CUT;
    if (Array.isArray(value)) return list(value, depth + 1);
    const fields = value as Record<string, unknown>;
    const field = (name: string) => [text(name), holdsSecret(fields, name) ? MARK : cleaned(fields[name], depth + 1)];
    return Object.fromEntries(untilFull(Object.keys(fields), field, [CUT, CUT]));
  }

  return JSON.stringify(cleaned(input, 0));
}
