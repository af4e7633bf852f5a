import type { Redactor } from "./redact/index.ts";
import { isSecretName } from "./redact/named.ts";

const MAX_VALUE = 256;
const MAX_ARGUMENTS = 2048;
const MAX_DEPTH = 8;

/** Lists of headers and variables name a secret in one field and hold it in another. */
const namesSecret = ({ name, key }: { readonly name?: unknown; readonly key?: unknown }): boolean =>
  [name, key].some((label) => typeof label === "string" && isSecretName(label.slice(0, MAX_VALUE)));

/**
 * The start of a tool's arguments, as JSON text. Each value is redacted before it is encoded, since an escape such as
 * `\n` would disguise the secret that follows it.
 */
export function argumentsText(input: unknown, redactor: Redactor): string {
  let room = MAX_ARGUMENTS;
  const spend = (text: string): string => {
    room -= text.length + 1;
    return text;
  };
  const quoted = (text: string) =>
    spend(JSON.stringify(`${redactor.derived(text, MAX_VALUE)}${text.length > MAX_VALUE ? "…" : ""}`));
  const encoded = (value: unknown, depth: number): string => {
    if (typeof value === "string") return quoted(value);
    if (typeof value !== "object" || value === null) return spend(String(value ?? null));
    if (depth === MAX_DEPTH) return quoted("…");
    const isList = Array.isArray(value);
    const parts: string[] = [];
    for (const name in value) {
      if (room <= 0) break;
      const isSecret = isSecretName(name.slice(0, MAX_VALUE)) || (/^value$/i.test(name) && namesSecret(value));
      const label = isList ? spend("") : `${quoted(name)}:`;
      parts.push(label + encoded(isSecret ? "REDACTED" : value[name as keyof typeof value], depth + 1));
    }
    return isList ? `[${parts}]` : `{${parts}}`;
  };
  const text = encoded(input, 0);
  // The second pass finds what only neighbours give away, such as ["--password", "…"].
  return redactor.derived(text, MAX_ARGUMENTS) + (room <= 0 || text.length > MAX_ARGUMENTS ? "…" : "");
}
